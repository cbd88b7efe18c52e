"""What a stored database holds. A release that stores something new adds it here.

Each table's scene gives its code, and the moves that are left for a later release to make.
"""

import json

from tests.support.seeds import stack_next_round

NAMES = ("하나", "jason")
STAFF = {"username": "depot", "password": "only-for-this-fixture"}
DAY = "2026-03-04"

_FLEET_DAY = f"""
import json
from datetime import datetime, timedelta
from decimal import Decimal
from django.urls import reverse
from fleet import bookings, fuelling
from fleet.models import Booking

def book(model, km, hour, name):
    pickup = datetime.fromisoformat(f"{DAY}T{{hour:02}}:00+09:00")
    return bookings.book_trip(
        model_name=model, distance_km=Decimal(km), name=name, phone="010-0000-0000",
        pickup_at=pickup, return_at=pickup + timedelta(hours=8),
    )

def pump(trip, sequence, liters, **more):
    fuelling.record_fuelling(
        trip.pk, vehicle=trip.vehicle, sequence=sequence, liters=Decimal(liters),
        pumped_by="depot", **more,
    )

topped_up = book("Sonata", "150", 8, "Topped up")
pump(topped_up, 1, "10")
pump(topped_up, 2, "5.25")
pump(book("K5", "160.5", 9, "가득 참"), 1, "4", is_tank_full=True)
book("Avante", "1200", 10, "More than a tank")
cancelled = book("K5", "260", 11, "Cancelled")
pump(cancelled, 1, "20")
bookings.cancel(Booking.objects.filter(pk=cancelled.pk))
print(json.dumps({{
    trip.reference: reverse("fleet:booking", args=[trip.secret]) for trip in Booking.objects.all()
}}))
"""


def fleet_day(server):
    """Gives each booking's own page, by its number."""
    server.create_staff(**STAFF)
    return json.loads(server.manage("shell", "-v", "0", "-c", _FLEET_DAY).stdout)


def classic_with_a_bet_waiting(server, hana, jason):
    code = _open(hana, jason, rules="classic")
    _deal(server, "A 10 9 10 6 10", {hana: 5, jason: 2000})  # A blackjack pays half a chip.
    jason.act("stay")
    _deal(server, "10 10 10 5 9 9 10", {hana: 1000, jason: 1000})
    hana.act("hit")
    jason.act("stay")
    hana.socket.send(json.dumps({"action": "chat", "text": "한 판 더 <b>해요</b>"}))
    while not jason.receive().chat:
        pass
    stack_next_round(server, code, "10 10 10 10 7 8", client_seeds=("seed-0", "seed-1"))
    hana.act("bet", amount="700", client_seed="seed-0")
    bet = {"action": "bet", "amount": "300", "client_seed": "seed-1"}
    return code, [("jason", bet), ("하나", {"action": "stay"}), ("jason", {"action": "stay"})]


def casino_in_the_middle_of_a_split(server, hana, jason):
    code = _open(hana, jason, rules="casino", turn_seconds=300)
    _deal(server, "10 10 A 10 9 10", {hana: 1000, jason: 500})
    hana.act("insure")
    jason.act("decline")
    hana.act("add_bot")
    _deal(server, "8 10 10 6 8 . . . 3", {hana: 2000, jason: 1500}, bots=1)
    hana.act("split")
    moves = [("하나", "double"), ("하나", "stay"), ("jason", "stay")]
    return code, [(name, {"action": action}) for name, action in moves]


def casino_h17_with_a_player_away(server, hana, jason):
    code = _open(hana, jason, rules="casino-h17", coach="on")
    _deal(server, "10 . 6 6 . A", {hana: 1001, jason: 400})  # The dealer hits a soft 17.
    hana.act("surrender")
    jason.act("double")
    hana.act("add_bot")
    _deal(server, "10 10 9 7 10 9", {hana: 100, jason: 100}, bots=1)
    hana.act("stay")
    hana.act("skip")
    hana.until(lambda table: table.phase == "betting")
    return code, []


TABLES = (
    classic_with_a_bet_waiting,
    casino_in_the_middle_of_a_split,
    casino_h17_with_a_player_away,
)


def _open(host, friend, **options):
    host.open_table(NAMES[0], **options)
    return friend.join(host.code, NAMES[1]).code


def _deal(server, values, bets, *, bots=0):
    seeds = [f"seed-{place}" for place in range(len(bets))]
    stack_next_round(server, next(iter(bets)).code, values, client_seeds=seeds + [""] * bots)
    for (guest, amount), seed in zip(bets.items(), seeds, strict=True):
        guest.act("bet", amount=str(amount), client_seed=seed)
