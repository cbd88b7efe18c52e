"""A strategy chart: the best first move for each total, from the values that advice gives."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from ..rules import Move, RuleSet
from .advice import opening_advice
from .shoe import ACE, POINTS, Hand, Shoe, state_of

UP_CARDS = (*POINTS[1:], ACE)

_ALWAYS_OFFERED = (Move.HIT, Move.STAY)


class HandKind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"


@dataclass(frozen=True, slots=True)
class ChartRow:
    """For each of `UP_CARDS`, the moves from the best down to one that is always offered."""

    kind: HandKind
    number: int  # The total, or the points of one card of a pair.
    cells: tuple[tuple[Move, ...], ...]


@cache
def strategy_chart(rules: RuleSet) -> tuple[ChartRow, ...]:
    columns = [_column(rules, up) for up in UP_CARDS]
    return tuple(
        ChartRow(kind, number, tuple(column[kind, number] for column in columns))
        for kind in HandKind
        for number in sorted(number for each, number in columns[0] if each is kind)
    )


def _column(rules: RuleSet, up: int) -> dict[tuple[HandKind, int], tuple[Move, ...]]:
    """A total stands for all the two-card hands that make it, each weighted by its chance."""
    sums: dict[tuple[HandKind, int], dict[Move, float]] = defaultdict(lambda: defaultdict(float))
    for hand, chance in Shoe.full(rules).without(up).two_card_hands():
        if state_of(hand).is_finished:
            continue
        values = opening_advice(rules, hand, up).values
        if Move.SPLIT in values:
            sums[HandKind.PAIR, hand[0]] = dict(values)
        for move, value in values.items():
            if move is not Move.SPLIT:
                sums[_total_of(hand)][move] += chance * value
    return {row: _preferences(values) for row, values in sums.items()}


def _total_of(hand: Hand) -> tuple[HandKind, int]:
    state = state_of(hand)
    return HandKind.SOFT if state.is_soft else HandKind.HARD, state.score


def _preferences(values: dict[Move, float]) -> tuple[Move, ...]:
    last_resort = max(_ALWAYS_OFFERED, key=values.__getitem__)
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return tuple(ranked[: ranked.index(last_resort) + 1])
