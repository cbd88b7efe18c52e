from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from games.rules import Chips

from .errors import Check, RecordError

_QUOTE_LENGTH = 70
# What a 64-bit count of half chips can hold. It also keeps `1e999999999` from being expanded.
_LARGEST_NUMBER = 2**62


@dataclass(frozen=True, slots=True)
class Field:
    """A JSON value that knows where in the record it stands, so that a refusal can point to it."""

    value: object
    path: str = ""

    def __getitem__(self, key: str) -> Field:
        if key not in self._members():
            raise RecordError(Check.FORMAT, f"{self._path_to(key)} is missing")
        return Field(self._members()[key], self._path_to(key))

    def optional(self, key: str) -> Field | None:
        return None if self._members().get(key) is None else self[key]

    def elements(self) -> list[Field]:
        if not isinstance(self.value, list | tuple):
            raise self.must_be("a list")
        return [Field(item, f"{self.path}[{index}]") for index, item in enumerate(self.value)]

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.must_be("a string")
        return self.value

    def one_of(self, choices: Collection[str]) -> str:
        if not isinstance(self.value, str) or self.value not in choices:
            raise self.must_be(f"one of {', '.join(choices)}")
        return self.value

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.must_be("true or false")
        return self.value

    def number(self) -> Decimal:
        # Python's booleans are integers, but JSON's are not.
        if isinstance(self.value, bool) or not isinstance(self.value, int | float | Decimal):
            raise self.must_be("a number")
        number = Decimal(self.value)
        if not number.is_finite() or number.copy_abs() > _LARGEST_NUMBER:
            raise RecordError(Check.FORMAT, f"{self.path} is out of range")
        return number

    def whole_number(self, least: int, most: int | None = None) -> int:
        number = self.number()
        if number != int(number) or number < least or (most is not None and number > most):
            bounds = f"from {least} up" if most is None else f"from {least} to {most:,}"
            raise self.must_be(f"a whole number {bounds}")
        return int(number)

    def chips(self) -> Chips:
        number = self.number()
        chips = Chips(int(number * 2))
        if chips.amount != number or number < 0:
            raise self.must_be("0 or more, in whole or half chips")
        return chips

    def must_be(self, expected: str, check: Check = Check.FORMAT) -> RecordError:
        return RecordError(check, f"{self.path or 'a record'} must be {expected}, not {self}")

    def __str__(self) -> str:
        return quote(self.value)

    def _members(self) -> dict[str, object]:
        if not isinstance(self.value, dict):
            raise self.must_be("an object")
        return self.value

    def _path_to(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key


def quote(value: object) -> str:
    """A value from a record, short and safe to print in a terminal."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    is_plain = value is None or isinstance(value, str | bool)
    text = json.dumps(value, ensure_ascii=False) if is_plain else str(value)
    shown = "".join(
        char if char.isprintable() else json.dumps(char)[1:-1] for char in text[:_QUOTE_LENGTH]
    )
    return shown + "..." if len(text) > _QUOTE_LENGTH else shown
