"""Distances and ratings as exact numbers.

In floating point 153 km at 10.2 km a litre comes to a hair over 15 litres, and rounding up
would then pump a litre too many.
"""

from decimal import Decimal
from fractions import Fraction

Measure = int | float | Decimal | Fraction


def exact_measure(value: Measure, meaning: str) -> Fraction:
    """The value as it was written: 0.1 is one tenth, not the nearest binary fraction."""
    complaint = f"{meaning} must be a number above 0, not {value!r}."
    try:
        exact = Fraction(str(value))
    except (ValueError, ZeroDivisionError):
        raise ValueError(complaint) from None
    if exact <= 0:
        raise ValueError(complaint)
    return exact
