from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from fleet import examples
from fleet.forms import PeriodForm, query_for
from fleet.report import report_for
from fleet.views.access import staff_only

_PLAIN_TEXT = "text/plain; charset=utf-8"


@staff_only
@require_safe
def report_page(request: HttpRequest) -> HttpResponse:
    form = PeriodForm(request.GET)
    if not form.is_valid():
        return render(request, "fleet/report.html", {"form": form}, status=HTTPStatus.BAD_REQUEST)
    period = form.period
    context = {
        "form": PeriodForm.showing(period),
        "report": report_for(period),
        "period": period,
        "period_query": query_for(period),
        "is_today": period.first == period.last == timezone.localdate(),
        "examples_on_offer": examples.are_on_offer(),
        "first_example_day": examples.first_example_day(),
    }
    return render(request, "fleet/report.html", context)


@staff_only
@require_safe
def report_text(request: HttpRequest) -> HttpResponse:
    form = PeriodForm(request.GET)
    if not form.is_valid():
        return HttpResponse(form.complaints, _PLAIN_TEXT, status=HTTPStatus.BAD_REQUEST)
    return HttpResponse(report_for(form.period).text, _PLAIN_TEXT)


@staff_only
def add_examples(request: HttpRequest) -> HttpResponse:
    form = PeriodForm(request.GET)
    if request.method == "POST" and form.is_valid():
        try:
            examples.accept_offer(form.period.first)
        except ValidationError as refusal:
            notice = _("The example trips were not added. %(cause)s")
            messages.error(request, notice % {"cause": " ".join(refusal.messages)})
    return _back_to_report(request)


@staff_only
def remove_examples(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        examples.remove_examples()
        messages.success(request, _("The example trips were removed."))
    return _back_to_report(request)


def _back_to_report(request: HttpRequest) -> HttpResponse:
    """Also the answer to a GET, which is how someone who had to sign in first comes back."""
    return redirect(reverse("fleet:report", query=request.GET))
