from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.odds import UP_CARDS
from games.odds.table import calculate, stale_answers, write_table
from games.rules import RULE_SETS, RuleSet
from games.terminal import ending_politely


class Command(BaseCommand):
    help = "Calculate the tables in games/odds/tables/ again, after a change to the rules."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rules", choices=RULE_SETS, help="only this rule set")
        parser.add_argument(
            "--check", action="store_true", help="write nothing, and exit 1 if a table is wrong"
        )

    def handle(self, *args: Any, rules: str | None, check: bool, **options: Any) -> None:
        with ending_politely():
            for name in [rules] if rules else RULE_SETS:
                try:
                    self._rebuild(RULE_SETS[name], check)
                except OSError as error:
                    raise CommandError(f"Cannot use {error.filename}: {error.strerror}.") from None

    def _rebuild(self, rules: RuleSet, only_check: bool) -> None:
        up_cards = tqdm(UP_CARDS, desc=rules.name, unit="up card", leave=False, disable=None)
        columns = {up: calculate(rules, up) for up in up_cards}
        if not only_check:
            self.stdout.write(f"Wrote {write_table(rules, columns)}.")
        elif stale := sum(len(stale_answers(rules, up, columns[up])) for up in columns):
            raise CommandError(
                f"The {rules.name} table has {stale:,} wrong or missing values. "
                "Run `manage.py rebuild_odds`."
            )
        else:
            values = sum(map(len, columns.values()))
            self.stdout.write(f"All {values:,} values of the {rules.name} table are right.")
