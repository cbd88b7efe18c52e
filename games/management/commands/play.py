import io
import secrets
import sys
from typing import Any, TextIO, cast

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from games.refusals import explain_rule_error
from games.rules import CLASSIC, SEED_BYTES, Deck, RuleError, Shuffle
from games.terminal import Console, EndOfInput, InputView, OutputView, ending_politely, play_round

_SMALLEST_DEAL = 4  # Two cards for one player, two for the dealer.


class Command(BaseCommand):
    help = "Play one round of classic blackjack in the terminal."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--deck", help='deal these cards in order instead of shuffling: "2H 7C 3D ..."'
        )
        parser.add_argument("--lang", choices=["ko", "en"], default="ko", help="default: ko")

    def handle(self, *args: Any, deck: str | None, lang: str, **options: Any) -> None:
        # Python has no standard input at all when the shell has closed it.
        console = Console(sys.stdin or io.StringIO(), cast(TextIO, self.stdout))
        with translation.override(self._language_for(console, lang)), ending_politely():
            try:
                cards = _shuffled_deck() if deck is None else _stacked_deck(deck)
                play_round(cards, InputView(console), OutputView(console))
            except RuleError as error:
                raise CommandError(console.fit(explain_rule_error(error))) from None
            except EndOfInput:
                raise CommandError(_("The input ended before the round did.")) from None

    def _language_for(self, console: Console, wanted: str) -> str:
        if wanted == "ko" and not console.can_show("한글"):
            self.stderr.write(
                "This terminal's encoding cannot show Korean, so the game is in English. "
                "For Korean, set PYTHONIOENCODING=utf-8."
            )
            return "en"
        return wanted


def _shuffled_deck() -> Deck:
    return CLASSIC.shuffled_deck(Shuffle(secrets.token_bytes(SEED_BYTES)))


def _stacked_deck(codes: str) -> Deck:
    deck = Deck.parse(codes)
    if surplus := CLASSIC.surplus_cards(deck):
        raise CommandError(_("--deck has %(card)s more than once.") % {"card": surplus[0]})
    if len(deck) < _SMALLEST_DEAL:
        raise CommandError(_("--deck needs at least %(count)d cards.") % {"count": _SMALLEST_DEAL})
    return deck
