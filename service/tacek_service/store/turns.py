"""A queue for each club inside a worker, so that one locked club cannot drain the pool."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import UUID

from tacek_service.store.database import WAIT_SECONDS, UnavailableError


class Turns:
    def __init__(self) -> None:
        self._locks: dict[UUID, asyncio.Lock] = {}
        self._waiting: Counter[UUID] = Counter()

    def __contains__(self, club: UUID) -> bool:
        return club in self._locks

    @asynccontextmanager
    async def take(self, club: UUID) -> AsyncIterator[None]:
        """Raises UnavailableError when the wait is too long."""
        lock = self._locks.setdefault(club, asyncio.Lock())
        self._waiting[club] += 1
        try:
            try:
                async with asyncio.timeout(2 * WAIT_SECONDS):
                    await lock.acquire()
            except TimeoutError:
                raise UnavailableError("the club is busy") from None
            try:
                yield
            finally:
                lock.release()
        finally:
            self._waiting[club] -= 1
            if not self._waiting[club]:
                del self._waiting[club], self._locks[club]
