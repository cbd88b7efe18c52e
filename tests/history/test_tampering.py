"""`replay` on the record that a table really serves, honest and then falsified."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.rules import commit_to
from tests.history.evenings import play_rounds

OTHER_SEED = bytes(32)


@pytest.fixture
def record(table, client):
    played = table("pobi, jason", rules="casino")
    played.do("pobi", "add_bot")
    play_rounds(played.code, 1)
    response = client.get(f"/t/{played.code}/rounds/1.json")
    assert response["Content-Type"] == "application/json; charset=utf-8"
    return json.loads(response.content)


@pytest.fixture
def replay(tmp_path):
    def run(record):
        file, output = tmp_path / "round.json", io.StringIO()
        file.write_text(json.dumps(record))
        call_command("replay", str(file), stdout=output)
        return json.loads(output.getvalue())

    return run


def another_seed(record):
    record["shuffle"]["server_seed"] = OTHER_SEED.hex()


def another_commitment(record):
    record["shuffle"]["commitment"] = commit_to(OTHER_SEED)


def another_seed_with_its_own_commitment(record):
    another_seed(record)
    another_commitment(record)


def another_client_seed(record):
    record["shuffle"]["client_seeds"][1] += "x"


def a_seed_for_the_bot(record):
    record["shuffle"]["client_seeds"][2] = "x"


def another_card_in_the_deck(record):
    record["deck"][0] = "AS" if record["deck"][0] != "AS" else "AH"


def another_card_in_a_hand(record):
    cards = record["result"]["dealer"]["cards"]
    cards[1] = "AS" if cards[1] != "AS" else "AH"


def a_balanced_but_wrong_payout(record):
    record["result"]["players"][0]["profit"] -= 1
    record["result"]["dealer"]["profit"] += 1


def test_an_honest_record_replays_to_its_own_result(record, replay):
    assert replay(record) == record["result"]


@pytest.mark.parametrize(
    ("tamper", "check"),
    [
        (another_seed, "commitment"),
        (another_commitment, "commitment"),
        (another_seed_with_its_own_commitment, "deck order"),
        (another_client_seed, "deck order"),
        (a_seed_for_the_bot, "deck order"),
        (another_card_in_the_deck, "deck order"),
        (another_card_in_a_hand, "result"),
        (a_balanced_but_wrong_payout, "result"),
    ],
)
def test_replay_names_the_check_that_tampering_fails(record, replay, tamper, check):
    tamper(record)
    with pytest.raises(CommandError, match=f"the {check} check failed"):
        replay(record)
