from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.codes import read_code
from games.models import Table
from games.refusals import Reason, Refusal, explain_rule_error
from games.rules import MAX_BET, RULE_SETS, Chips, RuleError, parse_bet, parse_names
from games.services.opening import TableOptions
from games.vocabulary import TERMS

_DEFAULTS = TableOptions()
_CLOCK_RANGE = range(2, 301)
_CLOCK_MESSAGE = _("Enter 2 to 300 seconds, or 0 for no clock.")


class _ClockField(forms.IntegerField):
    default_error_messages = {"invalid": _CLOCK_MESSAGE}

    def __init__(self, *, default: int, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "numeric", "placeholder": default})
        super().__init__(required=False, widget=widget, help_text=_("0 for no clock"), **options)
        self._default = default

    def clean(self, value: Any) -> int:
        seconds: int | None = super().clean(value)
        if seconds and seconds not in _CLOCK_RANGE:
            raise ValidationError(_CLOCK_MESSAGE)
        return self._default if seconds is None else seconds


class _ChipsField(forms.Field):
    """An amount, read as a bet is read."""

    def __init__(self, *, default: Chips, **options: Any) -> None:
        placeholder = _("No limit") if default == MAX_BET else f"{default:,}"
        widget = forms.TextInput({"inputmode": "numeric", "placeholder": placeholder})
        super().__init__(required=False, widget=widget, **options)
        self._default = default

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, Chips):
            return "" if value == MAX_BET else f"{value:,}"
        return value

    def to_python(self, value: Any) -> Chips:
        try:
            return parse_bet(value) if value and value.strip() else self._default
        except RuleError as error:
            raise ValidationError(explain_rule_error(error)) from None


class _SwitchField(forms.BooleanField):
    """Unlike Django's checkbox, reads `off` and `0` as off."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=_Switch(), **options)

    def to_python(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError(_("Send “on” or “off”."))
        return value


class _Switch(forms.CheckboxInput):
    _VALUES = {
        "on": True,
        "true": True,
        "1": True,
        "off": False,
        "false": False,
        "0": False,
        "": False,
    }

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return self._VALUES.get(data.get(name, "").strip().lower())


class SettingsForm(forms.Form):
    """What the host may change between rounds. An empty field means its default."""

    turn_seconds = _ClockField(label=_("Seconds per turn"), default=_DEFAULTS.turn_seconds)
    bet_seconds = _ClockField(label=_("Seconds to bet"), default=_DEFAULTS.bet_seconds)
    min_bet = _ChipsField(label=_("Minimum bet"), default=_DEFAULTS.min_bet)
    max_bet = _ChipsField(label=_("Maximum bet"), default=_DEFAULTS.max_bet)
    listed = _SwitchField(label=_("List this table in the lobby, where anyone can join it"))

    def __init__(self, data: Any = None, *, table: Table | None = None) -> None:
        initial = {name: getattr(table, name) for name in self.base_fields} if table else None
        super().__init__(data, initial=initial)
        self._table = table

    def clean(self) -> None:
        values = self.cleaned_data
        least, most = values.get("min_bet"), values.get("max_bet")
        stack = self._table.starting_chips if self._table else values.get("starting_chips")
        if least and most and least > most:
            self.add_error("min_bet", _("The minimum bet cannot be more than the maximum."))
        elif least and stack and least > stack:
            self.add_error("min_bet", _("The minimum bet cannot be more than the starting chips."))


class OpenTableForm(SettingsForm):
    names = forms.Field(
        label=_("Your name"),
        required=False,
        help_text=_("Sharing this device? Separate the names with commas."),
        widget=forms.TextInput({"autocomplete": "nickname", "enterkeyhint": "go"}),
    )
    rules = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        choices=[(name, TERMS[name]) for name in RULE_SETS],
        help_text=_("Classic is hit or stay. Casino adds double, split, surrender and insurance."),
    )
    starting_chips = _ChipsField(label=_("Starting chips"), default=_DEFAULTS.starting_chips)
    coach = _SwitchField(label=_("Allow hints from the coach"))

    def clean_names(self) -> tuple[str, ...]:
        typed = self.cleaned_data["names"] or ""
        try:
            return parse_names(typed) if typed.strip() else ()
        except RuleError as error:
            raise ValidationError(explain_rule_error(error)) from None

    def clean_rules(self) -> str:
        return self.cleaned_data["rules"] or _DEFAULTS.rules

    @property
    def options(self) -> TableOptions:
        return TableOptions(**{name: self.cleaned_data[name] for name in vars(_DEFAULTS)})

    @property
    def has_option_errors(self) -> bool:
        return bool(self.errors.keys() - {"names"})


class JoinForm(forms.Form):
    code = forms.CharField(
        label=_("Table code"),
        widget=forms.TextInput(
            {"placeholder": "xxxx-xxxx-xxxx", "autocapitalize": "none", "autocomplete": "off"}
        ),
    )

    def clean_code(self) -> str:
        code = read_code(self.cleaned_data["code"])
        if code is None or not Table.objects.filter(code=code).exists():
            # On a phone the field is below the first screen, and so would its refusal be.
            self.fields["code"].widget.attrs["autofocus"] = True
            raise ValidationError(Refusal(Reason.NO_TABLE).words)
        return code
