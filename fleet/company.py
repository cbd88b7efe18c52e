"""The company's report on the cars that are going out."""

from collections.abc import Iterable

from fleet.cars import Car

__all__ = ["RentCompany"]


class RentCompany:
    def __init__(self, cars: Iterable[Car] = ()) -> None:
        self._cars = list(cars)

    def add_car(self, car: Car) -> None:
        self._cars.append(car)

    @property
    def total_liters(self) -> int:
        """Each car is pumped by itself, so the total adds the rounded amounts."""
        return sum(car.liters_to_pump for car in self._cars)

    def generate_report(self) -> str:
        """One line a car, in the order added. Programs read it, so it is never translated."""
        return "".join(f"{car.name} : {car.liters_to_pump}리터\n" for car in self._cars)
