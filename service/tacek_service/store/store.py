"""The ways in: read a club, write to it under its lock, or append on a guess."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any
from uuid import UUID

from tacek_domain.stream import Decision
from tacek_service.store import log, receipts
from tacek_service.store.appender import Appender, Projector
from tacek_service.store.cache import StateCache
from tacek_service.store.database import Database
from tacek_service.store.receipts import Attempt
from tacek_service.store.session import Caller, Reading, Writing, not_found
from tacek_service.store.turns import Turns


class Store:
    def __init__(self, database: Database, projector: Projector) -> None:
        self.database = database
        self.cache = StateCache()
        # It may lead to a promoted replica or a restored copy, whose log went another way.
        database.on_connect.append(self.cache.clear)
        # Told the club and the number of new events after each append of this worker.
        self.watchers: list[Callable[[UUID, int], None]] = []
        self._projector = projector
        self._turns = Turns()
        self._appender = Appender(database, self._turns, projector)

    @asynccontextmanager
    async def read(self, caller: Caller) -> AsyncIterator[Reading]:
        async with self.database.transaction(snapshot=True) as connection:
            position = await log.head(connection, caller.club)
            if position is None:
                raise not_found(f"club {caller.club}")
            yield Reading(connection, caller, position, self.cache)

    @asynccontextmanager
    async def write(
        self, caller: Caller, attempt: Attempt | None = None, *, founding: bool = False
    ) -> AsyncIterator[Writing]:
        """With `founding` the club's head is not locked: the caller is about to insert it."""
        async with self._turns.take(caller.club), self.database.transaction() as connection:
            position, repeat = 0, False
            if not founding:
                ((position, repeat),) = await connection.fetch(
                    "SELECT * FROM lock_club($1, $2)", caller.club, attempt and attempt.key
                )
            if position is None:
                raise not_found(f"club {caller.club}")
            writing = Writing(connection, caller, position, self.cache, self._projector, attempt)
            if attempt and repeat:
                writing.receipt = await receipts.find(connection, caller.club, attempt)
            yield writing
        writing.committed()
        if writing.position > position:
            self._announce(caller.club, writing.position - position)

    async def try_append(
        self, caller: Caller, decision: Decision[Any], attempt: Attempt | None
    ) -> int | None:
        """Store a decision made without the lock, and give its last position.

        Gives None, and stores nothing, if the stream has moved or the key has a receipt.
        """
        append = log.Append(caller.club, caller.token, decision, attempt)
        position = await self._appender.append(append)
        if position == log.STALE:
            return None
        self.cache.put(caller.club, decision.state, position)
        self._announce(caller.club, len(decision.entries))
        return position

    def _announce(self, club: UUID, events: int) -> None:
        for watcher in self.watchers:
            watcher(club, events)
