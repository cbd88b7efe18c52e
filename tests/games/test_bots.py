from games.history.record import record_of
from games.models import Round
from tests.games import decks


def test_the_host_adds_and_removes_a_bot_with_one_tap_each(table):
    t = table("pobi, jason")
    add = t.form("pobi", "add_bot")
    assert t.refused("jason", add) == "not-host"
    t.send("pobi", add)
    assert t.refused("pobi", add) == "stale"
    assert t.seen_by().seat("Bot 1").has_attr("data-bot")
    t.do("pobi", "kick", "Bot 1")
    assert t.seen_by().names == ["pobi", "jason"]


def test_a_bot_does_not_take_a_persons_name(table):
    t = table("pobi, bot 1")
    t.do("bot 1", "leave")
    t.do("pobi", "add_bot")
    assert t.seen_by().names == ["pobi", "Bot 2"]


def test_a_bot_bets_a_small_share_only_while_a_person_has_bet(table):
    t = table("pobi, jason")
    t.do("pobi", "add_bot")
    assert (t.chips("Bot 1"), t.row.wake_at) == (100000, None)
    t.bet(jason=10)
    assert t.seen_by().seat("Bot 1")["data-bet"] == "2000"
    t.do("jason", "leave")
    assert (t.chips("Bot 1"), t.row.wake_at) == (100000, None)


def test_a_bot_plays_the_best_move_after_a_pause_and_the_record_says_it_is_a_bot(table):
    t = table("pobi", deck="10H 6S 6D 9H 5S 10C 9D KD", rules="casino")
    t.do("pobi", "add_bot")
    t.bet(pobi=10)
    t.do("pobi", "stay")
    t.wait(0.5)
    assert t.seen_by().on_turn == ["Bot 1"]
    t.wait(0.5)
    bot = record_of(Round.objects.get(number=1))["players"][1]
    assert (bot["bot"], bot["moves"], bot["forced"]) == (True, ["double"], [])
    assert t.chips("Bot 1") == 104000


def test_a_table_with_no_active_person_finishes_its_round_and_deals_no_more(table):
    t = table("pobi")
    t.do("pobi", "add_bot")
    t.bet(pobi=10)
    t.wait(3600)
    seen = t.seen_by()
    assert (seen.round, seen.phase, t.row.wake_at, t.row.host) == (1, "betting", None, "pobi")


def test_a_bot_gives_up_its_seat_when_a_person_needs_it(table):
    t = table("pobi")
    for _ in range(6):
        t.do("pobi", "add_bot")
    assert not t.offered("pobi", "add_bot")
    t.do("jason", "sit", names="jason, neo")
    assert t.seen_by().names == ["pobi", "Bot 1", "Bot 2", "Bot 3", "Bot 4", "neo", "jason"]


def test_a_bot_with_no_chips_rebuys(table, stack_deck):
    t = table("pobi", deck="10H 10S 10D KH 8S 9C", starting_chips=10, min_bet=10)
    t.do("pobi", "add_bot")
    t.bet(pobi=10)
    t.do("pobi", "stay")
    t.wait(1)
    assert t.chips("Bot 1") == 0
    stack_deck(decks.EXAMPLE)
    t.bet(pobi=10)
    assert (t.participant("Bot 1").rebuys, len(t.seen_by().cards("Bot 1"))) == (1, 2)
