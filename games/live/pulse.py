"""The one background task of a process: it fires deadlines, catches up its rooms, and tidies."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from django.utils import timezone

from games import tables
from games.models import Table
from games.presenters import present_chat
from games.refusals import Reason, Refusal
from games.services import flow, housekeeping
from games.services.game import Game

from .database import in_database
from .hub import hub

_BEAT = timedelta(seconds=1)
# Shorter than any wait that a table sets, so each is found before it is due.
_CLOCK_BEAT = timedelta(seconds=0.5)
_SWEEP_EVERY = timedelta(minutes=10)

_log = logging.getLogger(__name__)


async def run() -> None:
    async with _surviving("Renewing the clocks"):
        for code in await in_database(_codes_with_a_deadline):
            await _apply(code, flow.resume)
    await asyncio.gather(_keep_time(), _keep_rooms_current(), _keep_house())


async def _keep_time() -> None:
    """Each beat, wake the tables that fall due before the next one, each at its own moment."""
    while True:
        next_beat = timezone.now() + _CLOCK_BEAT
        async with _surviving("Reading the clocks"):
            for moment, code in await in_database(_due_by, next_beat):
                await _sleep_until(moment)
                await _apply(code, flow.wake)
        await _sleep_until(next_beat)


async def _keep_rooms_current() -> None:
    """Whatever another process wrote, or a lost announcement missed, shows within a beat."""
    while True:
        await asyncio.sleep(_BEAT.total_seconds())
        if not (rooms := dict(hub.rooms)):
            continue
        async with _surviving("Comparing versions"):
            latest = await in_database(_versions_of, rooms.keys())
            for code, room in rooms.items():
                if code not in latest:
                    for watcher in room.watchers:
                        watcher.dismiss(Refusal(Reason.NO_TABLE))
                    continue
                version, chat_sequence = latest[code]
                if version > room.table.version:
                    hub.announce(await in_database(tables.look, code))
                if chat_sequence > room.chat.sequence:
                    hub.announce(await in_database(present_chat, code))


async def _keep_house() -> None:
    while True:
        async with _surviving("Tidying old tables"):
            await in_database(housekeeping.sweep, timezone.now())
        await asyncio.sleep(_SWEEP_EVERY.total_seconds())


async def _apply(code: str, service: Callable[[Game], None]) -> None:
    async with _surviving("A table's clock"):
        hub.announce(await in_database(tables.change, code, service))


@asynccontextmanager
async def _surviving(job: str) -> AsyncIterator[None]:
    """The pulse must outlive any one failure, or every table would freeze."""
    try:
        yield
    except Exception:
        _log.exception("%s failed", job)


async def _sleep_until(moment: datetime) -> None:
    # Timers may fire a millisecond early. The cap is for a system clock that was set back.
    wait = min(moment - timezone.now(), _BEAT)
    await asyncio.sleep(wait.total_seconds() + 0.002)


def _codes_with_a_deadline() -> list[str]:
    waiting = Table.objects.filter(wake_at__isnull=False, deadline__isnull=False)
    return list(waiting.values_list("code", flat=True))


def _due_by(moment: datetime) -> list[tuple[datetime, str]]:
    due = Table.objects.filter(wake_at__lte=moment).order_by("wake_at")
    return [(wake_at, code) for wake_at, code in due.values_list("wake_at", "code") if wake_at]


def _versions_of(codes: Collection[str]) -> dict[str, tuple[int, int]]:
    rows = Table.objects.filter(code__in=codes).values_list("code", "version", "chat_sequence")
    return {code: (version, chat_sequence) for code, version, chat_sequence in rows}
