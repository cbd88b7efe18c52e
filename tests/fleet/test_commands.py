from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from fleet.models import Booking
from tests.fleet.trips import EXAMPLE_REPORT, book

pytestmark = pytest.mark.django_db


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def test_the_demo_gives_the_five_example_lines_on_its_day_only():
    outcome = run("fleet_demo", "--date", "2030-03-04")
    assert outcome == "Booked the five example trips for 2030-03-04.\n"
    assert run("fleet_report", "--date", "2030-03-04", "--format", "text") == EXAMPLE_REPORT
    assert run("fleet_report", "--date", "2030-03-05") == ""


def test_both_commands_mean_today_by_default():
    run("fleet_demo")
    assert timezone.localdate(Booking.objects.first().pickup_at) == timezone.localdate()
    assert run("fleet_report") == EXAMPLE_REPORT


def test_a_second_demo_adds_nothing_but_the_next_day_gets_its_own():
    run("fleet_demo", "--date", "2030-03-04")
    assert "already booked" in run("fleet_demo", "--date", "2030-03-04")
    assert Booking.objects.count() == 5
    run("fleet_demo", "--date", "2030-03-05")
    assert Booking.objects.count() == 10


def test_the_demo_books_nothing_if_one_of_its_cars_is_out():
    real = book("Avante", 15, "2030-03-04 12:00")
    with pytest.raises(CommandError, match="No Avante is free"):
        run("fleet_demo", "--date", "2030-03-04")
    assert list(Booking.objects.all()) == [real]


@pytest.mark.parametrize("command", ["fleet_demo", "fleet_report"])
def test_a_bad_date_stops_a_command_with_its_cause(command):
    with pytest.raises(CommandError, match="“03/04/2030” is ambiguous"):
        run(command, "--date", "03/04/2030")


@pytest.mark.parametrize(
    "command", [["fleet_demo"], ["fleet_report"], ["fleet_forget"], ["fleet_import", __file__]]
)
def test_a_database_that_is_not_migrated_gets_advice(command):
    MigrationRecorder(connection).migration_qs.filter(app="fleet").delete()
    with pytest.raises(CommandError, match=r"manage\.py migrate"):
        run(*command)


def test_demos_started_at_once_book_the_trips_once(own_server):
    def demo(_):
        return own_server.manage("fleet_demo", "--date", "2030-03-04").stdout

    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(demo, range(3)))
    assert sum(outcome.startswith("Booked") for outcome in outcomes) == 1
    assert own_server.manage("fleet_report", "--date", "2030-03-04").stdout == EXAMPLE_REPORT
