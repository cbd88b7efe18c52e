import subprocess
import sys

from tests.support.server import PROJECT
from tests.support.services import postgresql_programs

# Slow, and they make no query that the others do not. `pytest --postgresql` runs them too.
LEFT_OUT = "not test_state_machine and not forty_neighbours"


def test_the_database_tests_pass_on_postgresql_too():
    """In a pytest of its own, because Django chooses its database once."""
    postgresql_programs()
    command = [sys.executable, "-m", "pytest", "--postgresql", "-q", "-k", LEFT_OUT]
    result = subprocess.run(
        [*command, "--tb=short", "-p", "no:cacheprovider"],
        cwd=PROJECT,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr
