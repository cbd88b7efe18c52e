import pytest

pytest.register_assert_rewrite("tests.games.invariants", "tests.games.watched_table")
