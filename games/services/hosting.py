from games.models import Seat
from games.refusals import Reason, Refusal
from games.rules import Chips

from . import clock, flow, seating
from .game import Game


def objection_to_hosting(game: Game, guest: str) -> Reason | None:
    if game.table.closed_at:
        return Reason.TABLE_CLOSED
    return None if guest == game.table.host else Reason.NOT_HOST


def objection_to_hurry(game: Game, guest: str) -> Reason | None:
    """With no clock, the host may go on without the absent; after a long wait, anyone seated."""
    if clock.allowed_seconds(game) or not absentees(game, guest):
        return Reason.NOBODY_TO_HURRY
    if guest == game.table.host:
        return None
    if not game.seats_of(guest):
        return Reason.NOT_SEATED
    return None if game.table.stalled else Reason.TOO_SOON


def absentees(game: Game, guest: str) -> list[Seat]:
    return [seat for seat in flow.awaited_seats(game) if seat.participant.guest != guest]


def change_settings(
    game: Game,
    *,
    guest: str,
    turn_seconds: int,
    bet_seconds: int,
    min_bet: Chips,
    max_bet: Chips,
    listed: bool,
) -> None:
    """Between rounds only. A bet that the new limits forbid goes back to its player."""
    if reason := objection_to_hosting(game, guest) or (game.live and Reason.ROUND_IN_PLAY):
        raise Refusal(reason)
    table = game.table
    clock_changed = bet_seconds != table.bet_seconds
    table.turn_seconds, table.bet_seconds = turn_seconds, bet_seconds
    table.min_bet, table.max_bet, table.listed = min_bet, max_bet, listed
    for seat in game.seats:
        if not min_bet <= seat.bet <= max_bet:
            seating.take_back_bet(seat)
    if clock_changed:
        clock.restart(game)
    flow.advance(game)


def close_as_host(game: Game, *, guest: str) -> None:
    if reason := objection_to_hosting(game, guest):
        raise Refusal(reason)
    close(game)


def close(game: Game) -> None:
    """Bets not yet dealt to go back, and a round in play is played out and settled."""
    for seat in game.seats:
        seating.take_back_bet(seat)
    game.table.closed_at = game.now
    flow.advance(game)
