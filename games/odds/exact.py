"""The exact values of staying, hitting and doubling."""

from ..rules import Bust, RuleSet
from .dealer import DealerOdds, Finish
from .shoe import Hand, Shoe, plus, state_of


class HandOdds:
    """Expected profit per unit bet against one up card, given that the dealer has no blackjack.

    Every later decision is the best one for the cards then in the hand. `also_out` are cards
    that have left the shoe besides the hand and the up card.
    """

    def __init__(self, rules: RuleSet, up: int, also_out: Hand = ()) -> None:
        self._up = up
        self._shoe = Shoe.full(rules).without(up, *also_out)
        self._dealer = DealerOdds(rules, up, self._shoe)
        self._stays: dict[Hand, float] = {}
        self._hits: dict[Hand, float] = {}

    def stay(self, hand: Hand) -> float:
        if isinstance(state_of(hand), Bust):
            return -1.0
        if hand not in self._stays:
            self._stays[hand] = self._showdown(hand)
        return self._stays[hand]

    def hit(self, hand: Hand) -> float:
        if hand not in self._hits:
            self._hits[hand] = sum(chance * self.played_on(new) for new, chance in self._next(hand))
        return self._hits[hand]

    def double(self, hand: Hand) -> float:
        return 2 * sum(chance * self.stay(new) for new, chance in self._next(hand))

    def played_on(self, hand: Hand) -> float:
        """The better of hitting and staying, where the hand still has the choice."""
        if state_of(hand).is_finished:
            return self.stay(hand)
        return max(self.stay(hand), self.hit(hand))

    def _next(self, hand: Hand) -> list[tuple[Hand, float]]:
        cards = self._shoe.without(*hand).next_cards(self._up)
        return [(plus(hand, card), chance) for card, chance in cards]

    def _showdown(self, hand: Hand) -> float:
        score = state_of(hand).score
        finishes = self._dealer.finishes(hand)
        no_blackjack = 1 - finishes.pop(Finish.BLACKJACK)
        profit = finishes.pop(Finish.BUST)
        for finish, chance in finishes.items():
            if score != int(finish):
                profit += chance if score > int(finish) else -chance
        return profit / no_blackjack
