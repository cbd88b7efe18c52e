"""Where everything in the chart of profits goes.

Positions are percentages of the plot, so it can take any width while its text keeps its size.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.models import Table
from games.rules import Chips

from .profits import profits_after, sampled_rounds
from .standings import Standing

# As many as history.css has dash patterns for: a full table, and one more picked by the reader.
NAMED_LINES = 8
MAX_LINES = 30

_TICKS = 4
_LABEL_HEIGHT = 8.0


class Tick(NamedTuple):
    value: int
    at: float


@dataclass(frozen=True, slots=True)
class Line:
    player: Standing
    pattern: int
    points: str
    end: float
    label_at: float


@dataclass(frozen=True, slots=True)
class Chart:
    named: list[Line]
    faint: list[str]  # The points of other players' lines.
    left_out: int
    is_sampled: bool
    profit_ticks: list[Tick]
    round_ticks: list[Tick]


def chart_of(table: Table, standings: list[Standing], total: int, picked: int | None) -> Chart:
    """The picked player comes first, then those seated, then the biggest winners and losers."""
    players = sorted(
        standings, key=lambda row: (row.id != picked, not row.seated, -abs(row.score.profit.halves))
    )[:MAX_LINES]
    numbers = sampled_rounds(total)
    profits = profits_after(table, numbers, [player.id for player in players])
    paths = [_path(numbers, each) for each in profits]
    levels = _levels([profit for path in paths for _, profit in path])

    def height(profit: float) -> float:
        return 100 * (levels[-1] - profit) / (levels[-1] - levels[0])

    def points(path: list[tuple[int, float]]) -> str:
        return " ".join(f"{100 * number / total:.1f},{height(won):.1f}" for number, won in path)

    named = sorted(zip(players[:NAMED_LINES], paths, strict=False), key=lambda pair: pair[0].place)
    ends = [height(path[-1][1]) for _, path in named]
    labels = _spread(ends)
    # A pattern goes by who came first, so that it stays with its player as the places change.
    arrivals = sorted(player.id for player, _ in named)
    round_step = _round_number(total / _TICKS)
    return Chart(
        named=[
            Line(player, arrivals.index(player.id), points(path), end, label_at)
            for (player, path), end, label_at in zip(named, ends, labels, strict=True)
        ],
        faint=[points(path) for path in paths[NAMED_LINES:]],
        left_out=len(standings) - len(players),
        is_sampled=len(numbers) < total,
        profit_ticks=[Tick(level, height(level)) for level in levels],
        round_ticks=[Tick(n, 100 * n / total) for n in range(0, total + 1, round_step)],
    )


def _path(numbers: Sequence[int], profits: Sequence[Chips | None]) -> list[tuple[int, float]]:
    """A line starts from zero, at the last sample before its player's first round."""
    samples = list(zip(numbers, profits, strict=True))
    start = max((number for number, profit in samples if profit is None), default=0)
    return [(start, 0.0), *((n, profit.halves / 2) for n, profit in samples if profit is not None)]


def _levels(profits: Sequence[float]) -> range:
    """Round figures that take in every profit."""
    low, high = min(profits), max(profits)
    if low == high:
        return range(-1, 2)
    step = _round_number((high - low) / _TICKS)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def _round_number(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is at least this."""
    power: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)


def _spread(heights: Sequence[float]) -> list[float]:
    """Move labels, given from the top down, just far enough apart and keep them in the plot."""
    spread = list(heights)
    for index in range(1, len(spread)):
        spread[index] = max(spread[index], spread[index - 1] + _LABEL_HEIGHT)
    last = len(spread) - 1
    return [min(at, 100 - (last - index) * _LABEL_HEIGHT) for index, at in enumerate(spread)]
