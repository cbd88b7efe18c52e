"""Changes that arrive while the database thread is busy share a commit, and one wait for the disk.

None of them is answered before that commit is done.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from django.db import connection, transaction

from games.services import store

from .database import in_database

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

# A larger group would keep its first change waiting too long for its last.
_LARGEST_GROUP = 32


@dataclass
class _Change:
    code: str
    work: Callable[[], Any]
    answer: asyncio.Future[Any]


class _Committer:
    def __init__(self) -> None:
        self._waiting: list[_Change] = []
        self._task: asyncio.Task[None] | None = None

    async def __call__(
        self, work: Callable[[str, *_Arguments], _Result], code: str, *arguments: *_Arguments
    ) -> _Result:
        """Run `work(code, ...)`, which changes that table in a transaction of its own."""
        answer: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Change(code, partial(work, code, *arguments), answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._commit_all())
        return await answer

    async def _commit_all(self) -> None:
        while self._waiting:
            # By table, so that two workers take their locks in one order and cannot deadlock.
            group = sorted(self._waiting[:_LARGEST_GROUP], key=lambda change: change.code)
            del self._waiting[:_LARGEST_GROUP]
            try:
                outcomes = await in_database(_commit, [change.work for change in group])
            except Exception as error:
                outcomes = [error] * len(group)
            for change, outcome in zip(group, outcomes, strict=True):
                _answer(change.answer, outcome)


def _commit(group: list[Callable[[], Any]]) -> list[Any]:
    if len(group) == 1:
        return [group[0]()]
    # Savepoints are numbered. With the same names each time, their statements stay prepared.
    connection.clean_savepoints()
    try:
        with transaction.atomic():
            return [_attempt(work) for work in group]
    except BaseException:
        store.forget_all()
        raise


def _attempt(work: Callable[[], Any]) -> Any:
    """Inside the group its transaction is a savepoint, so a change that fails, fails alone."""
    try:
        return work()
    except Exception as error:
        if transaction.get_rollback():  # The whole transaction is lost, and so is the group.
            raise
        return error


def _answer(answer: asyncio.Future[Any], outcome: Any) -> None:
    if answer.done():  # Its socket has gone.
        return
    if isinstance(outcome, Exception):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)


in_shared_commit = _Committer()
