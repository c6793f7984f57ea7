"""Heavy reads on a streaming replica, whenever it has the club just as the primary has."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, Literal, TypeVar

import structlog

from tacek_domain.refusal import Refusal
from tacek_service.store.database import Database
from tacek_service.store.session import Caller, Reading
from tacek_service.store.store import Store

T = TypeVar("T")
Query = Callable[[Reading], Awaitable[T]]
Outcome = Literal["served", "behind", "away"]

PATIENCE_SECONDS = 2.0
_PROBE_SECONDS = 1.0

# All that an answer can rest on. Names and ratings change without moving the head, and the hash
# tells a copy of this log from one that has gone its own way.
_MARK = """
    SELECT position, hash,
           (SELECT position FROM rating_checkpoints WHERE club = $1),
           (SELECT array_agg((name, version, redo) ORDER BY name)::text
            FROM projection_versions WHERE club = $1),
           (SELECT sha256(convert_to(array_agg(name ORDER BY player)::text, 'UTF8'))
            FROM players WHERE club = $1)
    FROM clubs WHERE club = $1"""

_log = structlog.get_logger()


class Replica:
    def __init__(self, database: Database, primary: Store, note: Callable[[Outcome], None]) -> None:
        self._database = database
        self._primary = primary
        self._note = note
        self._away = False
        self._tasks: set[asyncio.Task[Any]] = set()

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        await self._database.open()
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            self._database.close()

    async def read(self, caller: Caller, query: Query[T]) -> tuple[T, int] | None:
        """The answer and its position, or None if the primary must be asked."""
        if self._away:
            self._note("away")
            return None
        async with self._primary.database.connection() as connection:
            mark = await connection.fetchrow(_MARK, caller.club)
        if mark is None:
            return None
        attempt = self._spawn(self._attempt(caller, tuple(mark), query))
        try:
            # Shielded, since even a cancelled query waits for a word from the server.
            found = await asyncio.wait_for(asyncio.shield(attempt), PATIENCE_SECONDS)
        except Refusal:
            raise
        except Exception as error:
            self._set_aside(error)
            self._note("away")
            return None
        finally:
            attempt.cancel()
        self._note("served" if found else "behind")
        return found

    async def _attempt(
        self, caller: Caller, mark: tuple[Any, ...], query: Query[T]
    ) -> tuple[T, int] | None:
        async with self._database.transaction(snapshot=True) as connection:
            if tuple(await connection.fetchrow(_MARK, caller.club) or ()) != mark:
                return None
            view = Reading(connection, caller, mark[0], self._primary.cache)
            return await query(view), view.position

    def _set_aside(self, error: Exception) -> None:
        """No further request waits for it until it has answered a probe."""
        if not self._away:
            self._away = True
            _log.warning("replica set aside", cause=type(error.__cause__ or error).__name__)
            self._spawn(self._await_return())

    async def _await_return(self) -> None:
        while self._away:
            await asyncio.sleep(_PROBE_SECONDS)
            with suppress(Exception):
                async with self._database.connection() as connection:
                    await connection.execute("SELECT 1")
                self._away = False

    def _spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        if not task.cancelled():
            task.exception()  # Else asyncio logs the failure of an attempt that was given up.
