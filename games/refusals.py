"""Why an action was refused: a stable code for programs, and its words for people."""

from django.utils.translation import gettext_lazy as _

from games.rules import MAX_BET, MAX_NAME_LENGTH, MAX_PLAYERS, RuleError, Violation

_QUOTE_LENGTH = 30

_RULE_WORDS = {
    Violation.NO_NAME: _("Enter a name."),
    Violation.EMPTY_NAME: _("One of the names is empty. Remove the extra comma."),
    Violation.NAME_TOO_LONG: _("“%(subject)s” is longer than %(name_length)d characters."),
    Violation.NAME_INVISIBLE: _("A name needs at least one visible character."),
    Violation.NAME_HAS_CONTROL: _("A name cannot hold control or text-direction characters."),
    Violation.NAME_RESERVED: _("“%(subject)s” is the dealer’s name. Choose another."),
    Violation.NAME_TWICE: _("“%(subject)s” appears twice. Each player needs their own name."),
    Violation.TOO_MANY_PLAYERS: _("A table seats up to %(players)d players."),
    Violation.BET_EMPTY: _("Enter an amount."),
    Violation.BET_NOT_WHOLE: _("“%(subject)s” is not a whole number, like 500 or 10,000."),
    Violation.BET_NOT_POSITIVE: _("The amount must be more than 0."),
    Violation.BET_TOO_LARGE: _("The amount can be at most %(largest_bet)s."),
    Violation.BAD_CLIENT_SEED: _("A client seed has up to 64 of A-Z, a-z, 0-9, _ and -."),
    Violation.UNKNOWN_CARD: _("“%(subject)s” is not a card. Cards are written like AS or 10H."),
    Violation.DECK_EMPTY: _("The deck ran out of cards."),
    Violation.ILLEGAL_TRANSITION: _("This hand cannot do that."),
    Violation.NOT_YOUR_TURN: _("It is not your turn."),
    Violation.MOVE_NOT_ALLOWED: _("That move is not allowed on this hand."),
    Violation.NOT_ENOUGH_CHIPS: _("You don’t have enough chips for that move."),
    Violation.ROUND_UNFINISHED: _("The round has not finished."),
}


def explain_rule_error(error: RuleError) -> str:
    """The broken rule in the reader's language."""
    return str(_RULE_WORDS[error.violation]) % {
        "subject": _quotable(error.subject),
        "name_length": MAX_NAME_LENGTH,
        "players": MAX_PLAYERS,
        "largest_bet": f"{MAX_BET:,}",
    }


def _quotable(text: str) -> str:
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:_QUOTE_LENGTH])
    return shown + "…" if len(text) > _QUOTE_LENGTH else shown
