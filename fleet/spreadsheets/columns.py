"""The columns of a booking file, and how its header row is recognised."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, time, timedelta
from enum import StrEnum
from typing import Self

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from fleet.periods import local_moment
from fleet.spreadsheets.sheets import Line, UnreadableFileError

# How many lines of titles and notes may stand above the header, the header included.
HEADER_SEARCH_LINES = 50


class Column(StrEnum):
    MODEL = "model"
    PLATE = "plate"
    DISTANCE = "distance_km"
    PICKUP = "pickup_at"
    RETURN = "return_at"
    NAME = "name"
    PHONE = "phone"
    BOOKING = "booking"


# The first of each is the heading in the Korean template.
OTHER_NAMES = {
    Column.MODEL: ("차종", "모델", "car"),
    Column.PLATE: ("차량번호",),
    Column.DISTANCE: ("이동거리", "거리", "주행거리", "distance", "km"),
    Column.PICKUP: ("대여일시", "대여일", "pickup", "date"),
    Column.RETURN: ("반납일시", "반납일", "return"),
    Column.NAME: ("고객명", "이름", "customer"),
    Column.PHONE: ("연락처", "전화번호"),
    Column.BOOKING: ("예약번호",),
}
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_OTHER_DISTANCE = re.compile(r"\b(mi|miles?|m|met(er|re)s?|마일|미터|편도|one.way)\b|\d ?km")
_TIME_ZONE = re.compile(
    r"\b(?:utc|gmt)\b(?: ?(?P<sign>[-−+]) ?(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?)?"
)


def _fold(heading: str) -> str:
    return unicodedata.normalize("NFKC", heading[:100]).casefold()


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", _BRACKETS.sub("", _fold(heading)))


_BY_KEY = {_key(name): column for column in Column for name in (column, *OTHER_NAMES[column])}


def count_known(line: Line) -> int:
    """How many different columns the line names."""
    return len({_key(cell) for cell in line.cells.values()} & _BY_KEY.keys())


def missing_from(line: Line) -> list[Column]:
    """The required columns that the line would need to be a header."""
    named = {_BY_KEY.get(_key(cell)) for cell in line.cells.values()}
    car = [] if Column.PLATE in named else [Column.MODEL]
    return [column for column in (*car, Column.DISTANCE, Column.PICKUP) if column not in named]


@dataclass(frozen=True)
class Header:
    line: Line
    positions: dict[Column, int]

    @classmethod
    def read(cls, line: Line) -> Self:
        header = cls(line, {})
        for position, heading in line.cells.items():
            if column := _BY_KEY.get(_key(heading)):
                header._check(column, heading)
                header.positions[column] = position
        return header

    @property
    def ignored(self) -> list[str]:
        used = set(self.positions.values())
        return [shorten(heading) for at, heading in self.line.cells.items() if at not in used]

    def heading(self, column: Column) -> str:
        """The column as this file calls it."""
        position = self.positions.get(column)
        return column.value if position is None else shorten(self.line.cells[position])

    def _check(self, column: Column, heading: str) -> None:
        details = {"row": self.line.number, "heading": shorten(heading)}
        if column in self.positions:
            complaint = _("Row %(row)s: “%(first)s” and “%(heading)s” mean the same. Keep one.")
            raise UnreadableFileError(complaint % (details | {"first": self.heading(column)}))
        if _is_foreign(" ".join(_BRACKETS.findall(_fold(heading))), column):
            complaint = _(
                "Row %(row)s: “%(heading)s” is in another unit. "
                "Give round trips in km, and times as they are at the depot."
            )
            raise UnreadableFileError(complaint % details)


def _is_foreign(unit: str, column: Column) -> bool:
    """Whether dropping this unit from the heading would misread the values under it."""
    if column is Column.DISTANCE:
        return bool(_OTHER_DISTANCE.search(unit))
    zone = _TIME_ZONE.search(re.sub(r"\bkst\b", "utc+9", unit))
    if zone is None or column not in (Column.PICKUP, Column.RETURN):
        return False
    offset = timedelta(hours=int(zone["hours"] or 0), minutes=int(zone["minutes"] or 0))
    return _depot_offsets() != {offset if zone["sign"] == "+" else -offset}


def _depot_offsets() -> set[timedelta | None]:
    """Two where there is summer time, so that no fixed offset is right for the whole year."""
    year = timezone.localdate().year
    return {local_moment(date(year, month, 1), time.min).utcoffset() for month in (1, 7)}


def shorten(cell: str) -> str:
    """A cell as a message quotes it."""
    return Truncator(printable(cell[:100])).chars(40)


def printable(text: str) -> str:
    """On one line, and unable to steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)
