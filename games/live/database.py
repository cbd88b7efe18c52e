"""The sockets' one database thread. It keeps its connection, and the event loop never waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="tables")


async def in_database(work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    def run() -> _Result:
        try:
            return work(*arguments)
        except Error:
            # It may be dead; the next call opens a new one.
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_thread, run)
