from typing import TYPE_CHECKING, Any

from django.db import models

from games.rules import Chips

if TYPE_CHECKING:
    _Field = models.Field[Chips, Chips]
else:
    _Field = models.Field


class ChipsField(_Field):
    """`Chips`, stored as a 64-bit count of half chips."""

    def get_internal_type(self) -> str:
        return "BigIntegerField"

    def from_db_value(self, value: int | None, *_: object) -> Chips | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> Chips | None:
        return value if value is None or isinstance(value, Chips) else Chips(int(value))

    def get_prep_value(self, value: Any) -> Any:
        return value.halves if isinstance(value, Chips) else value

    def value_to_string(self, obj: models.Model) -> str:
        return str(self.value_from_object(obj).halves)
