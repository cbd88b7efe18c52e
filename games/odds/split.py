"""The value of splitting a pair, which is the one approximation.

Each new hand is valued exactly, but as if only its own cards, the up card and the pair's other
card were out. What the hands share is followed in full: the splits left, the chips left to split
or double with, and the pair's cards that resplitting has used up.
"""

from __future__ import annotations

from dataclasses import dataclass

from ..rules import RuleSet
from .exact import HandOdds
from .shoe import Shoe, plus, state_of
from .terms import draws_after_split


@dataclass(frozen=True, slots=True)
class Allowance:
    """How many more splits the rules allow a player, and how many more bets the player can pay."""

    splits: int
    bets: int

    @classmethod
    def of(cls, splits: int, bets: int | None = None) -> Allowance:
        """Leave out what cannot be used, so that allowances worth the same are equal."""
        every_split_and_double = 2 * splits + 1
        bets = every_split_and_double if bets is None else min(bets, every_split_and_double)
        return cls(min(splits, bets), bets)

    def after_split(self) -> Allowance:
        return Allowance(self.splits - 1, self.bets - 1)

    def after_double(self) -> Allowance:
        return Allowance(self.splits, self.bets - 1)


class SplitOdds:
    """Expected profit of all the hands that come from one pair, per unit of the pair's bet."""

    def __init__(self, rules: RuleSet, up: int, card: int) -> None:
        self._up = up
        self._card = card
        self._shoe = Shoe.full(rules).without(up)
        self._hands = HandOdds(rules, up, also_out=(card,))
        self._may_draw = draws_after_split(rules, card)
        self._known: dict[tuple[int, int, Allowance], float] = {}

    def split(self, allowance: Allowance) -> float:
        return self._play(waiting=2, hands=2, left=allowance.after_split())

    def _play(self, waiting: int, hands: int, left: Allowance) -> float:
        """The value of the last `waiting` of `hands` hands, which have one card each."""
        if not waiting:
            return 0.0
        key = waiting, hands, left
        if key not in self._known:
            cards = self._shoe.without(*[self._card] * hands).next_cards(self._up)
            self._known[key] = sum(chance * self._best(card, *key) for card, chance in cards)
        return self._known[key]

    def _best(self, second: int, waiting: int, hands: int, left: Allowance) -> float:
        hand = plus((self._card,), second)
        others = self._play(waiting - 1, hands, left)
        if not self._may_draw or state_of(hand).is_finished:
            return self._hands.stay(hand) + others
        choices = [self._hands.played_on(hand) + others]
        if left.bets:
            others = self._play(waiting - 1, hands, left.after_double())
            choices.append(self._hands.double(hand) + others)
            if left.splits and second == self._card:
                choices.append(self._play(waiting + 1, hands + 1, left.after_split()))
        return max(choices)
