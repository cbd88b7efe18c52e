import codecs
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.records import RecordError, dumps, parse_records, verify
from games.records.json_text import decode
from games.terminal import ending_politely


class Command(BaseCommand):
    help = "Check round records by playing them again, and print each one's result as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="one JSON object or JSON Lines; - is standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        source = "standard input" if file == "-" else file
        with ending_politely():
            try:
                text = decode(_read_standard_input() if file == "-" else Path(file).read_bytes())
            except OSError as error:
                raise CommandError(f"Cannot read {source}: {error.strerror}.") from None
            except RecordError as error:
                raise CommandError(f"Cannot read {source}: {error.cause}.") from None
            if not self._print_results(text, source):
                raise CommandError(f"There is no record in {source}.")

    def _print_results(self, text: str, source: str) -> int:
        """Print results up to the first bad record, and count them."""
        # JSON is UTF-8. Escapes keep it so on a terminal that writes anything else.
        ascii_only = codecs.lookup(self.stdout.encoding or "utf-8").name != "utf-8"
        passed = 0
        try:
            for record in parse_records(text):
                self.stdout.write(dumps(verify(record), ascii_only=ascii_only))
                self.stdout.flush()  # So that a refusal comes after the results before it.
                passed += 1
        except RecordError as error:
            raise CommandError(f"Record {passed + 1} of {source}: {error}.") from None
        return passed


def _read_standard_input() -> bytes:
    # Python has no standard input at all when the shell has closed it.
    return sys.stdin.buffer.read() if sys.stdin else b""
