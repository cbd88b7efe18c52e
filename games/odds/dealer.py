"""The exact chance of each way the dealer can finish."""

from collections import Counter
from enum import StrEnum
from functools import cache
from math import perm, prod
from operator import mul

from ..rules import Blackjack, Bust, CardHand, RuleSet
from .shoe import POINTS, Hand, Shoe, plus, state_of


class Finish(StrEnum):
    SEVENTEEN = "17"
    EIGHTEEN = "18"
    NINETEEN = "19"
    TWENTY = "20"
    TWENTY_ONE = "21"
    BLACKJACK = "blackjack"
    BUST = "bust"

    @classmethod
    def of(cls, hand: CardHand) -> "Finish":
        if isinstance(hand, Blackjack):
            return cls.BLACKJACK
        return cls.BUST if isinstance(hand, Bust) else cls(str(hand.score))


class DealerOdds:
    """The dealer's finishes from one up card and one shoe, whichever cards a player then takes.

    A set of cards is equally likely in every order, so a finish's chance is a sum over the sets
    that end in it: the ways to draw the set, over the ways to draw any cards of that number.
    """

    def __init__(self, rules: RuleSet, up: int, shoe: Shoe) -> None:
        self._shoe = shoe
        self._draws = _finishing_draws(rules, up)
        self._chances: dict[Hand, dict[Finish, list[float]]] = {}
        self._removals: dict[tuple[int, int, int], dict[Finish, list[float]]] = {}

    def finishes(self, taken: Hand = ()) -> dict[Finish, float]:
        """The chances before the peek, once `taken` has left the shoe."""
        return {finish: sum(chances) for finish, chances in self._draw_chances(taken).items()}

    def _draw_chances(self, taken: Hand) -> dict[Finish, list[float]]:
        if taken not in self._chances:
            self._chances[taken] = self._after_taking(taken) if taken else self._at_first()
        return self._chances[taken]

    def _at_first(self) -> dict[Finish, list[float]]:
        def chance(draw: Hand) -> float:
            ways = prod(perm(self._shoe.count(card), draw.count(card)) for card in set(draw))
            return ways / perm(len(self._shoe), len(draw))

        return {
            finish: [orders * chance(draw) for draw, orders in draws.items()]
            for finish, draws in self._draws.items()
        }

    def _after_taking(self, taken: Hand) -> dict[Finish, list[float]]:
        # One card fewer scales each set's chance, which is far cheaper than counting again.
        earlier, card = taken[:-1], taken[-1]
        shoe = self._shoe.without(*earlier)
        factors = self._removal(card, shoe.count(card), len(shoe))
        return {
            finish: list(map(mul, chances, factors[finish]))
            for finish, chances in self._draw_chances(earlier).items()
        }

    def _removal(self, card: int, copies: int, size: int) -> dict[Finish, list[float]]:
        """What taking one of `copies` from `size` cards multiplies each set's chance by."""
        key = card, copies, size
        if key not in self._removals:
            self._removals[key] = {
                finish: [(1 - draw.count(card) / copies) / (1 - len(draw) / size) for draw in draws]
                for finish, draws in self._draws.items()
            }
        return self._removals[key]


def dealer_finishes(rules: RuleSet) -> dict[Finish, float]:
    """How the dealer finishes over all up cards, before the peek."""
    shoe = Shoe.full(rules)
    by_up = {up: DealerOdds(rules, up, shoe.without(up)).finishes() for up in POINTS}
    return {finish: sum(shoe.share(up) * by_up[up][finish] for up in POINTS) for finish in Finish}


@cache
def _finishing_draws(rules: RuleSet, up: int) -> dict[Finish, Counter[Hand]]:
    """Each set of cards that ends the dealer's hand, and in how many orders it can come."""
    finished: dict[Finish, Counter[Hand]] = {finish: Counter() for finish in Finish}
    unfinished: Counter[Hand] = Counter({(): 1})
    while unfinished:
        drawing, unfinished = unfinished, Counter()
        for draw, orders in drawing.items():
            for card in POINTS:
                longer = plus(draw, card)
                hand = state_of(plus(longer, up))
                group = unfinished if rules.dealer_must_hit(hand) else finished[Finish.of(hand)]
                group[longer] += orders
    return finished
