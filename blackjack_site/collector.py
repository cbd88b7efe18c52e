"""Collects garbage by the clock, because a collection stops every table.

Python collects when allocations outrun frees. Here each new view frees an old one, so young objects
pile up unnoticed, and the collection that finally comes takes tens of milliseconds.
"""

import asyncio
import gc
import time
from importlib import import_module

from django.conf import settings

_YOUNG_EVERY_SECONDS = 0.1
_FULL_EVERY_SECONDS = 60
# A full collection takes longer the more sockets there are, so then it comes less often.
_MOST_TIME_IN_FULL = 0.001


async def run() -> None:
    # Code never becomes garbage, so load it and leave it out of every later collection.
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
    # Python's own schedule stays as a backstop for a burst, but starts no full collection.
    gc.set_threshold(10_000, 10, 1_000_000)
    full_at = time.monotonic() + _FULL_EVERY_SECONDS
    while True:
        await asyncio.sleep(_YOUNG_EVERY_SECONDS)
        if (started := time.monotonic()) < full_at:
            gc.collect(1)
        else:
            gc.collect()
            took = time.monotonic() - started
            full_at = started + max(_FULL_EVERY_SECONDS, took / _MOST_TIME_IN_FULL)
