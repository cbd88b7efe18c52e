"""Every hand's values, worked out ahead so that advice costs a look-up.

A rule set's file is sorted rows of one size. A row is a question's key, then the answer for each
up card from ace to ten, in billionths of the bet. It is searched as it is, so nothing is parsed.
"""

import struct
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..rules import Move, RuleSet
from .exact import HandOdds
from .shoe import POINTS, Hand, Shoe, unfinished_hands
from .split import Allowance, SplitOdds
from .terms import most_splits, opening_moves

_FOLDER = Path(__file__).with_name("tables")
_MOVE_CODES = {Move.STAY: b"S", Move.HIT: b"H", Move.DOUBLE: b"D", Move.SPLIT: b"P"}
_KEY = struct.Struct("c2B10B")  # The move, the allowance, and the hand's count of each card.
_ROW = struct.Struct(f"<{_KEY.size}s10i")
_SCALE = 10**9
_NO_ALLOWANCE = Allowance(0, 0)


@dataclass(frozen=True, slots=True)
class Question:
    move: Move
    hand: Hand
    allowance: Allowance = _NO_ALLOWANCE  # Only a split has one.

    @property
    def key(self) -> bytes:
        counts = map(self.hand.count, POINTS)
        return _KEY.pack(
            _MOVE_CODES[self.move], self.allowance.splits, self.allowance.bets, *counts
        )


def look_up(rules: RuleSet, question: Question, up: int) -> float:
    rows, key = _rows(rules), question.key
    starts = range(0, len(rows), _ROW.size)
    place = bisect_left(starts, key, key=lambda start: rows[start : start + _KEY.size])
    if not rows.startswith(key, place * _ROW.size):
        raise LookupError(f"The {rules.name} odds have no answer to {question}")
    billionths: int = _ROW.unpack_from(rows, starts[place])[up]
    return billionths / _SCALE


def calculate(rules: RuleSet, up: int) -> dict[Question, float]:
    """Answer from scratch every question that can come up against one up card."""
    shoe = Shoe.full(rules).without(up)
    odds = HandOdds(rules, up)
    exact = {Move.STAY: odds.stay, Move.HIT: odds.hit, Move.DOUBLE: odds.double}
    answers = {}
    for hand in unfinished_hands(shoe):
        for move in opening_moves(rules, hand):
            if move in exact:
                answers[Question(move, hand)] = exact[move](hand)
            elif move is Move.SPLIT:
                pair = SplitOdds(rules, up, hand[0])
                for allowance in _allowances(most_splits(rules, hand[0])):
                    answers[Question(move, hand, allowance)] = pair.split(allowance)
    return answers


def stale_answers(rules: RuleSet, up: int, answers: Mapping[Question, float]) -> list[Question]:
    """The questions that the shipped table lacks, or answers otherwise."""

    def agrees(question: Question) -> bool:
        try:
            return abs(look_up(rules, question, up) - answers[question]) <= 1 / _SCALE
        except LookupError:
            return False

    return [question for question in answers if not agrees(question)]


def write_table(rules: RuleSet, columns: Mapping[int, Mapping[Question, float]]) -> Path:
    """Replace a rule set's file with what `calculate` gave for each up card."""
    rows = sorted(
        # A hand that needs the up card itself cannot be dealt: its place holds a zero.
        _ROW.pack(question.key, *(round(columns[up].get(question, 0) * _SCALE) for up in POINTS))
        for question in set().union(*columns.values())
    )
    path = _path(rules)
    draft = path.with_suffix(".new")
    draft.write_bytes(b"".join(rows))
    draft.replace(path)
    _rows.cache_clear()
    return path


def _path(rules: RuleSet) -> Path:
    return _FOLDER / f"{rules.name}.bin"


@cache
def _rows(rules: RuleSet) -> bytes:
    return _path(rules).read_bytes()


def _allowances(most: int) -> set[Allowance]:
    return {
        Allowance.of(splits, bets)
        for splits in range(1, most + 1)
        for bets in range(1, Allowance.of(splits).bets + 1)
    }
