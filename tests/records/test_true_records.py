import json

import pytest
from hypothesis import given

from games.records import dumps, parse_records, result_of, verify
from games.records.json_text import json_number
from tests.rules.notation import deal, refused
from tests.rules.random_rounds import played_rounds, seeded
from tests.rules.reference import read_cases

from .examples import casino_record, changed, live_record, worked_example

REFERENCE_ROUNDS = [
    pytest.param(record, id=f"{game}-{line}")
    for game in ("classic", "casino")
    for line, record in enumerate(read_cases(f"rounds-{game}.jsonl"), 1)
]


@pytest.mark.parametrize("record", REFERENCE_ROUNDS)
def test_a_reference_round_plays_to_its_known_result(record):
    assert verify({**record, "result": None}) == record["result"]
    assert verify(record) == record["result"]


@seeded
@given(played_rounds())
def test_any_played_round_survives_being_written_and_read(played):
    players = [
        {"name": box.name, "bet": json_number(box.bet), "chips": json_number(chips), "moves": moves}
        for box, chips, moves in zip(played.last.boxes, played.chips, played.moves, strict=True)
    ]
    record = {
        "format": 1,
        "rules": played.last.rules.name,
        "deck": [str(card) for card in played.deck.cards],
        "players": players,
        "result": result_of(played.last),
    }
    [parsed] = parse_records(dumps(record))
    assert verify(parsed) == record["result"]


def test_a_live_record_passes_its_proof():
    result = verify(live_record())
    assert result["dealer"] == {"cards": ["KC", "5H", "6H"], "score": 21, "profit": 35}


def test_unknown_keys_are_ignored_at_every_level():
    record = worked_example()
    for path in ("note", "players.0.note", "result.note", "result.players.1.hands.0.note"):
        changed(record, path, [{"any": "thing"}])
    assert verify(record) == worked_example()["result"]


def test_a_record_parsed_with_floats_is_still_compared_exactly():
    record = casino_record("AS 9H KS 9D", "", bet=5.0)
    record["result"] = json.loads(dumps(verify(record)))
    assert dumps(verify(record)["dealer"]["profit"]) == "-7.5"


def test_an_unsettled_round_has_no_result():
    with refused("round-unfinished"):
        result_of(deal("10 9", dealer="10 7"))
