"""The one way in for a booking: lock the cars, find a free one, save."""

from datetime import datetime
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from fleet.models import Booking, Vehicle


@transaction.atomic
def book_trip(
    *,
    model_name: str,
    distance_km: Decimal | int,
    pickup_at: datetime,
    return_at: datetime,
    is_example: bool = False,
) -> Booking:
    """Book the first free car of that model, or raise a ValidationError that says why not."""
    vehicles = Vehicle.objects.filter(model__name=model_name)
    lock(vehicles)
    booking = Booking(
        distance_km=distance_km, pickup_at=pickup_at, return_at=return_at, is_example=is_example
    )
    booking.assign(_first_free(vehicles, booking, model_name))
    booking.full_clean()
    booking.save()
    return booking


def lock(vehicles: QuerySet[Vehicle]) -> None:
    """Keep other writers from booking these cars until the transaction ends.

    Without it, two requests on PostgreSQL would both find the same car free. Locking in id
    order rules out a deadlock. SQLite has only one writer at a time to begin with.
    """
    list(vehicles.select_for_update(of=["self"]).order_by("id"))


def _first_free(vehicles: QuerySet[Vehicle], booking: Booking, model_name: str) -> Vehicle:
    in_service = vehicles.filter(in_service=True).select_related("model").order_by("id")
    clashes = Booking.objects.uncancelled().overlapping(booking.pickup_at, booking.return_at)
    if vehicle := in_service.filter(~Exists(clashes.filter(vehicle=OuterRef("pk")))).first():
        return vehicle
    if in_service.exists():
        raise ValidationError(_("No %(model)s is free at that time.") % {"model": model_name})
    raise ValidationError(_("No %(model)s is in service.") % {"model": model_name})
