from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from .card import Deck
from .chips import Chips
from .hand import Blackjack, CardHand, Stay
from .player import Player


class Terms(StrEnum):
    PLAIN = "plain"
    DOUBLED = "doubled"
    SURRENDERED = "surrendered"


@dataclass(frozen=True, slots=True)
class Stake:
    bet: Chips
    terms: Terms = Terms.PLAIN

    @property
    def amount(self) -> Chips:
        return self.bet * 2 if self.terms is Terms.DOUBLED else self.bet


@dataclass(frozen=True, slots=True)
class Play:
    """One hand and the chips riding on it."""

    player: Player
    stake: Stake

    @property
    def hand(self) -> CardHand:
        return self.player.hand

    def hit(self, deck: Deck) -> tuple[Play, Deck]:
        player, deck = self.player.hit(deck)
        return Play(player, self.stake), deck

    def stay(self) -> Play:
        return Play(self.player.stay(), self.stake)

    def double(self, deck: Deck) -> tuple[Play, Deck]:
        play, deck = self._on(Terms.DOUBLED).hit(deck)
        return (play if play.hand.is_finished else play.stay()), deck

    def surrender(self) -> Play:
        return self._on(Terms.SURRENDERED).stay()

    def split(self) -> tuple[Play, ...]:
        return tuple(
            Play(Player.starting_with(self.player.name, card), self.stake)
            for card in self.hand.cards
        )

    def complete_split(self, deck: Deck) -> tuple[Play, Deck]:
        """Take a split hand's second card. An ace gets no more, and 21 is no blackjack."""
        play, deck = self.hit(deck)
        if isinstance(play.hand, Blackjack) or self.hand.cards[0].is_ace:
            play = Play(Player(self.player.name, Stay(play.hand.cards)), self.stake)
        return play, deck

    def _on(self, terms: Terms) -> Play:
        return Play(self.player, Stake(self.stake.bet, terms))
