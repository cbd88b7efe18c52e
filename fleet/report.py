"""The fuel report for a period. The page, the text and the command all read this one."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from fleet.cars import Car
from fleet.company import RentCompany
from fleet.models import Booking
from fleet.periods import Period


@dataclass(frozen=True)
class Trip:
    booking: Booking
    car: Car

    @property
    def need(self) -> Decimal:
        """The charge quantity to two places, half up. For showing only: nothing adds these."""
        hundredths = math.floor(self.car.charge_quantity * 100 + Fraction(1, 2))
        return Decimal(hundredths).scaleb(-2)

    @property
    def liters_that_fit(self) -> int:
        return min(self.car.liters_to_pump, self.booking.tank_liters)

    @property
    def liters_on_the_way(self) -> int:
        """What the customer has to buy, because one tank will not do."""
        return self.car.liters_to_pump - self.liters_that_fit


@dataclass(frozen=True)
class FuelReport:
    period: Period
    trips: tuple[Trip, ...]

    @property
    def text(self) -> str:
        return self._company.generate_report()

    @property
    def has_examples(self) -> bool:
        return any(trip.booking.is_example for trip in self.trips)

    @property
    def total_liters(self) -> int:
        return self._company.total_liters

    @property
    def liters_that_fit(self) -> int:
        return sum(trip.liters_that_fit for trip in self.trips)

    @property
    def liters_on_the_way(self) -> int:
        return sum(trip.liters_on_the_way for trip in self.trips)

    @property
    def _company(self) -> RentCompany:
        return RentCompany(trip.car for trip in self.trips)


def report_for(period: Period) -> FuelReport:
    """The uncancelled trips picked up in the period, by pickup time and then booking order."""
    bookings = Booking.objects.uncancelled().picked_up_in(period).order_by("pickup_at", "id")
    return FuelReport(period, tuple(Trip(booking, booking.car) for booking in bookings))
