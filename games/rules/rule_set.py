"""Everything that differs between tables. A rule set has no state."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import ClassVar

from .box import Box
from .card import Card, Deck
from .hand import CardHand
from .move import Move
from .shuffle import Shuffle

_DEALER_STAYS_FROM = 17
_MAX_SPLIT_HANDS = 4


@dataclass(frozen=True, slots=True)
class RuleSet:
    """The classic game. Other rule sets say only how they differ from it."""

    name: ClassVar[str] = "classic"
    packs: ClassVar[int] = 1
    # Every move that a turn can ever offer.
    turn_moves: ClassVar[tuple[Move, ...]] = (Move.HIT, Move.STAY)

    def shuffled_deck(self, shuffle: Shuffle) -> Deck:
        return Deck.setup_cards(self.packs).shuffle(shuffle)

    def surplus_cards(self, deck: Deck) -> list[Card]:
        """The cards that a stacked deck has more often than this game's packs hold them."""
        return [card for card, copies in Counter(deck.cards).items() if copies > self.packs]

    def dealer_must_hit(self, hand: CardHand) -> bool:
        return hand.score < _DEALER_STAYS_FROM

    def offers_insurance(self, up_card: Card) -> bool:
        return False

    def moves_for(self, box: Box) -> tuple[Move, ...]:
        """What the box's current hand may do, whatever it costs."""
        return (Move.HIT, Move.STAY)


class _Casino(RuleSet):
    __slots__ = ()
    name = "casino"
    packs = 6
    turn_moves = (Move.HIT, Move.STAY, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)

    def offers_insurance(self, up_card: Card) -> bool:
        return up_card.is_ace

    def moves_for(self, box: Box) -> tuple[Move, ...]:
        moves = super().moves_for(box)
        first, second, *drawn = box.current.hand.cards
        if drawn:
            return moves
        moves += (Move.DOUBLE,)
        if first.points == second.points and len(box.plays) < _MAX_SPLIT_HANDS:
            moves += (Move.SPLIT,)
        if len(box.plays) == 1:
            moves += (Move.SURRENDER,)
        return moves


class _CasinoH17(_Casino):
    __slots__ = ()
    name = "casino-h17"

    def dealer_must_hit(self, hand: CardHand) -> bool:
        return super().dealer_must_hit(hand) or (hand.score == _DEALER_STAYS_FROM and hand.is_soft)


CLASSIC = RuleSet()
CASINO: RuleSet = _Casino()
CASINO_H17: RuleSet = _CasinoH17()

RULE_SETS: Mapping[str, RuleSet] = MappingProxyType(
    {rules.name: rules for rules in (CLASSIC, CASINO, CASINO_H17)}
)
