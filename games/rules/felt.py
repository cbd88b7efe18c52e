from __future__ import annotations

from dataclasses import dataclass

from .box import Box
from .card import Deck
from .move import Move
from .player import Dealer
from .rule_set import RuleSet


@dataclass(frozen=True, slots=True, repr=False)  # Both are secret, so neither may reach a log.
class House:
    dealer: Dealer
    deck: Deck

    def play_out(self, rules: RuleSet) -> House:
        dealer, deck = self.dealer, self.deck
        while rules.dealer_must_hit(dealer.hand):
            dealer, deck = dealer.add_one_more_card(deck)
        return House(dealer if dealer.hand.is_finished else dealer.stay(), deck)


@dataclass(frozen=True, slots=True)
class Felt:
    """Everything on the table: the house's side, and the players' boxes in seat order."""

    house: House
    boxes: tuple[Box, ...]

    def after(self, index: int, move: Move) -> Felt:
        box, deck = self.boxes[index].after(move, self.house.deck)
        boxes = (*self.boxes[:index], box, *self.boxes[index + 1 :])
        return Felt(House(self.house.dealer, deck), boxes)
