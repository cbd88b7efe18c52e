"""Plays a record's moves by the rules, and refuses any that could not have been made."""

from games.rules import MAX_NAME_LENGTH, MAX_PLAYERS, Round, RuleError, Violation

from .errors import Check, RecordError
from .field import quote
from .reader import Record, RecordedPlayer

_CAUSES = {
    Violation.NO_NAME: "players is empty",
    Violation.EMPTY_NAME: "a player's name is empty",
    Violation.NAME_TOO_LONG: f"the name {{}} is longer than {MAX_NAME_LENGTH} characters",
    Violation.NAME_INVISIBLE: "a player's name has no visible character",
    Violation.NAME_HAS_CONTROL: "a player's name holds a control or text-direction character",
    Violation.NAME_RESERVED: "the name {} is the dealer's",
    Violation.NAME_TWICE: "the name {} appears twice",
    Violation.TOO_MANY_PLAYERS: f"a table seats up to {MAX_PLAYERS} players",
    Violation.DECK_EMPTY: "deck runs out of cards before the round ends",
}


def replay(record: Record) -> Round:
    """The settled round that the record describes."""
    _check_deck(record)
    _check_bets(record)
    try:
        return _play_out(record)
    except RuleError as error:
        raise _illegal(_CAUSES[error.violation].format(quote(error.subject))) from error


def _check_deck(record: Record) -> None:
    if surplus := record.rules.surplus_cards(record.deck):
        raise _illegal(
            f"deck has {surplus[0]} {record.deck.cards.count(surplus[0])} times, "
            f"but {record.rules.name} is played with {record.rules.packs} of each card"
        )


def _check_bets(record: Record) -> None:
    for index, player in enumerate(record.players):
        if player.chips is not None and player.bet.amount > player.chips:
            raise _illegal(
                f"players[{index}].bet is {player.bet.amount}, "
                f"but {quote(player.bet.name)} has only {player.chips} chips"
            )


def _play_out(record: Record) -> Round:
    round = Round.deal(record.rules, record.deck, [player.bet for player in record.players])
    moves_made = [0] * len(record.players)
    while round.waiting_for:
        # Insurance is decided all at once, but it draws no card, so any order gives one round.
        index = round.waiting_for[0]
        round = _make_move(round, index, record.players[index], moves_made[index])
        moves_made[index] += 1
    for index, (player, made) in enumerate(zip(record.players, moves_made, strict=True)):
        if made < len(player.moves):
            raise _illegal(
                f"players[{index}].moves[{made}] ({player.moves[made]}) is unused: "
                f"{quote(player.bet.name)} has nothing more to decide"
            )
    return round


def _make_move(round: Round, index: int, player: RecordedPlayer, made: int) -> Round:
    spare = None if player.chips is None else player.chips - round.boxes[index].staked
    legal = round.legal_moves(index, spare)
    if made < len(player.moves) and player.moves[made] in legal:
        return round.play(index, player.moves[made], spare)

    path, name = f"players[{index}].moves[{made}]", quote(player.bet.name)
    choices = f"{name} must choose from {', '.join(legal)}"
    if made == len(player.moves):
        raise _illegal(f"{path} is missing: {choices}")
    move = player.moves[made]
    if move in round.legal_moves(index):
        cost = round.boxes[index].cost_of(move)
        raise _illegal(f"{path} ({move}) costs {cost}, but {name} has only {spare} chips left")
    raise _illegal(f"{path} ({move}) is not allowed: {choices}")


def _illegal(cause: str) -> RecordError:
    return RecordError(Check.RULES, cause)
