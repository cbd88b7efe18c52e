from decimal import Decimal
from fractions import Fraction

import pytest

from games.rules import Bet, Chips, parse_bet

from .notation import refused


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("1", 1),
        ("10,000", 10_000),
        (" 500 ", 500),
        ("５００", 500),
        ("１，０００", 1000),
        ("007", 7),
        ("1,000,000,000", 1_000_000_000),
    ],
)
def test_a_bet_is_read_as_typed(typed, amount):
    assert parse_bet(typed) == Chips.of(amount)


REFUSED = {
    "bet-empty": ["", " "],
    "bet-not-whole": ["abc", "10.5", "1,5", "1e3", "NaN", "1_000", "1 000", "0,500", "²", "+5"],
    "bet-not-positive": ["0", "000", "-1", "－１"],
    "bet-too-large": ["1,000,000,001", "9" * 5000],
}


@pytest.mark.parametrize(
    ("violation", "typed"),
    [(violation, typed) for violation, examples in REFUSED.items() for typed in examples],
    ids=lambda text: text[:20],
)
def test_a_bad_bet_is_refused_with_its_cause(violation, typed):
    with refused(violation):
        parse_bet(typed)


@pytest.mark.parametrize(
    ("amount", "violation"),
    [("0", "bet-not-positive"), ("2.5", "bet-not-whole"), ("1000000001", "bet-too-large")],
)
def test_a_bet_made_in_code_meets_the_same_limits(amount, violation):
    with refused(violation):
        Bet("pobi", Chips.of(Decimal(amount)))


@pytest.mark.parametrize(
    ("halves", "plain"), [(0, "0"), (20_000, "10000"), (-15, "-7.5"), (-1, "-0.5")]
)
def test_chips_are_written_plainly(halves, plain):
    assert str(Chips(halves)) == plain


def test_chips_are_never_rounded():
    with pytest.raises(ValueError, match="finer than half a chip"):
        Chips.of(Decimal("0.25"))
    with pytest.raises(ValueError, match="finer than half a chip"):
        Chips(halves=1) * Fraction(1, 2)
