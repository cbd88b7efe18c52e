from decimal import Decimal

import pytest

from games.records import RecordError, dumps, parse_records
from games.records.json_text import decode, json_number
from games.rules import Chips


@pytest.mark.parametrize(
    ("halves", "text"),
    [(0, "0"), (20_000, "10000"), (-15, "-7.5"), (-1, "-0.5"), (2**60 + 1, f"{2**59}.5")],
)
def test_money_is_written_exactly(halves, text):
    assert dumps(json_number(Chips(halves))) == text


def test_everything_else_is_written_as_ordinary_json_on_one_line():
    value = {"name": '포"비\n', "rest": (True, None, [], {})}
    assert dumps(value) == r'{"name": "포\"비\n", "rest": [true, null, [], {}]}'
    assert dumps(["포"], ascii_only=True) == r'["\ud3ec"]'


def test_fractions_are_read_exactly():
    assert list(parse_records("0.1")) == [Decimal("0.1")]


def test_records_may_be_one_a_line_or_pretty_printed_with_blank_lines_between():
    text = '{"a": 1}\r\n\r\n{\n  "a": 2\n}\n\ufeff{"a": 3}\n\n'
    assert list(parse_records(text)) == [{"a": 1}, {"a": 2}, {"a": 3}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{}\n{"a": }', "not JSON at line 2, column 7"),
        ('{"a": NaN}', "NaN is not a JSON number"),
        ('{"a": 1, "b": 2, "b": 3}', 'the key "b" appears twice'),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 5000, "too large to read"),
        ("1e" + "9" * 30, "too large to read"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_json_is_refused_with_its_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        list(parse_records(text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_have_a_byte_order_mark(encoding):
    assert decode('"포비"'.encode(encoding)) == '"포비"'


def test_a_file_in_another_encoding_is_refused_at_its_line():
    with pytest.raises(RecordError, match="line 2 is not UTF-8 text"):
        decode('{}\n"포비"'.encode("cp949"))
