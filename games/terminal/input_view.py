from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.utils.translation import gettext as _

from games.refusals import explain_rule_error
from games.rules import Bet, RuleError, parse_bet, parse_names

from .console import Console, UnreadableLine

_Answer = TypeVar("_Answer")


class _NotYesOrNo(Exception):
    pass


@dataclass(frozen=True, slots=True)
class InputView:
    """The game's questions. Each is asked until it gets a good answer."""

    console: Console

    @property
    def player_names(self) -> tuple[str, ...]:
        return self._ask(_("Who is playing? Separate the names with commas."), parse_names)

    def ask_bet(self, name: str) -> Bet:
        return Bet(name, self._ask(_("How much does %(name)s bet?") % {"name": name}, parse_bet))

    def ask_add_card(self, name: str) -> bool:
        return self._ask(_("Another card for %(name)s? (y/n)") % {"name": name}, _parse_yes_or_no)

    def _ask(self, question: str, parse: Callable[[str], _Answer]) -> _Answer:
        while True:
            self.console.write_line(question)
            try:
                return parse(self.console.read_line())
            except RuleError as error:
                reason = explain_rule_error(error)
            except _NotYesOrNo:
                reason = _("Type y to take a card, or n to stay.")
            except UnreadableLine:
                reason = _("That line is not text in this terminal’s encoding.")
            self.console.write_line(f"[ERROR] {reason}")


def _parse_yes_or_no(answer: str) -> bool:
    if answer.lower() not in ("y", "n"):
        raise _NotYesOrNo
    return answer.lower() == "y"
