from fractions import Fraction
from functools import partial

import pytest

from games.rules import CASINO, CASINO_H17, Chips, Move, Outcome, Phase, Terms

from .notation import deal, hands, moves, outcomes, play, profits, ranks, refused

casino = partial(deal, rules=CASINO)


@pytest.mark.parametrize(
    ("rules", "dealer", "draws", "final"),
    [
        (CASINO, "6 A", "2", "6 A"),
        (CASINO_H17, "6 A", "2", "6 A 2"),
        (CASINO_H17, "6 A", "K 2", "6 A K"),
        (CASINO_H17, "2 4", "A 5 9", "2 4 A 5 9"),
        (CASINO_H17, "7 A", "2", "7 A"),
        (CASINO_H17, "10 7", "2", "10 7"),
    ],
)
def test_only_the_h17_dealer_hits_a_soft_17(rules, dealer, draws, final):
    round = play(deal("10 9", dealer=dealer, draws=draws, rules=rules), "stay")
    assert ranks(round.dealer_shows) == final


class TestInsurance:
    def test_everyone_is_asked_at_once_and_may_answer_in_any_order(self):
        round = casino("10 9", "A K", dealer="A 8")
        assert (round.phase, round.waiting_for) == (Phase.INSURANCE, (0, 1))
        assert moves(round) == "insure decline"
        round = round.play(1, Move.INSURE)
        assert round.waiting_for == (0,)
        with refused("not-your-turn"):
            round.play(1, Move.DECLINE)
        assert play(round, "decline").phase is Phase.PLAYING

    def test_a_dealer_blackjack_stays_hidden_until_the_last_answer(self):
        round = play(casino("10 9", "8 8", dealer="A K"), "insure")
        assert (round.phase, ranks(round.dealer_shows)) == (Phase.INSURANCE, "A")
        assert play(round, "decline").phase is Phase.SETTLED

    def test_it_is_not_offered_against_a_ten(self):
        assert casino("10 9", dealer="K A").phase is Phase.SETTLED

    @pytest.mark.parametrize(
        ("player", "dealer", "made", "profit"),
        [
            ("10 9", "A K", "insure", "0"),
            ("10 9", "A K", "decline", "-100"),
            ("10 9", "A 7", "insure stay", "50"),
            ("10 9", "A 9", "insure stay", "-150"),
            ("10 6", "A 9", "insure surrender", "-100"),
            ("A K", "A K", "insure", "100"),
            ("A K", "A 9", "insure", "100"),
        ],
    )
    def test_it_costs_half_the_bet_and_pays_2_to_1(self, player, dealer, made, profit):
        assert profits(play(casino(player, dealer=dealer), made)) == profit

    def test_it_does_not_pay_on_a_drawn_21(self):
        assert profits(play(casino("10 9", dealer="A 5", draws="5"), "insure stay")) == "-150"

    def test_whoever_does_not_answer_declines_and_then_stays(self):
        round = casino("10 9", dealer="A 7")
        assert round.passive_move is Move.DECLINE
        assert play(round, "decline").passive_move is Move.STAY


class TestDouble:
    @pytest.mark.parametrize(
        ("drawn", "state", "profit"),
        [("2", "Stay", "-200"), ("5", "Stay", "0"), ("9", "Stay", "200"), ("K", "Bust", "-200")],
    )
    def test_it_takes_exactly_one_card_for_twice_the_stake(self, drawn, state, profit):
        round = play(casino("10 2", dealer="10 7", draws=drawn), "double")
        assert (hands(round), profits(round)) == (f"10 2 {drawn} {state}", profit)

    def test_it_is_allowed_after_a_split_and_raises_only_that_hand(self):
        round = play(casino("8 8", dealer="10 7", draws="3 K 10"), "split double stay")
        assert [str(each.stake.amount) for each in round.boxes[0].plays] == ["200", "100"]
        assert profits(round) == "300"


class TestSplit:
    @pytest.mark.parametrize(
        ("player", "offered"), [("8 8", True), ("10 K", True), ("A A", True), ("9 10", False)]
    )
    def test_it_needs_two_cards_of_equal_value(self, player, offered):
        assert ("split" in moves(casino(player, dealer="10 7"))) is offered

    def test_each_hand_takes_its_second_card_when_its_turn_comes(self):
        round = play(casino("8 8", dealer="10 7", draws="3 4 5"), "split")
        assert hands(round) == "8 3 CanHit | 8 OneCard"
        assert hands(play(round, "hit stay")) == "8 3 4 Stay | 8 5 CanHit"

    def test_the_new_hand_goes_directly_after_the_current_one(self):
        round = play(casino("10 K", dealer="10 7", draws="Q 2"), "split split")
        assert hands(round) == "10 2 CanHit | Q OneCard | K OneCard"

    def test_it_stops_at_four_hands(self):
        round = play(casino("8 8", dealer="10 7", draws="8 8 8"), "split split split")
        assert hands(round) == "8 8 CanHit | 8 OneCard | 8 OneCard | 8 OneCard"
        assert moves(round) == "hit stay double"

    def test_aces_get_one_card_each_and_no_further_move(self):
        round = play(casino("A A", dealer="10 7", draws="A K"), "split")
        assert (hands(round), outcomes(round)) == ("A A Stay | A K Stay", "lose win")

    def test_21_afterwards_is_no_blackjack(self):
        round = play(casino("K K", dealer="10 7", draws="A A"), "split")
        assert (hands(round), profits(round)) == ("K A Stay | K A Stay", "200")

    def test_21_afterwards_pushes_with_the_dealers_drawn_21(self):
        round = play(casino("A A", dealer="10 6", draws="K K 5"), "split")
        assert outcomes(round) == "push push"

    def test_each_hand_is_judged_by_itself(self):
        round = play(casino("9 9", dealer="10 9", draws="5 K K"), "split hit stay")
        assert (outcomes(round), profits(round)) == ("lose push", "-100")
        assert round.judgement.dealer_record == {Outcome.WIN: 1, Outcome.PUSH: 1}


class TestSurrender:
    def test_it_costs_half_the_bet_even_if_the_dealer_busts(self):
        round = play(casino("10 6", dealer="10 6", draws="K", bet=5), "surrender")
        assert (hands(round), outcomes(round), profits(round)) == ("10 6 Stay", "surrender", "-2.5")
        assert round.boxes[0].plays[0].stake.terms is Terms.SURRENDERED
        assert round.judgement.dealer_record == {Outcome.WIN: 1}

    @pytest.mark.parametrize(("dealer", "before"), [("10 7", "split"), ("A K", "")])
    def test_it_comes_neither_after_a_split_nor_before_the_dealers_check(self, dealer, before):
        round = play(casino("8 8", dealer=dealer, draws="8"), before)
        with refused("move-not-allowed"):
            play(round, "surrender")


@pytest.mark.parametrize("move", ["double", "split", "surrender"])
def test_after_a_hit_only_hit_and_stay_are_left(move):
    round = play(casino("4 4", dealer="10 7", draws="4"), "hit")
    assert moves(round) == "hit stay"
    with refused("move-not-allowed"):
        play(round, move)


@pytest.mark.parametrize(
    ("dealer", "move", "cost"),
    [("9 7", "double", 100), ("9 7", "split", 100), ("A 7", "insure", 50)],
)
def test_a_move_is_offered_only_to_a_player_who_can_pay_for_it(dealer, move, cost):
    round, short = casino("8 8", dealer=dealer), cost - Fraction(1, 2)
    assert move in moves(round, spare=cost)
    assert move not in moves(round, spare=short)
    with refused("not-enough-chips"):
        round.play(0, Move(move), Chips.of(short))


def test_a_player_who_has_bet_everything_keeps_the_free_moves():
    assert moves(casino("8 8", dealer="10 7"), spare=0) == "hit stay surrender"
    assert moves(casino("8 8", dealer="A 7"), spare=0) == "decline"
