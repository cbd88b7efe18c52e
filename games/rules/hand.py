"""A hand is a state machine with five states:

OneCard --hit--> CanHit | Blackjack
CanHit  --hit--> CanHit | Stay | Bust
CanHit  --stay-> Stay
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from .card import Card
from .errors import RuleError, Violation

BEST_SCORE = 21

_ACE_BONUS = 10


@dataclass(frozen=True, slots=True)
class CardHand(ABC):
    cards: tuple[Card, ...]

    @property
    @abstractmethod
    def is_finished(self) -> bool: ...

    def hit(self, card: Card) -> CardHand:
        raise RuleError(Violation.ILLEGAL_TRANSITION, f"{self.state}.hit")

    def stay(self) -> CardHand:
        raise RuleError(Violation.ILLEGAL_TRANSITION, f"{self.state}.stay")

    @property
    def state(self) -> str:
        return type(self).__name__

    @property
    def score(self) -> int:
        return _score(self.cards)

    @property
    def is_soft(self) -> bool:
        """Whether an ace is counting 11."""
        return self.score != sum(card.points for card in self.cards)


class OneCard(CardHand):
    __slots__ = ()
    is_finished = False

    def hit(self, card: Card) -> CardHand:
        cards = (*self.cards, card)
        return Blackjack(cards) if _score(cards) == BEST_SCORE else CanHit(cards)


class CanHit(CardHand):
    __slots__ = ()
    is_finished = False

    def hit(self, card: Card) -> CardHand:
        cards = (*self.cards, card)
        score = _score(cards)
        if score > BEST_SCORE:
            return Bust(cards)
        return Stay(cards) if score == BEST_SCORE else CanHit(cards)

    def stay(self) -> CardHand:
        return Stay(self.cards)


class Stay(CardHand):
    __slots__ = ()
    is_finished = True


class Blackjack(CardHand):
    __slots__ = ()
    is_finished = True


class Bust(CardHand):
    __slots__ = ()
    is_finished = True


def _score(cards: tuple[Card, ...]) -> int:
    points = [card.points for card in cards]
    low = sum(points)
    # Two aces at 11 would already be 22, so at most one ever gets the bonus.
    return low + _ACE_BONUS if 1 in points and low + _ACE_BONUS <= BEST_SCORE else low
