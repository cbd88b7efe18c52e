"""What the sheet sends: the days to show, and the litres pumped."""

import re
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from fleet.models import Vehicle
from fleet.periods import EARLIEST_DAY, LATEST_DAY, Period, parse_day


class _DayField(forms.Field):
    widget = forms.DateInput(
        {"type": "date", "min": EARLIEST_DAY.isoformat(), "max": LATEST_DAY.isoformat()},
        format="%Y-%m-%d",
    )

    def to_python(self, value: str | None) -> date | None:
        return parse_day(value) if value and value.strip() else None


class PeriodForm(forms.Form):
    """`?date=`, or `?from=` with `&to=`, or else today."""

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        # `from` is a keyword, so these cannot be declared as class attributes.
        self.fields["date"] = _DayField(label=_("Pickup day"), required=False)
        self.fields["from"] = _DayField(label=_("First day"), required=False)
        self.fields["to"] = _DayField(label=_("Last day"), required=False)

    @classmethod
    def showing(cls, period: Period) -> "PeriodForm":
        return cls(initial={"date": period.first, "from": period.first, "to": period.last})

    def clean(self) -> None:
        if self.errors:
            return
        day, first, last = (self.cleaned_data[name] for name in ("date", "from", "to"))
        if day and (first or last):
            self.add_error("date", _("Ask for one day or for a range, not both."))
        elif first and not last:
            self.add_error("to", _("A range needs a last day too."))
        elif last and not first:
            self.add_error("from", _("A range needs a first day too."))
        elif first and last < first:
            self.add_error("to", _("The last day is before the first day."))

    @property
    def period(self) -> Period:
        if self.cleaned_data["from"]:
            return Period(self.cleaned_data["from"], self.cleaned_data["to"])
        return Period.of_day(self.cleaned_data["date"] or timezone.localdate())

    @property
    def complaints(self) -> str:
        """The errors as plain text, a line each, led by the parameter at fault."""
        errors = self.errors.items()
        return "".join(f"{name}: {message}\n" for name, messages in errors for message in messages)


class _LitersField(forms.Field):
    # No thousands or exponents, so a comma can only be a keypad's decimal mark.
    _WRITTEN = re.compile(r"([0-9]{1,5}(?:[.,][0-9]{0,2})?|[.,][0-9]{1,2}) *(?:l|리터)?")

    def to_python(self, value: str | None) -> Decimal:
        written = self._WRITTEN.fullmatch((value or "").strip().lower())
        if written and (liters := Decimal(written[1].replace(",", "."))):
            return liters
        raise ValidationError(
            _("Enter litres above 0, with at most two decimals, like 15 or 14.75.")
        )


class FuellingForm(forms.Form):
    liters = _LitersField()
    vehicle = forms.ModelChoiceField(Vehicle.objects.select_related("model"))
    sequence = forms.IntegerField(min_value=1, max_value=32_000)

    def entry(self) -> dict[str, Any]:
        """The cleaned fields, or a ValidationError."""
        if self.has_error("vehicle") or self.has_error("sequence"):
            raise ValidationError(_("The sheet was out of date. Try again."))
        if self.errors:
            raise ValidationError(self.errors["liters"].as_data())
        return self.cleaned_data
