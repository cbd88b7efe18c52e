"""Each decision of a round, weighed by the odds that its player could have known."""

from collections.abc import Iterator
from typing import NamedTuple

from games.deal import Deal
from games.odds import advise
from games.rules import Move

# The odds are kept in billionths of the bet, so moves closer than this are equally good.
_TIE = 2e-9


class Verdict(NamedTuple):
    player: int
    move: Move
    best: Move | None = None  # A forced move is not weighed.
    cost: float = 0.0  # In expected chips, against the best move.

    @property
    def forced(self) -> bool:
        return self.best is None

    @property
    def is_best(self) -> bool:
        return self.best is self.move


def review(deal: Deal) -> Iterator[Verdict]:
    """In the order of play. A move that the player could not pay for is never the best."""
    for (player, move, forced), state in zip(deal.decisions, deal.earlier, strict=True):
        if forced:
            yield Verdict(player, move)
            continue
        entry = deal.entries[player]
        advice = advise(state, player, entry.chips - state.boxes[player].staked)
        values = advice.values
        lost = values[advice.best] - values[move]
        if lost < _TIE:
            yield Verdict(player, move, best=move)
        else:
            yield Verdict(player, move, advice.best, lost * entry.bet.whole)
