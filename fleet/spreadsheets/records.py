"""What the database holds that bears on a file, read in a few queries."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, Self

from django.db.models import QuerySet

from fleet.models import Booking, Vehicle
from fleet.spreadsheets.entries import Entry

# Below SQLite's limit on the parameters of one query.
_REFERENCES_PER_QUERY = 900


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
class Records:
    """Two readings are equal unless something that matters to the file changed between them."""

    bookings: dict[str, Booked]
    # Vehicles compare by id alone, so their figures stand in for them.
    vehicles: list[Vehicle] = field(compare=False)
    figures: list[tuple[int, bool, dict[str, object]]]

    @classmethod
    def concerning(cls, entries: list[Entry]) -> Self:
        vehicles = list(Vehicle.objects.select_related("model").order_by("id"))
        figures = [(vehicle.pk, vehicle.in_service, vehicle.figures) for vehicle in vehicles]
        return cls(_bookings_concerning(entries), vehicles, figures)


def _bookings_concerning(entries: list[Entry]) -> dict[str, Booked]:
    """Those that the entries could clash with, repeat or name, by booking number."""
    if not entries:
        return {}
    start = min(entry.pickup_at for entry in entries)
    end = max(entry.return_at for entry in entries)
    bookings = _read(Booking.objects.overlapping(start, end))
    others = list({entry.reference for entry in entries} - bookings.keys() - {""})
    for first in range(0, len(others), _REFERENCES_PER_QUERY):
        named = others[first : first + _REFERENCES_PER_QUERY]
        bookings |= _read(Booking.objects.filter(reference__in=named))
    return bookings


def _read(bookings: QuerySet[Booking]) -> dict[str, Booked]:
    rows = bookings.values_list(*Booked._fields).iterator()
    return {booked.reference: booked for booked in map(Booked._make, rows)}
