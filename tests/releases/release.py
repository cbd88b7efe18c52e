"""A database as some release wrote it, and what every later one must make of it."""

import json
import sqlite3
import tomllib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tests.support.server import PROJECT

STORED = Path(__file__).with_name("stored")

# The clocks, the seats and the tidying read these tables' times. History keeps its own.
_AGEING = ("games_table", "games_seat")
_TIME_COLUMNS = "SELECT name FROM pragma_table_info(?) WHERE type = 'datetime'"


class Release:
    def __init__(self, folder):
        self.version = folder.name
        self.dump_file = folder / "site.sql"
        self.expected_file = folder / "expected.json"

    @property
    def expected(self):
        return json.loads(self.expected_file.read_text(encoding="utf-8"))

    def restore(self, server, *, stopped_for):
        """Gives a stopped server this database, as if the release had been stopped that long ago.

        The times move before any migration, so the columns are always the ones that were stored.
        """
        for file in server.data_dir.glob("site.sqlite3*"):
            file.unlink()
        written_at = datetime.fromisoformat(self.expected["written_at"])
        shift = f"{(datetime.now(UTC) - stopped_for - written_at).total_seconds():.0f} seconds"
        with closing(sqlite3.connect(server.data_dir / "site.sqlite3")) as database, database:
            database.executescript(self.dump_file.read_text(encoding="utf-8"))
            for table in _AGEING:
                for (column,) in database.execute(_TIME_COLUMNS, [table]).fetchall():
                    update = f"UPDATE {table} SET {column} = datetime({column}, ?)"
                    database.execute(update, [shift])


def all_releases():
    return [Release(folder) for folder in sorted(STORED.iterdir()) if folder.is_dir()]


def this_version():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["version"]
