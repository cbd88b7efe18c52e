"""The report and the blank template, as files that the import reads back."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import get_language

from fleet.periods import Period
from fleet.report import Trip, report_for
from fleet.spreadsheets.columns import OTHER_NAMES, Column
from fleet.spreadsheets.writers import MOMENT, TEXT, Heading, Value, write_csv, write_xlsx


class FileFormat(NamedTuple):
    extension: str
    content_type: str
    write: Callable[[Sequence[Heading], Iterable[Sequence[Value]]], bytes]


CSV = FileFormat("csv", "text/csv; charset=utf-8", write_csv)
XLSX = FileFormat(
    "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx
)

_TRIP_HEADINGS = [
    Heading(Column.MODEL, 12),
    Heading(Column.PLATE, 14),
    Heading(Column.DISTANCE, 13),
    Heading(Column.PICKUP, 18, MOMENT),
    Heading(Column.RETURN, 18, MOMENT),
    Heading(Column.NAME, 16, TEXT),
    Heading(Column.PHONE, 16, TEXT),
]
# The same in every language, because scripts read them.
_REPORT_HEADINGS = [
    Heading(Column.BOOKING, 14, TEXT),
    *_TRIP_HEADINGS,
    Heading("liters_needed", 15),
    Heading("liters_to_pump", 15),
    Heading("liters_on_the_way", 18),
    Heading("liters_pumped", 15),
]


def export_report(period: Period, file_format: FileFormat) -> bytes:
    return file_format.write(_REPORT_HEADINGS, map(_row, report_for(period).trips))


def export_template(file_format: FileFormat) -> bytes:
    """Headings alone: an example row that someone forgot to delete would book a car."""
    headings = _TRIP_HEADINGS
    if get_language() == "ko":
        headings = [each._replace(title=OTHER_NAMES[Column(each.title)][0]) for each in headings]
    return file_format.write(headings, [])


def _row(trip: Trip) -> list[Value]:
    booking, depot_zone = trip.booking, timezone.get_default_timezone()
    return [
        booking.reference,
        booking.model_name,
        booking.plate,
        booking.distance_km,
        booking.pickup_at.astimezone(depot_zone),
        booking.return_at.astimezone(depot_zone),
        booking.name,
        booking.phone,
        trip.need,
        trip.liters_that_fit,
        trip.liters_on_the_way,
        trip.liters_pumped,
    ]
