from datetime import date

from django.core.management.base import CommandParser

from fleet.management.day_command import DayCommand
from fleet.periods import Period
from fleet.report import report_for


class Command(DayCommand):
    help = "Print a day's fuel report, one line a trip."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", choices=["text"], default="text", help="default: text")

    def handle_day(self, day: date) -> None:
        self.stdout.write(report_for(Period.of_day(day)).text, ending="")
