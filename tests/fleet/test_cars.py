from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleet.cars import K5, Avante, Car, RatedCar, Rating, Sonata, car_for
from fleet.company import RentCompany
from tests.fleet.trips import EXAMPLE_REPORT


@pytest.mark.parametrize(
    ("model", "name", "km_per_liter"),
    [(Sonata, "Sonata", 10), (Avante, "Avante", 15), (K5, "K5", 13)],
)
def test_each_model_supplies_its_name_rating_and_distance(model, name, km_per_liter):
    car = model(390)
    assert (car.name, car.distance_per_liter, car.trip_distance) == (name, km_per_liter, 390)


def test_car_leaves_three_things_to_its_subclasses():
    assert Car.__abstractmethods__ == {"name", "distance_per_liter", "trip_distance"}


def test_the_charge_quantity_is_exact_and_the_litres_to_pump_round_it_up():
    assert K5(160).charge_quantity == Fraction(160, 13)
    assert K5(160).liters_to_pump == 13


@pytest.mark.parametrize("km_per_liter", [10.2, Decimal("10.2"), Fraction(51, 5)])
def test_a_whole_need_is_not_rounded_up_where_floating_point_would_be(km_per_liter):
    assert RatedCar(Rating("Van", km_per_liter), 153).liters_to_pump == 15


@given(st.sampled_from([Sonata, Avante, K5]), st.decimals("0.1", "10000", places=1))
def test_the_litres_to_pump_are_the_fewest_that_cover_the_trip(model, km):
    car = model(km)
    reach = car.liters_to_pump * car.distance_per_liter
    assert reach - car.distance_per_liter < km <= reach


@pytest.mark.parametrize("km", [0, -5, float("nan"), float("inf"), "far", None, True])
def test_a_distance_must_be_a_number_above_zero(km):
    with pytest.raises(ValueError, match="The trip distance must be a number above 0"):
        Sonata(km)


@pytest.mark.parametrize(
    ("name", "km_per_liter", "model", "liters"),
    [
        ("Sonata", "10.0", Sonata, 39),
        ("Avante", "15.0", Avante, 26),
        ("K5", "13.0", K5, 30),
        ("Sonata", "13.0", RatedCar, 30),
        ("Morning", "19.5", RatedCar, 20),
    ],
)
def test_a_recorded_rating_picks_the_class(name, km_per_liter, model, liters):
    car = car_for(Rating(name, Decimal(km_per_liter)), 390)
    assert (type(car), car.name, car.liters_to_pump) == (model, name, liters)


def test_the_company_reports_a_line_a_car_in_the_order_added():
    company = RentCompany()
    for car in [Sonata(150), K5(260), Sonata(120), Avante(300), K5(390)]:
        company.add_car(car)
    assert company.generate_report() == EXAMPLE_REPORT
    assert company.total_liters == 97


def test_the_total_adds_the_rounded_rows():
    assert RentCompany([K5(160), K5(160)]).total_liters == 26


def test_a_company_with_no_cars_out_reports_nothing():
    assert (RentCompany().generate_report(), RentCompany().total_liters) == ("", 0)
