"""What the database holds that bears on a file, read in a few queries."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, Self

from django.db.models import QuerySet

from fleet.models import Booking, Vehicle
from fleet.spreadsheets.entries import Entry

# Below SQLite's limit on the parameters of one query.
_REFERENCES_PER_QUERY = 900

Span = tuple[float, float]
TripKey = tuple[Decimal, int, int]


class Booked(NamedTuple):
    """A booking, without the weight of a model instance."""

    reference: str
    vehicle_id: int
    model_name: str
    plate: str
    distance_km: Decimal
    pickup_at: datetime
    return_at: datetime
    name: str
    phone: str
    cancelled_at: datetime | None


@dataclass(frozen=True)
class Snapshot:
    """Two snapshots are equal unless something that matters to the file changed between them."""

    # Vehicles compare by id alone, so their figures stand in for them.
    vehicles: list[Vehicle] = field(compare=False)
    figures: list[tuple[int, bool, dict[str, object]]]
    # Those that a row names or may repeat, by booking number.
    bookings: dict[str, Booked] = field(default_factory=dict)
    # When each car is out, by its id. No more is kept of the rest, which may be years' worth.
    spans: dict[int, list[Span]] = field(default_factory=lambda: defaultdict(list))

    @classmethod
    def concerning(cls, entries: list[Entry]) -> Self:
        vehicles = list(Vehicle.objects.select_related("model").order_by("id"))
        snapshot = cls(vehicles, [(car.pk, car.in_service, car.figures) for car in vehicles])
        if entries:
            snapshot._read_period_of(entries)
            snapshot._read_named_by(entries)
        return snapshot

    def _read_period_of(self, entries: list[Entry]) -> None:
        start = min(entry.pickup_at for entry in entries)
        end = max(entry.return_at for entry in entries)
        trips = set(map(trip_key, entries))
        for booked in _read(Booking.objects.overlapping(start, end).order_by("pickup_at", "id")):
            if not booked.cancelled_at:
                self.spans[booked.vehicle_id].append(span(booked))
            if trip_key(booked) in trips:
                self.bookings[booked.reference] = booked

    def _read_named_by(self, entries: list[Entry]) -> None:
        unread = list({entry.reference for entry in entries} - self.bookings.keys() - {""})
        for first in range(0, len(unread), _REFERENCES_PER_QUERY):
            named = unread[first : first + _REFERENCES_PER_QUERY]
            for booked in _read(Booking.objects.filter(reference__in=named)):
                self.bookings[booked.reference] = booked


def _read(bookings: QuerySet[Booking]) -> Iterator[Booked]:
    return map(Booked._make, bookings.values_list(*Booked._fields).iterator())


def span(trip: Entry | Booked) -> Span:
    return trip.pickup_at.timestamp(), trip.return_at.timestamp()


def trip_key(trip: Entry | Booked) -> TripKey:
    return trip.distance_km, minute(trip.pickup_at), minute(trip.return_at)


def minute(moment: datetime) -> int:
    """Files are compared to the minute, because Excel drops the seconds from a CSV file."""
    return int(moment.timestamp() // 60)
