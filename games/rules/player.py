from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from .card import Card, Deck
from .hand import CardHand, OneCard

_DEALER_NAME = "Dealer"


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    hand: CardHand

    @classmethod
    def starting_with(cls, name: str, card: Card) -> Self:
        return cls(name, OneCard((card,)))

    def calculate_score(self) -> int:
        return self.hand.score

    def hit(self, deck: Deck) -> tuple[Self, Deck]:
        card, rest = deck.pop_card()
        return type(self)(self.name, self.hand.hit(card)), rest

    def stay(self) -> Self:
        return type(self)(self.name, self.hand.stay())


class Dealer(Player):
    __slots__ = ()

    @classmethod
    def allocate_cards(cls, names: Sequence[str], deck: Deck) -> tuple[Self, list[Player], Deck]:
        """Go round the table twice, the dealer last each time."""
        players = []
        for name in names:
            card, deck = deck.pop_card()
            players.append(Player.starting_with(name, card))
        up_card, deck = deck.pop_card()
        for place, player in enumerate(players):
            players[place], deck = player.hit(deck)
        dealer, deck = cls.starting_with(_DEALER_NAME, up_card).hit(deck)
        return dealer, players, deck

    @property
    def up_card(self) -> Card:
        return self.hand.cards[0]

    def add_one_more_card(self, deck: Deck) -> tuple[Self, Deck]:
        return self.hit(deck)
