"""Best play through the real rules and shuffle, as a check on the calculation."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from ..rules import Round, RuleSet, Shuffle
from .advice import advise
from .dealer import Finish
from .terms import UNIT_BET, profit_of


def simulate(rules: RuleSet, rounds: int, seed: bytes) -> Iterator[Round]:
    """The settled rounds of a lone player who bets one chip and always takes the advice."""
    for number in range(rounds):
        deck = rules.shuffled_deck(Shuffle(seed, (str(number),)))
        round = Round.deal(rules, deck, [UNIT_BET])
        while round.waiting_for:
            round = round.play(0, advise(round, 0).best)
        yield round


@dataclass(frozen=True, slots=True)
class Tally:
    """How often each profit and each dealer's finish came up in simulated rounds."""

    profits: Counter[float] = field(default_factory=Counter)
    finishes: Counter[Finish] = field(default_factory=Counter)

    def add(self, round: Round) -> None:
        self.profits[profit_of(round)] += 1
        self.finishes[Finish.of(round.dealer_shows)] += 1

    @property
    def rounds(self) -> int:
        return self.profits.total()

    @property
    def house_edge(self) -> float:
        return sum(-profit * times for profit, times in self.profits.items()) / self.rounds

    def interval(self, confidence: float) -> tuple[float, float] | None:
        """The normal interval around the edge. One round has no spread to judge it by."""
        if self.rounds < 2:
            return None
        edge = self.house_edge
        squares = sum((profit + edge) ** 2 * times for profit, times in self.profits.items())
        standard_error = sqrt(squares / (self.rounds - 1) / self.rounds)
        margin = NormalDist().inv_cdf((1 + confidence) / 2) * standard_error
        return edge - margin, edge + margin

    @property
    def dealer_finishes(self) -> dict[Finish, float]:
        return {finish: self.finishes[finish] / self.rounds for finish in Finish}
