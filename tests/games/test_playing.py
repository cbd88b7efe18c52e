import json
from decimal import Decimal

import pytest

from games import records
from games.history.record import record_of
from games.models import Hand, Round
from games.rules import Chips
from tests.games import decks


def test_the_deal_comes_as_soon_as_everyone_has_bet(table):
    t = table("pobi, jason", deck=decks.EXAMPLE)
    t.bet(jason=20000)
    waiting = t.seen_by()
    assert (waiting.phase, waiting.round) == ("betting", 0)
    assert (waiting.seat("jason")["data-bet"], waiting.chips("jason")) == ("20000", 80000)

    t.bet(pobi=10000)
    dealt = t.seen_by()
    assert (dealt.phase, dealt.round, dealt.on_turn) == ("playing", 1, ["pobi"])
    assert (dealt.cards("pobi"), dealt.cards("jason")) == (["2H", "8S"], ["7C", "KS"])
    assert dealt.commitment == waiting.commitment
    assert not dealt.seat("jason").has_attr("data-bet")


def test_the_worked_example_settles_and_betting_opens_with_the_chips_carried_over(table):
    t = table("pobi, jason", deck=decks.EXAMPLE)
    t.bet(pobi=10000, jason=20000)
    played = t.seen_by().commitment
    t.do("pobi", "hit")
    t.do("jason", "stay")

    seen = t.seen_by("pobi", "ko")
    assert (seen.phase, seen.round, seen.cards()) == ("betting", 1, ["3D", "9C", "8D"])
    assert (seen.chips("pobi"), seen.chips("jason")) == (110000, 80000)
    assert seen.dealer["data-profit"] == "10000"
    assert seen.seat("jason")["data-profit"] == "-20000"
    hand = seen.seat("pobi").select_one("[data-hand]")
    assert (hand["data-score"], hand["data-state"], hand["data-outcome"]) == ("21", "Stay", "win")
    assert "1승 1패" in seen.table.select_one("[data-result]").text
    assert seen.form("bet")
    assert seen.commitment != played
    assert list(
        Hand.objects.values_list("participant__name", "cards", "profit").order_by("pk")
    ) == [
        ("pobi", "2H 8S AC", Chips.of(10000)),
        ("jason", "7C KS", Chips.of(-20000)),
    ]


@pytest.mark.parametrize("viewer", ["pobi", "jason", "spectator", None])
def test_the_hole_card_and_the_seed_are_nowhere_before_the_reveal(table, viewer):
    t = table("pobi, jason", deck=decks.EXAMPLE)
    t.bet(pobi=1, jason=1)
    t.do("pobi", "hit")
    seen = t.seen_by(viewer)
    assert seen.cards() == ["3D", "hidden"]
    assert seen.dealer.select_one("[data-hand]")["data-score"] == "3"
    assert '"9C"' not in seen.html
    assert "9 of clubs" not in seen.html
    assert Round.objects.get().server_seed not in seen.html


def test_a_round_that_the_deal_decides_never_shows_playing(table):
    t = table("pobi", deck=decks.BLACKJACK)
    t.bet(pobi=5)
    seen = t.seen_by()
    assert (seen.phase, seen.seat("pobi")["data-profit"]) == ("betting", "7.5")
    assert seen.chips("pobi") == Decimal("100007.5")


def test_blackjack_against_blackjack_pays_nothing(table):
    t = table("pobi", deck="AH AD KH KC")
    t.bet(pobi=100)
    assert t.chips("pobi") == 100000


@pytest.mark.parametrize(
    ("deck", "left"), [(decks.LOSES, 0), (decks.PUSHES, 500), (decks.WINS, 1000)]
)
def test_betting_every_chip_ends_at_nothing_the_stake_or_double(table, deck, left):
    t = table("pobi", deck=deck, starting_chips=500)
    t.bet(pobi=500)
    t.do("pobi", "stay")
    assert t.chips("pobi") == left


def test_only_the_player_on_turn_has_moves(table):
    t = table("pobi, jason", deck=decks.EXAMPLE)
    t.bet(pobi=1, jason=1)
    pobis = t.form("pobi", "hit")
    assert not t.offered("jason", "hit")
    assert t.refused("jason", {"action": "hit"}) == "not-your-turn"
    assert t.refused("jason", pobis) == "not-your-seat"
    assert t.refused("spectator", {"action": "hit"}) == "not-seated"
    assert t.refused("pobi", {"action": "hit"}) == "stale"
    assert t.refused("pobi", pobis | {"action": "double"}) == "move-not-allowed"
    assert t.refused("pobi", pobis | {"action": "fold"}) == "unknown-action"


def test_a_repeated_hit_draws_one_card(table):
    t = table("pobi", deck="2H 10D 3H 9C 4H 5H")
    t.bet(pobi=1)
    hit = t.form("pobi", "hit")
    t.send("pobi", hit)
    assert t.refused("pobi", hit) == "stale"
    assert t.seen_by().cards("pobi") == ["2H", "3H", "4H"]


def test_a_click_from_an_earlier_round_is_refused(table):
    t = table("pobi", deck=decks.WINS)
    bet = t.form("pobi", "bet")
    t.send("pobi", bet)
    stay = t.form("pobi", "stay")
    t.send("pobi", stay)
    assert t.refused("pobi", stay) == "no-round"
    assert t.refused("pobi", bet) == "stale"
    t.bet(pobi=1)
    assert t.refused("pobi", stay) == "stale"


def test_two_people_share_one_device(table):
    t = table("pobi", deck=decks.EXAMPLE)
    t.do("pobi", "sit", names="jason")
    t.do("pobi", "bet", "jason", amount="20")
    t.do("pobi", "bet", "pobi", amount="10")
    assert not t.offered("pobi", "stay", "jason")
    t.do("pobi", "hit", "pobi")
    t.do("pobi", "stay", "jason")
    assert (t.chips("pobi"), t.chips("jason")) == (100010, 99980)


def test_every_stored_round_gives_a_record_that_verifies(table):
    t = table("pobi, jason")
    for number in range(8):
        t.do("pobi", "bet", amount="5", client_seed=f"seed-{number}")
        t.bet(jason=10)
        while turn := t.seen_by().on_turn:
            t.do(turn[0], "hit" if turn == ["pobi"] else "stay")

    *settled, open_round = Round.objects.order_by("number")
    written = [json.loads(records.dumps(record_of(row)), parse_float=Decimal) for row in settled]
    results = [records.verify(record) for record in written]
    assert [record["round"] for record in written] == list(range(1, 9))
    assert written[3]["shuffle"]["client_seeds"] == ["seed-3", ""]
    assert written[0]["players"][1]["chips"] == 100000
    assert 100000 + sum(result["players"][0]["profit"] for result in results) == t.chips("pobi")
    with pytest.raises(ValueError, match="not settled"):
        record_of(open_round)
