"""The house edge: what best play loses on average, over every deal."""

from ..rules import Blackjack, Outcome, RuleSet
from .advice import opening_advice
from .shoe import POINTS, Hand, Shoe, state_of


def house_edge(rules: RuleSet) -> float:
    """The share of the opening bet that a lone player loses. Best play never insures."""
    shoe = Shoe.full(rules)
    return -sum(
        shoe.share(up) * chance * _deal_value(rules, hand, up)
        for up in POINTS
        for hand, chance in shoe.without(up).two_card_hands()
    )


def _deal_value(rules: RuleSet, hand: Hand, up: int) -> float:
    dealer_blackjack = Shoe.full(rules).without(up, *hand).blackjack_chance(up)
    if isinstance(state_of(hand), Blackjack):
        return (1 - dealer_blackjack) * float(Outcome.BLACKJACK.rate)
    best = max(opening_advice(rules, hand, up).values.values())
    return (1 - dealer_blackjack) * best - dealer_blackjack
