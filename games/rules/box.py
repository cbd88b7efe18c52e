from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import assert_never

from .card import Deck
from .chips import Chips
from .errors import RuleError, Violation
from .hand import OneCard
from .move import Move
from .play import Play

_INSURANCE_SHARE = Fraction(1, 2)


class Insurance(StrEnum):
    NOT_OFFERED = "not-offered"
    OFFERED = "offered"
    TAKEN = "taken"
    DECLINED = "declined"


@dataclass(frozen=True, slots=True)
class Box:
    """One player's place on the felt: a hand, or several after a split."""

    plays: tuple[Play, ...]
    insurance: Insurance = Insurance.NOT_OFFERED

    @property
    def name(self) -> str:
        return self.plays[0].player.name

    @property
    def bet(self) -> Chips:
        return self.plays[0].stake.bet

    @property
    def premium(self) -> Chips:
        """What was paid for insurance."""
        return self.cost_of(Move.INSURE) if self.insurance is Insurance.TAKEN else Chips()

    @property
    def staked(self) -> Chips:
        return Chips.total(play.stake.amount for play in self.plays) + self.premium

    @property
    def is_finished(self) -> bool:
        # Hands are played in order, so the last one finishes last.
        return self.plays[-1].hand.is_finished

    @property
    def current_index(self) -> int:
        for index, play in enumerate(self.plays):
            if not play.hand.is_finished:
                return index
        raise RuleError(Violation.NOT_YOUR_TURN, self.name)

    @property
    def current(self) -> Play:
        return self.plays[self.current_index]

    def cost_of(self, move: Move) -> Chips:
        if move is Move.INSURE:
            return self.bet * _INSURANCE_SHARE
        return self.bet if move in (Move.DOUBLE, Move.SPLIT) else Chips()

    def after(self, move: Move, deck: Deck) -> tuple[Box, Deck]:
        """Carry out a move that the round has found legal."""
        match move:
            case Move.INSURE:
                return Box(self.plays, Insurance.TAKEN), deck
            case Move.DECLINE:
                return Box(self.plays, Insurance.DECLINED), deck
            case Move.HIT:
                play, deck = self.current.hit(deck)
            case Move.DOUBLE:
                play, deck = self.current.double(deck)
            case Move.STAY:
                play = self.current.stay()
            case Move.SURRENDER:
                play = self.current.surrender()
            case Move.SPLIT:
                return self._continue_with(self.current.split(), deck)
            case _:
                assert_never(move)
        return self._continue_with((play,), deck)

    def _continue_with(self, plays: tuple[Play, ...], deck: Deck) -> tuple[Box, Deck]:
        """Put `plays` in the current hand's place. A split hand whose turn has come gets a card."""
        index = self.current_index
        box = Box((*self.plays[:index], *plays, *self.plays[index + 1 :]), self.insurance)
        if box.is_finished or not isinstance(box.current.hand, OneCard):
            return box, deck
        completed, deck = box.current.complete_split(deck)
        return box._continue_with((completed,), deck)
