"""Collects garbage by the clock, because a collection stops every table.

Python collects when allocations outrun frees. Here each new view frees an old one, so young objects
pile up unnoticed, and the collection that finally comes takes tens of milliseconds.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Sized
from importlib import import_module

from django.conf import settings

_YOUNG_EVERY_SECONDS = 0.1
_YOUNG_PER_CHECK = 50
_FULL_EVERY_SECONDS = 60
# A full collection visits every connection's objects, in about 0.3 ms for each. Waiting this long
# for each keeps those pauses to a thousandth of the time, however large the crowd.
_SECONDS_PER_CONNECTION = 0.3
# Pages and closed tables leave garbage, which must not pile up for all that time.
_MOST_GROWTH = 2


async def run(connections: Sized) -> None:
    # Code never becomes garbage, so load it and leave it out of every later collection.
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
    # Python's own schedule stays as a backstop for a burst, but starts no full collection.
    gc.set_threshold(10_000, 10, 1_000_000)
    last_full, kept = time.monotonic(), sys.getallocatedblocks()
    while True:
        for _ in range(_YOUNG_PER_CHECK):
            await asyncio.sleep(_YOUNG_EVERY_SECONDS)
            gc.collect(1)
        interval = max(_FULL_EVERY_SECONDS, len(connections) * _SECONDS_PER_CONNECTION)
        if (
            time.monotonic() - last_full > interval
            or sys.getallocatedblocks() > kept * _MOST_GROWTH
        ):
            gc.collect()
            last_full, kept = time.monotonic(), sys.getallocatedblocks()
