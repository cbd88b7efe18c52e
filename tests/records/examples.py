"""Fresh records for a test to spoil."""

import pytest

from games.records import RecordError, verify
from tests.rules.reference import read_cases

MISSING = object()


def worked_example():
    return read_cases("rounds-classic.jsonl")[0]


def live_record():
    """A round dealt from the second shuffle vector, with all that a table adds."""
    vector = read_cases("shuffles.jsonl")[1]
    return {
        "format": 1,
        "rules": "classic",
        "table": "example",
        "round": 3,
        "settled_at": "2030-03-04T14:00:00+09:00",
        "shuffle": {key: vector[key] for key in ("commitment", "server_seed", "client_seeds")},
        "deck": vector["first_cards"][:10],
        "players": [
            {"name": "pobi", "seat": 1, "chips": 5, "bet": 5, "moves": ["stay"], "forced": [0]},
            {"name": "bot", "seat": 2, "chips": 90.5, "bet": 10, "moves": ["stay"], "bot": True},
            {"name": "jason", "seat": 7, "chips": 20, "bet": 20, "moves": ["hit", "stay"]},
        ],
    }


def casino_record(deck, moves, **player):
    players = [{"name": "pobi", "bet": 100, "moves": moves.split(), **player}]
    return {"format": 1, "rules": "casino", "deck": deck.split(), "players": players}


def changed(record, path, value):
    """The record with the value at a path like `players.0.bet` replaced, or `MISSING`."""
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
    holder = record
    for step in parents:
        holder = holder[step]
    if value is MISSING:
        del holder[last]
    else:
        holder[last] = value
    return record


def refusal_of(record):
    with pytest.raises(RecordError) as caught:
        verify(record)
    return caught.value
