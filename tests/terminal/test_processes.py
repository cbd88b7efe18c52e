"""The commands as real processes, on a machine whose database was never migrated."""

import os
import subprocess
import sys

import pytest
from django.conf import settings

from games.records import dumps
from tests.records.examples import worked_example


@pytest.fixture
def start(tmp_path):
    def start_process(*args):
        return subprocess.Popen(
            [sys.executable, settings.BASE_DIR / "manage.py", *args],
            env={**os.environ, "BLACKJACK_DATA_DIR": str(tmp_path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start_process


def test_play_asks_before_it_waits_and_leaves_without_a_traceback(start):
    with start("play", "--lang", "en") as game:
        assert game.stdout.readline().startswith("Who is playing?")
        _, errors = game.communicate("pobi\n")
    assert (game.returncode, errors) == (1, "CommandError: The input ended before the round did.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently.")
def test_replay_says_one_sentence_when_its_reader_has_gone(start):
    with start("replay", "-") as replay:
        replay.stdout.close()
        replay.stdin.write(dumps(worked_example()))
        replay.stdin.close()
        errors = replay.stderr.read()
    assert errors == "CommandError: The output was closed before the end.\n"
    assert replay.returncode == 1
