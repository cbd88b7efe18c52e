from collections import Counter

import pytest
from hypothesis import given

from games.rules import Chips, Move, Phase, RuleError

from .random_rounds import played_rounds, seeded


def _plays(round):
    return [play for box in round.boxes for play in box.plays]


@seeded
@given(played_rounds())
def test_every_round_ends_with_every_hand_finished(played):
    assert played.last.phase is Phase.SETTLED
    assert played.last.dealer_shows.is_finished
    assert played.last.dealer_shows.score >= 17
    dealer_had_blackjack = played.last.dealer_shows.state == "Blackjack"
    assert dealer_had_blackjack or all(play.hand.is_finished for play in _plays(played.last))


@seeded
@given(played_rounds())
def test_no_card_is_dealt_twice_or_skipped(played):
    hands = [played.last.dealer_shows, *(play.hand for play in _plays(played.last))]
    dealt = Counter(card for hand in hands for card in hand.cards)
    assert dealt == Counter(played.deck.cards[: dealt.total()])
    assert max(dealt.values()) <= played.last.rules.packs


@seeded
@given(played_rounds())
def test_profits_sum_to_zero_and_nobody_loses_more_than_they_have(played):
    judgement = played.last.judgement
    profits = [judgement.profit_of(box) for box in played.last.boxes]
    assert Chips.total([*profits, judgement.dealer_profit]) == Chips()
    for box, profit, chips in zip(played.last.boxes, profits, played.chips, strict=True):
        assert -chips <= -box.staked <= profit


@seeded
@given(played_rounds())
def test_the_dealer_shows_one_card_while_anyone_has_to_decide(played):
    assert all(len(round.dealer_shows.cards) == 1 for round in played.states[:-1])


@seeded
@given(played_rounds())
def test_a_move_is_accepted_exactly_when_it_is_offered(played):
    for round in played.states:
        for index, box in enumerate(round.boxes):
            spare = played.chips[index] - box.staked
            for move in Move:
                if move in round.legal_moves(index, spare):
                    assert round.play(index, move, spare) != round
                else:
                    with pytest.raises(RuleError):
                        round.play(index, move, spare)
