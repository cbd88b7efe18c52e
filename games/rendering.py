"""Views become HTML here. Each part is rendered once and reused for as long as it is unchanged."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString, mark_safe

from games.presenters import ChatView, TableView
from games.refusals import Refusal
from games.services.command import Command
from games.services.offers import form_id
from games.viewer import Invitation, Viewer

# Filled in last, so that the rest can be shared. Users' text is escaped and can never hold a "<".
_CSRF_SLOT = "<!--csrf-->"
_CLOCK_SLOT = "<!--clock-->"


@dataclass(frozen=True, slots=True)
class Refused:
    """A refusal, with the form that it belongs beside."""

    refusal: Refusal
    command: Command

    @property
    def form_id(self) -> str:
        sent = form_id(self.command.action, self.command.seat)
        return sent if sent.isascii() else ""


def render_table(view: TableView, viewer: Viewer, refused: Refused | None = None) -> SafeString:
    # The invitation lies on the felt only until there are cards to show.
    invitation = None if view.round or view.closed else viewer.invitation
    render = _render_shell if refused else _render_shared_shell
    html = render(view, view.role_of(viewer.guest), viewer.language, invitation, refused)
    token = f'<input type="hidden" name="csrfmiddlewaretoken" value="{viewer.csrf_token}">'
    return mark_safe(html.replace(_CSRF_SLOT, token).replace(_CLOCK_SLOT, _clock(view)))


@lru_cache(maxsize=64)
def render_chat(view: ChatView, language: str) -> SafeString:
    return _render("chat_lines", language, chat=view)


def render_refusal(refused: Refused, language: str) -> SafeString:
    return _render("refusal", language, refused=refused)


def _render_shell(
    view: TableView,
    role: str | None,
    language: str,
    invitation: Invitation | None,
    refused: Refused | None,
) -> str:
    controls = view.controls[role]
    mine = [seat for seat in view.seats if seat.id in controls.seat_ids]
    return _render(
        "table",
        language,
        table=view,
        controls=controls,
        mine=mine,
        focus=next((seat for seat in mine if seat.turn), mine[0] if mine else None),
        invitation=invitation,
        refused=refused,
        dealer=_part("dealer", language, dealer=view.dealer),
        terms=_part("terms", language, terms=view.terms),
        seats=[_part("seat", language, seat=seat, mine=seat in mine) for seat in view.seats],
        seal=_part("seal", language, commitment=view.commitment, settled=bool(view.result)),
        result=view.result
        and _part("result", language, code=view.code, result=view.result, receipt=view.receipt),
        record=_part("record", language, code=view.code, commitment=view.commitment),
        standings=_part("standings", language, standings=view.standings),
    )


def _render(name: str, language: str, **context: Any) -> SafeString:
    with translation.override(language):
        html = render_to_string(f"games/table/{name}.html", context)
    return mark_safe("\n".join(filter(None, map(str.strip, html.split("\n")))))


_part = lru_cache(maxsize=4096)(_render)
_render_shared_shell = lru_cache(maxsize=128)(_render_shell)


def _clock(view: TableView) -> str:
    """The time left, not the time of day: the device's own clock may be wrong."""
    if view.deadline is None:
        return ""
    left = max(0, round((view.deadline - timezone.now()).total_seconds() * 1000))
    return (
        f'<span class="clock" id="clock" role="timer" data-left="{left}"'
        f' data-length="{view.clock_seconds * 1000}">{-(-left // 1000)}</span>'
    )
