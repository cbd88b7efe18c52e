import io
from dataclasses import dataclass

import pytest
from django.core.management import CommandError, call_command


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str


@pytest.fixture
def manage(monkeypatch):
    """Run a command on a terminal with some encoding. Touching the database fails the test."""

    def run(*args, typed="", encoding="utf-8"):
        if isinstance(typed, str):
            typed = typed.encode(encoding)
        keys = io.BytesIO(typed) if isinstance(typed, bytes) else typed
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(keys, encoding))
        screen, errors = io.TextIOWrapper(io.BytesIO(), encoding), io.StringIO()
        status = 0
        try:
            call_command(*args, stdout=screen, stderr=errors)
        except CommandError as error:
            status = error.returncode
            errors.write(str(error))
        screen.seek(0)
        return Run(status, screen.read(), errors.getvalue())

    return run


@pytest.fixture
def ctrl_c():
    class Interrupted(io.BytesIO):
        def read(self, size=-1):
            raise KeyboardInterrupt

        read1 = read

    return Interrupted()
