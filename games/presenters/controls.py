from collections import defaultdict
from typing import NamedTuple

from games.models import Seat, Table
from games.rules import Chips, Move, Phase
from games.services.game import Game
from games.services.offers import Offer, offers_to

from .hints import Hint, present_hint

# A first bet of this share of the starting chips leaves room for a long evening.
_FIRST_BET_DIVISOR = 100


class BetForm(NamedTuple):
    offer: Offer
    suggested: int
    most: int
    repeats_last: bool
    limits_changed: bool


class MoveButton(NamedTuple):
    move: Move
    allowed: bool
    best: bool
    worth: float | None


class MoveForm(NamedTuple):
    offer: Offer
    buttons: tuple[MoveButton, ...]
    hint: Hint | None
    premium: Chips  # What insurance would cost.


class Controls(NamedTuple):
    """The personal part of the table: one guest's seats and forms."""

    is_host: bool
    was_removed: bool
    seat_ids: tuple[int, ...]
    offers: tuple[Offer, ...]
    sit: Offer | None
    add_bot: Offer | None
    moves: tuple[MoveForm, ...]  # One on a turn; on insurance, one for each seat.
    hurry: Offer | None
    bets: tuple[BetForm, ...]
    rebuys: tuple[Offer, ...]
    backs: tuple[Offer, ...]
    leaves: tuple[Offer, ...]
    kicks: tuple[Offer, ...]

    def has_form(self, form_id: str) -> bool:
        return any(offer.form_id == form_id for offer in self.offers)


def present_controls(game: Game, guest: str | None) -> Controls:
    offers = offers_to(game, guest)
    seats = {seat.pk: seat for seat in game.seats_of(guest)} if guest else {}

    by_kind: defaultdict[str, tuple[Offer, ...]] = defaultdict(tuple)
    for offer in offers:
        by_kind[offer.kind] += (offer,)
    bets = [_bet_form(offer, seats[offer.seat_id], game.table) for offer in by_kind["bet"]]
    moves = [_move_form(offer, seats[offer.seat_id], game) for offer in by_kind["move"]]
    return Controls(
        is_host=guest == game.table.host,
        was_removed=guest == game.table.last_removed and not seats,
        seat_ids=tuple(seats),
        offers=tuple(offers),
        sit=_only(by_kind["sit"]),
        add_bot=_only(by_kind["add_bot"]),
        hurry=_only(by_kind["deal"] or by_kind["skip"]),
        moves=tuple(moves),
        bets=tuple(bets),
        rebuys=by_kind["rebuy"],
        backs=by_kind["back"],
        leaves=by_kind["leave"],
        kicks=by_kind["kick"],
    )


def _only(offers: tuple[Offer, ...]) -> Offer | None:
    return offers[0] if offers else None


def _bet_form(offer: Offer, seat: Seat, table: Table) -> BetForm:
    most = min(seat.participant.chips, table.max_bet).whole
    last = seat.participant.last_bet
    usual = last.whole or table.starting_chips.whole // _FIRST_BET_DIVISOR
    suggested = min(max(usual, table.min_bet.whole), most)
    limits_changed = bool(last) and not table.min_bet <= last <= table.max_bet
    return BetForm(offer, suggested, most, suggested == last.whole, limits_changed)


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
