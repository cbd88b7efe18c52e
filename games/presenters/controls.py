from dataclasses import dataclass

from games.models import Seat, Table
from games.rules import Chips
from games.services.game import Game
from games.services.offers import Offer, offers_to

# A first bet of this share of the starting chips leaves room for a long evening.
_FIRST_BET_DIVISOR = 100


@dataclass(frozen=True, slots=True)
class BetForm:
    offer: Offer
    suggested: int
    most: int


@dataclass(frozen=True, slots=True)
class Controls:
    """The personal part of the table: one guest's seats and forms."""

    is_host: bool
    was_removed: bool
    seat_ids: tuple[int, ...]
    form_ids: frozenset[str]
    sit: Offer | None
    move: Offer | None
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
        move=one_of("move"),
        hurry=one_of("deal", "skip"),
        bets=tuple(_bet_form(offer, seats[offer.seat_id], game.table) for offer in all_of("bet")),
        rebuys=all_of("rebuy"),
        backs=all_of("back"),
        leaves=all_of("leave"),
        kicks=all_of("kick"),
    )


def _bet_form(offer: Offer, seat: Seat, table: Table) -> BetForm:
    most = _whole(min(seat.participant.chips, table.max_bet))
    usual = _whole(seat.participant.last_bet) or _whole(table.starting_chips) // _FIRST_BET_DIVISOR
    return BetForm(offer, min(max(usual, _whole(table.min_bet)), most), most)


def _whole(chips: Chips) -> int:
    return chips.halves // 2
