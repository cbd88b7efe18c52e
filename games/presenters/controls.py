from dataclasses import dataclass

from games.models import Seat, Table
from games.rules import Chips, Move, Phase
from games.services.game import Game
from games.services.offers import Offer, offers_to

from .hints import Hint, present_hint

# A first bet of this share of the starting chips leaves room for a long evening.
_FIRST_BET_DIVISOR = 100


@dataclass(frozen=True, slots=True)
class BetForm:
    offer: Offer
    suggested: int
    most: int
    repeats_last: bool


@dataclass(frozen=True, slots=True)
class MoveButton:
    move: Move
    allowed: bool
    best: bool
    worth: float | None


@dataclass(frozen=True, slots=True)
class MoveForm:
    offer: Offer
    buttons: tuple[MoveButton, ...]
    hint: Hint | None
    premium: Chips  # What insurance would cost.


@dataclass(frozen=True, slots=True)
class Controls:
    """The personal part of the table: one guest's seats and forms."""

    is_host: bool
    was_removed: bool
    seat_ids: tuple[int, ...]
    form_ids: frozenset[str]
    sit: Offer | None
    add_bot: Offer | None
    moves: tuple[MoveForm, ...]  # One on a turn; on insurance, one for each seat.
    hurry: Offer | None
    bets: tuple[BetForm, ...]
    rebuys: tuple[Offer, ...]
    backs: tuple[Offer, ...]
    leaves: tuple[Offer, ...]
    kicks: tuple[Offer, ...]


def present_controls(game: Game, guest: str | None) -> Controls:
    offers = offers_to(game, guest)
    seats = {seat.pk: seat for seat in game.seats_of(guest)} if guest else {}

    def all_of(*kinds: str) -> tuple[Offer, ...]:
        return tuple(offer for offer in offers if offer.kind in kinds)

    def one_of(*kinds: str) -> Offer | None:
        return next(iter(all_of(*kinds)), None)

    return Controls(
        is_host=guest == game.table.host,
        was_removed=guest == game.table.last_removed and not seats,
        seat_ids=tuple(seats),
        form_ids=frozenset(offer.form_id for offer in offers),
        sit=one_of("sit"),
        add_bot=one_of("add_bot"),
        moves=tuple(_move_form(offer, seats[offer.seat_id], game) for offer in all_of("move")),
        hurry=one_of("deal", "skip"),
        bets=tuple(_bet_form(offer, seats[offer.seat_id], game.table) for offer in all_of("bet")),
        rebuys=all_of("rebuy"),
        backs=all_of("back"),
        leaves=all_of("leave"),
        kicks=all_of("kick"),
    )


def _bet_form(offer: Offer, seat: Seat, table: Table) -> BetForm:
    most = min(seat.participant.chips, table.max_bet).whole
    usual = seat.participant.last_bet.whole or table.starting_chips.whole // _FIRST_BET_DIVISOR
    suggested = min(max(usual, table.min_bet.whole), most)
    return BetForm(offer, suggested, most, suggested == seat.participant.last_bet.whole)


def _move_form(offer: Offer, seat: Seat, game: Game) -> MoveForm:
    """Moves that are not allowed are drawn too, disabled, so that the others keep their places."""
    place = game.place_of(seat)
    assert place, "Only someone who was dealt in is offered a move."
    state = place.deal.state
    moves = (
        (Move.INSURE, Move.DECLINE) if state.phase is Phase.INSURANCE else state.rules.turn_moves
    )
    hint = present_hint(*place) if game.table.coach else None
    worth = dict(hint.worth) if hint else {}
    buttons = tuple(
        MoveButton(move, move in offer.moves, bool(hint and hint.best is move), worth.get(move))
        for move in moves
    )
    return MoveForm(offer, buttons, hint, state.boxes[place.player].cost_of(Move.INSURE))
