"""What a rule set allows and pays, found by playing stacked rounds so that it is stated once."""

from functools import cache

from ..rules import Bet, Box, Chips, Deck, Move, Play, Player, Round, RuleSet, Stake
from .shoe import ACE, TEN, Hand, cards_of, state_of

UNIT_BET = Bet("player", Chips.of(1))


def opening_moves(rules: RuleSet, hand: Hand) -> tuple[Move, ...]:
    """The moves of an unfinished hand that did not come from a split."""
    play = Play(Player(UNIT_BET.name, state_of(hand)), Stake(UNIT_BET.amount))
    return rules.moves_for(Box((play,)))


@cache
def most_splits(rules: RuleSet, card: int) -> int:
    """How often one player may split, if this card keeps coming."""
    round = _deal(rules, card, 7, card, TEN, *[card] * 20)
    while Move.SPLIT in round.legal_moves(0):
        round = round.play(0, Move.SPLIT)
    return len(round.boxes[0].plays) - 1


@cache
def draws_after_split(rules: RuleSet, card: int) -> bool:
    """Whether a hand split from this pair is played on, or gets just its second card."""
    return bool(_deal(rules, card, 7, card, TEN, 5, 5).play(0, Move.SPLIT).waiting_for)


@cache
def insurance_profit(rules: RuleSet, dealer_has_blackjack: bool) -> float:
    """What taking insurance adds to a round's profit."""
    offered = _deal(rules, ACE, ACE, TEN, TEN if dealer_has_blackjack else 9)
    return profit_of(offered.play(0, Move.INSURE)) - profit_of(offered.play(0, Move.DECLINE))


def profit_of(round: Round) -> float:
    """What a lone player with the unit bet made in a settled round."""
    return -float(round.judgement.dealer_profit.amount)


def _deal(rules: RuleSet, *points: int) -> Round:
    """The cards go to the player, face up to the dealer, to the player, and into the hole."""
    return Round.deal(rules, Deck(cards_of(points)), [UNIT_BET])
