"""The fields of a trip, which customers and staff share, and the customer's two forms."""

from collections.abc import Callable
from datetime import datetime, time, timedelta
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from fleet import typed
from fleet.customers import Application
from fleet.models import NAME_LENGTH, PHONE_LENGTH, CarModel, written_moment

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_LONGEST_RENTAL = timedelta(days=90)


class TypedField(forms.Field):
    """Text that one of `fleet.typed`'s readers understands, and that it would read back."""

    def __init__(self, read: Callable[[str], object], **options: Any) -> None:
        super().__init__(**options)
        self._read = read

    def to_python(self, value: str | None) -> object:
        return self._read(value) if value and value.strip() else ""

    def prepare_value(self, value: object) -> object:
        if isinstance(value, datetime):
            return written_moment(value)
        return f"{value.normalize():f}" if isinstance(value, Decimal) else value


def moment_field(label: "StrOrPromise", default_time: time, **attributes: str) -> TypedField:
    read = partial(typed.read_moment, default_time=default_time)
    return TypedField(read, label=label, widget=forms.TextInput(attributes))


class TripForm(forms.Form):
    """What holds for a trip whoever enters it."""

    def clean(self) -> None:
        super().clean()
        pickup_at, return_at = map(self.cleaned_data.get, ("pickup_at", "return_at"))
        if pickup_at and return_at and return_at <= pickup_at:
            self.add_error("return_at", _("The return must be later than the pickup."))


class DistanceForm(forms.Form):
    distance_km = TypedField(
        typed.read_distance,
        label=_("Round-trip distance in km"),
        help_text=_("There and back. A rough figure will do: we fuel the car for it."),
        widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
    )


def _read_model(text: str) -> str:
    return typed.read_model_name(text, CarModel.objects.values_list("name", flat=True))


class ApplicationForm(TripForm, DistanceForm):
    model = TypedField(_read_model, label=_("Car model"), widget=forms.Select)
    pickup_at = moment_field(_("Pick up at"), typed.USUAL_PICKUP, type="datetime-local")
    return_at = moment_field(_("Return at"), typed.USUAL_RETURN, type="datetime-local")
    name = TypedField(
        typed.read_name,
        label=_("Driver’s name"),
        widget=forms.TextInput({"autocomplete": "name", "maxlength": NAME_LENGTH}),
    )
    phone = TypedField(
        typed.read_phone,
        label=_("Phone number"),
        widget=forms.TelInput({"autocomplete": "tel", "maxlength": PHONE_LENGTH}),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        on_offer = CarModel.objects.filter(vehicles__in_service=True).distinct().order_by("id")
        self.models_on_offer = [model.name for model in on_offer]
        self.fields["model"].widget.choices = [(name, name) for name in self.models_on_offer]

    def clean_pickup_at(self) -> datetime:
        pickup_at: datetime = self.cleaned_data["pickup_at"]
        # The form asks only for minutes, so the minute that is running is not yet past.
        if pickup_at < timezone.now().replace(second=0, microsecond=0):
            raise forms.ValidationError(_("The pickup time is in the past."))
        return pickup_at

    def clean(self) -> None:
        super().clean()
        pickup_at, return_at = map(self.cleaned_data.get, ("pickup_at", "return_at"))
        if pickup_at and return_at and return_at - pickup_at > _LONGEST_RENTAL:
            too_long = _("A rental can last at most %(days)d days.")
            self.add_error("return_at", too_long % {"days": _LONGEST_RENTAL.days})

    @property
    def application(self) -> Application:
        answers = dict(self.cleaned_data)
        return Application(model_name=answers.pop("model"), **answers)
