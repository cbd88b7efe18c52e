"""Every hand's values, worked out ahead so that advice costs a look-up.

A rule set's file is sorted rows of one size. A row is a question's key, then the answer for each
up card from ace to ten, in billionths of the bet. It is searched as it is, so nothing is parsed.
"""

import struct
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..rules import Move, RuleSet
from .exact import HandOdds
from .shoe import POINTS, TEN, Hand, Shoe, state_of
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
    for hand in _unfinished_hands(shoe):
        for move in opening_moves(rules, hand):
            if move in exact:
                answers[Question(move, hand)] = exact[move](hand)
            elif move is Move.SPLIT:
                pair = SplitOdds(rules, up, hand[0])
                for allowance in _allowances(most_splits(rules, hand[0])):
                    answers[Question(move, hand, allowance)] = pair.split(allowance)
    return answers


def write_table(rules: RuleSet, columns: Sequence[Mapping[Question, float]]) -> Path:
    """Replace a rule set's file with what `calculate` gave for each up card."""
    rows = sorted(
        # A hand that needs the up card itself cannot be dealt: its place holds a zero.
        _ROW.pack(question.key, *(round(column.get(question, 0) * _SCALE) for column in columns))
        for question in set().union(*columns)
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


def _unfinished_hands(shoe: Shoe, start: Hand = ()) -> Iterator[Hand]:
    for card in range(max(start, default=1), TEN + 1):
        hand = (*start, card)
        if not shoe.holds(hand):
            continue
        if len(hand) > 1 and not state_of(hand).is_finished:
            yield hand
        # A soft 21 is finished, but its cards are also part of hard hands that are not.
        if len(hand) == 1 or not state_of(hand).is_finished or state_of(hand).is_soft:
            yield from _unfinished_hands(shoe, hand)


def _allowances(most: int) -> set[Allowance]:
    return {
        Allowance.of(splits, bets)
        for splits in range(1, most + 1)
        for bets in range(1, Allowance.of(splits).bets + 1)
    }
