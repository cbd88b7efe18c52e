"""A car on a trip, and the fuel that the trip takes.

Nothing here branches: what differs between models is supplied by a subclass.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from fleet.measures import Measure, exact_measure

__all__ = ["K5", "Avante", "Car", "RatedCar", "Rating", "Sonata", "car_for"]


class Car(ABC):
    @property
    @abstractmethod
    def name(self) -> str:
        """The model's name, as the report prints it."""

    @property
    @abstractmethod
    def distance_per_liter(self) -> Fraction:
        """Kilometres on one litre."""

    @property
    @abstractmethod
    def trip_distance(self) -> Fraction:
        """Kilometres to be driven."""

    @property
    def charge_quantity(self) -> Fraction:
        """The litres that the trip burns, exactly."""
        return self.trip_distance / self.distance_per_liter

    @property
    def liters_to_pump(self) -> int:
        """The charge quantity rounded up, so that nobody runs short."""
        return math.ceil(self.charge_quantity)


class _BookedCar(Car):
    """Every model learns its distance the same way: from the customer."""

    def __init__(self, trip_distance: Measure) -> None:
        self._trip_distance = exact_measure(trip_distance, "The trip distance")

    @property
    def trip_distance(self) -> Fraction:
        return self._trip_distance


class Sonata(_BookedCar):
    name = "Sonata"
    distance_per_liter = Fraction(10)


class Avante(_BookedCar):
    name = "Avante"
    distance_per_liter = Fraction(15)


class K5(_BookedCar):
    name = "K5"
    distance_per_liter = Fraction(13)


@dataclass(frozen=True)
class Rating:
    """A model's fuel rating: its name, and how far it goes on a litre."""

    name: str
    distance_per_liter: Measure


class RatedCar(_BookedCar):
    """A car whose figures come from the company's records instead of from its class."""

    def __init__(self, rating: Rating, trip_distance: Measure) -> None:
        super().__init__(trip_distance)
        self._rating = rating

    @property
    def name(self) -> str:
        return self._rating.name

    @property
    def distance_per_liter(self) -> Fraction:
        return exact_measure(self._rating.distance_per_liter, "The distance per litre")


# Keyed by the whole rating, so a Sonata on record at 11 km a litre is not fuelled at 10.
_MODELS: dict[Rating, Callable[[Measure], Car]] = {
    Rating(model.name, model.distance_per_liter): model for model in (Sonata, Avante, K5)
}


def car_for(rating: Rating, trip_distance: Measure) -> Car:
    """The car with that rating, about to drive that far."""
    model = _MODELS.get(rating, partial(RatedCar, rating))
    return model(trip_distance)
