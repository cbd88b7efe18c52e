from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from .box import Box
from .chips import Chips
from .hand import BEST_SCORE, Blackjack, Bust
from .play import Play, Terms
from .player import Dealer, Player


class Outcome(StrEnum):
    """How a hand ended, for its player."""

    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    SURRENDER = "surrender"

    @property
    def rate(self) -> Fraction:
        """The profit on each chip staked."""
        return _RATES[self]

    @property
    def for_dealer(self) -> "Outcome":
        if self is Outcome.PUSH:
            return self
        return Outcome.LOSE if self.rate > 0 else Outcome.WIN


_RATES = {
    Outcome.BLACKJACK: Fraction(3, 2),
    Outcome.WIN: Fraction(1),
    Outcome.PUSH: Fraction(0),
    Outcome.LOSE: Fraction(-1),
    Outcome.SURRENDER: Fraction(-1, 2),
}
_INSURANCE_ODDS = 2


@dataclass(frozen=True, slots=True)
class Judgement:
    """Who won a finished round, and how much."""

    dealer: Dealer
    boxes: tuple[Box, ...]

    def find_winner(self, player: Player) -> Player | None:
        """The player or the dealer; nobody for a push."""
        if isinstance(player.hand, Bust):
            return self.dealer
        lead = _strength(player) - _strength(self.dealer)
        if lead == 0:
            return None
        return player if lead > 0 else self.dealer

    def judge_result(self, play: Play) -> Outcome:
        if play.stake.terms is Terms.SURRENDERED:
            return Outcome.SURRENDER
        winner = self.find_winner(play.player)
        if winner is None:
            return Outcome.PUSH
        if winner is self.dealer:
            return Outcome.LOSE
        return Outcome.BLACKJACK if isinstance(play.hand, Blackjack) else Outcome.WIN

    def profit_on(self, play: Play) -> Chips:
        return play.stake.amount * self.judge_result(play).rate

    def insurance_profit_of(self, box: Box) -> Chips:
        dealer_has_blackjack = isinstance(self.dealer.hand, Blackjack)
        return box.premium * _INSURANCE_ODDS if dealer_has_blackjack else -box.premium

    def profit_of(self, box: Box) -> Chips:
        return Chips.total(map(self.profit_on, box.plays)) + self.insurance_profit_of(box)

    @property
    def dealer_profit(self) -> Chips:
        return -Chips.total(map(self.profit_of, self.boxes))

    @property
    def dealer_record(self) -> Counter[Outcome]:
        """The dealer's wins, pushes and losses, hand by hand."""
        return Counter(
            self.judge_result(play).for_dealer for box in self.boxes for play in box.plays
        )


def _strength(player: Player) -> int:
    if isinstance(player.hand, Bust):
        return 0
    return BEST_SCORE + 1 if isinstance(player.hand, Blackjack) else player.calculate_score()
