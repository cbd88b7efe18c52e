from abc import ABC, abstractmethod
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.translation import gettext as _

from fleet.periods import parse_day


class DayCommand(BaseCommand, ABC):
    """A command about one day. A refusal ends it with exit 1 and a sentence, not a traceback."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--date", help="the day, like 2030-03-04 (default: today)")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            day = timezone.localdate() if options["date"] is None else parse_day(options["date"])
            require_fleet_tables()
            self.handle_day(day)
        except ValidationError as refusal:
            raise CommandError(" ".join(refusal.messages)) from None

    @abstractmethod
    def handle_day(self, day: date) -> None: ...


def require_fleet_tables() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes("fleet")):
        raise CommandError(_("The database is not up to date. Run “manage.py migrate” first."))
