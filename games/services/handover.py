from games.models import Participant, Table
from games.refusals import Reason, Refusal

from . import flow, seating
from .game import Game


def unlocked_by(table: Table, key: str) -> Participant:
    if key.isprintable() and (found := table.participants.filter(handover_key=key).first()):
        return found
    raise Refusal(Reason.LINK_USED)


def hand_over(game: Game, *, key: str, guest: str) -> None:
    """Move the name that `key` unlocks, with its chips, seat and cards, to another browser."""
    table = game.table
    if table.closed_at:
        raise Refusal(Reason.TABLE_CLOSED)
    participant = game.keep(unlocked_by(table, key))
    seat = game.seat_of(participant.pk)
    if participant.guest == table.host and game.seats_of(table.host) == [seat]:
        table.host = guest
    participant.guest = guest
    participant.handover_key = seating.new_handover_key()
    if seat is None and not seating.objection_to_sit(game):
        seating.take_seat(game, participant)
    elif seat and seat.is_away:
        seating.come_back(game, seat)
    flow.advance(game)
