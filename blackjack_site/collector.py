"""Collects garbage by the clock, because a collection stops every table.

Python collects when allocations outrun frees. Here each new view frees an old one, so young objects
pile up unnoticed, and the collection that finally comes takes tens of milliseconds.
"""

import asyncio
import gc
from importlib import import_module

from django.conf import settings

_YOUNG_EVERY_SECONDS = 0.1
_YOUNG_PER_FULL = 600


async def run() -> None:
    # Code never becomes garbage, so load it and leave it out of every later collection.
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
    # Python's own schedule stays as a backstop for a burst, but starts no full collection.
    gc.set_threshold(10_000, 10, 1_000_000)
    while True:
        for _ in range(_YOUNG_PER_FULL):
            await asyncio.sleep(_YOUNG_EVERY_SECONDS)
            gc.collect(1)
        gc.collect()
