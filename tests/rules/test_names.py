import unicodedata

import pytest

from games.rules import parse_names

from .notation import refused


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("pobi", ("pobi",)),
        (" pobi , jason ", ("pobi", "jason")),
        ("포비，\u3000제이슨", ("포비", "제이슨")),
        ("Mary Ann,<b>,100%", ("Mary Ann", "<b>", "100%")),
        ("a,b,c,d,e,f,g", tuple("abcdefg")),
        ("x" * 20, ("x" * 20,)),
        (unicodedata.normalize("NFD", "한" * 20), ("한" * 20,)),
        ("👩\u200d💻", ("👩\u200d💻",)),
        ("¯", ("¯",)),
        ("Dealer 2", ("Dealer 2",)),
    ],
)
def test_names_are_split_at_commas_and_trimmed(typed, names):
    assert parse_names(typed) == names


REFUSED = {
    "no-name": ["", "  "],
    "empty-name": ["a,,b", "a,", ",", "a, ,b"],
    "name-twice": [
        "pobi,pobi",
        "pobi,POBI",
        "pobi,ｐｏｂｉ",
        "straße,STRASSE",
        "a b,a  b",
        "pobi,po\u200bbi",
        "pobi,pobi\u180b",
        "pobi,pobi\U000e0100",
    ],
    "name-reserved": [
        "딜러",
        unicodedata.normalize("NFD", "딜러"),
        "pobi, Dealer",
        "dEALER",
        "Ｄｅａｌｅｒ",
        "Dealer\u3164",
        "Dealer\U000e0100",
    ],
    "name-too-long": ["x" * 21],
    "name-invisible": ["\u200b", "\u3164", "\u2800", "\u0301", "\u200b \u200b", "\U000e0000"],
    "name-has-control": ["a\nb", "a\tb", "a\x00", "\x1b[2J", "\u202eibop", "a\u2066b", "a\ud800"],
    "too-many-players": ["a,b,c,d,e,f,g,h"],
}


@pytest.mark.parametrize(
    ("violation", "typed"),
    [(violation, typed) for violation, examples in REFUSED.items() for typed in examples],
    ids=ascii,
)
def test_a_bad_name_is_refused_with_its_cause(violation, typed):
    with refused(violation):
        parse_names(typed)
