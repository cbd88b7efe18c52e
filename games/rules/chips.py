from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction


@dataclass(frozen=True, slots=True, order=True)
class Chips:
    """An exact amount of play money. Bets are whole, so no payout is finer than half a chip."""

    halves: int = 0

    @classmethod
    def of(cls, amount: int | Fraction | Decimal) -> Chips:
        halves = Fraction(amount) * 2
        if halves.denominator != 1:
            raise ValueError(f"{amount} is finer than half a chip")
        return cls(halves.numerator)

    @classmethod
    def total(cls, amounts: Iterable[Chips]) -> Chips:
        return cls(sum(amount.halves for amount in amounts))

    @property
    def amount(self) -> Decimal:
        return Decimal(self.halves) / 2

    @property
    def whole(self) -> int:
        """The whole chips in it, which is as much of it as can be bet."""
        return self.halves // 2

    def __add__(self, other: Chips) -> Chips:
        return Chips(self.halves + other.halves)

    def __sub__(self, other: Chips) -> Chips:
        return Chips(self.halves - other.halves)

    def __neg__(self) -> Chips:
        return Chips(-self.halves)

    def __mul__(self, rate: int | Fraction) -> Chips:
        halves, rest = divmod(self.halves * rate.numerator, rate.denominator)
        if rest:
            raise ValueError(f"{self} times {rate} is finer than half a chip")
        return Chips(halves)

    def __bool__(self) -> bool:
        return self.halves != 0

    def __str__(self) -> str:
        return str(self.amount)

    def __format__(self, spec: str) -> str:
        return format(self.amount, spec)
