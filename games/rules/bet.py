import re
from dataclasses import dataclass

from .chips import Chips
from .errors import RuleError, Violation

MAX_BET = Chips.of(1_000_000_000)

# Not NFKC, which would also read "²" and "①" as digits.
_FROM_FULL_WIDTH = str.maketrans("０１２３４５６７８９，－", "0123456789,-")
_WHOLE_NUMBER = re.compile(r"(?P<minus>-?)(?P<digits>[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)")


@dataclass(frozen=True, slots=True)
class Bet:
    """What a player puts up to be dealt in."""

    name: str
    amount: Chips

    def __post_init__(self) -> None:
        _check_amount(self.amount)


def parse_bet(text: str) -> Chips:
    """Read an amount as people type it: `10,000`, ` 500 `, full-width digits."""
    typed = text.strip()
    if not typed:
        raise RuleError(Violation.BET_EMPTY)
    number = _WHOLE_NUMBER.fullmatch(typed.translate(_FROM_FULL_WIDTH))
    if not number:
        raise RuleError(Violation.BET_NOT_WHOLE, typed)
    digits = number["digits"].replace(",", "").lstrip("0")
    if number["minus"] or not digits:
        raise RuleError(Violation.BET_NOT_POSITIVE, typed)
    # Judged by length first, because int() refuses thousands of digits.
    if len(digits) > len(str(MAX_BET)):
        raise RuleError(Violation.BET_TOO_LARGE, typed)
    amount = Chips.of(int(digits))
    _check_amount(amount)
    return amount


def _check_amount(amount: Chips) -> None:
    if amount.halves <= 0:
        raise RuleError(Violation.BET_NOT_POSITIVE, str(amount))
    if amount.halves % 2:
        raise RuleError(Violation.BET_NOT_WHOLE, str(amount))
    if amount > MAX_BET:
        raise RuleError(Violation.BET_TOO_LARGE, str(amount))
