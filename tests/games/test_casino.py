import pytest

from games.models import Hand
from games.rules import Chips


def casino(table, names, deck, **options):
    return table(names, deck=deck, rules="casino", **options)


def outcomes(t, name):
    return [hand["data-outcome"] for hand in t.seen_by().seat(name).select("[data-hand]")]


def test_a_double_takes_a_second_bet_and_one_card(table):
    t = casino(table, "pobi, jason", "6H 10S 10D 5H 9S 7C 9D")
    t.bet(pobi=100, jason=1)
    t.do("pobi", "double")
    hand = t.seen_by().seat("pobi").select_one("[data-hand]")
    assert (hand["data-stake"], hand["data-state"], t.chips("pobi")) == ("200", "Stay", 99800)
    t.do("jason", "stay")
    assert t.chips("pobi") == 100200


def test_split_hands_of_a_bust_and_19_against_19_lose_one_and_push_one(table):
    t = casino(table, "pobi", "9H 10D 9S 9C 5H KH 10H")
    t.bet(pobi=100)
    t.do("pobi", "split")
    assert t.seen_by().cards("pobi") == ["9H", "5H", "9S"]
    t.do("pobi", "hit")
    t.do("pobi", "stay")
    assert (outcomes(t, "pobi"), t.chips("pobi")) == (["lose", "push"], 99900)


def test_a_split_after_a_hit_is_not_offered_and_is_refused(table):
    t = casino(table, "pobi", "2H 10D 2S 9C 2D")
    t.bet(pobi=100)
    t.do("pobi", "hit")
    assert not t.offered("pobi", "split")
    assert t.refused("pobi", t.form("pobi", "hit") | {"action": "split"}) == "move-not-allowed"


@pytest.mark.parametrize("move", ["double", "split"])
def test_a_move_without_the_chips_is_not_offered_and_is_refused(table, move):
    t = casino(table, "pobi", "8H 10D 8S 9C", starting_chips=199)
    t.bet(pobi=100)
    assert not t.offered("pobi", move)
    assert t.refused("pobi", t.form("pobi", "hit") | {"action": move}) == "not-enough-chips"


def test_the_maximum_limits_only_the_opening_bet(table):
    t = casino(table, "pobi", "8H 10D 8S 9C", max_bet=100)
    t.bet(pobi=100)
    assert t.offered("pobi", "double")


def test_a_surrender_costs_half(table):
    t = casino(table, "pobi", "10H 10D 6S 9C")
    t.bet(pobi=5)
    t.do("pobi", "surrender")
    assert (outcomes(t, "pobi"), str(t.chips("pobi"))) == (["surrender"], "99997.5")


@pytest.mark.parametrize(
    ("deck", "profit"), [("10H AD 9S KC", 0), ("AH AD KS KC", 100), ("AH AD KS 8C", 100)]
)
def test_insurance_covers_a_dealers_blackjack_and_makes_ones_own_even_money(table, deck, profit):
    t = casino(table, "pobi", deck)
    t.bet(pobi=100)
    t.do("pobi", "insure")
    assert (t.chips("pobi"), Hand.objects.get().profit) == (100000 + profit, Chips.of(profit))


def test_everyone_answers_insurance_at_once_and_the_clock_declines_for_the_silent(table):
    t = casino(table, "pobi, jason", "10H 10S AD 9H 9S 7C")
    t.bet(pobi=100, jason=100)
    assert (t.seen_by().phase, t.seen_by().on_turn) == ("insurance", ["pobi", "jason"])
    t.wait(20)
    t.do("jason", "insure")
    t.wait(10)
    assert (t.seen_by().phase, t.seen_by().on_turn) == ("playing", ["jason"])
    t.do("jason", "stay")
    assert (t.chips("pobi"), t.chips("jason")) == (100100, 100050)


def test_nothing_tells_a_dealers_blackjack_before_insurance_closes(table):
    def as_seen(hole_card):
        t = casino(table, "pobi", f"10H AD 9S {hole_card}", coach=True, turn_seconds=0)
        t.bet(pobi=100)
        seen = t.seen_by("pobi")
        return str(seen.dealer), seen.table.select_one("#dock").text

    assert as_seen("KC") == as_seen("5C")


@pytest.mark.parametrize(
    ("rules", "written", "cards"),
    [("casino", "stays on 17", ["6D", "AC"]), ("casino-h17", "hits soft 17", ["6D", "AC", "2S"])],
)
def test_the_dealer_does_what_is_written_on_the_felt(table, rules, written, cards):
    t = table("pobi", deck="10H 6D 9S AC 2S", rules=rules)
    t.bet(pobi=1)
    t.do("pobi", "stay")
    assert written in t.seen_by().table.text
    assert t.seen_by().cards() == cards
