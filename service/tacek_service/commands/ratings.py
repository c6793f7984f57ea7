"""Keeping every club's ratings up with its log. Any number of workers may do it at once."""

import asyncio
import time
from contextlib import suppress
from uuid import UUID

import asyncpg
import structlog

from tacek_service.projections import rater
from tacek_service.store.session import Caller, Reading
from tacek_service.store.store import Store
from tacek_service.store.transactions import WRITE_ON_SNAPSHOT, transaction

RETRY_SECONDS = 30
# While hands pour in, recording them comes first: a round is followed by a rest this many times
# as long, up to a limit.
_REST_FACTOR = 20
_LONGEST_REST_SECONDS = 4

_log = structlog.get_logger()


class RatingsJob:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._failed: dict[UUID, float] = {}

    async def __call__(self) -> None:
        """One round of all clubs. One that fails is set aside for a while, and stops no other."""
        now = time.monotonic()
        self._failed = {club: at for club, at in self._failed.items() if now < at + RETRY_SECONDS}
        for club in await self._pass_over_quiet_clubs():
            if club in self._failed:
                continue
            try:
                await catch_up(self._store, club)
            except Exception as error:
                if not await self._store.database.can_write():
                    raise
                _log.error("rating failed", club=str(club), exc_info=error)
                self._failed[club] = time.monotonic()
        await asyncio.sleep(min((time.monotonic() - now) * _REST_FACTOR, _LONGEST_REST_SECONDS))

    async def _pass_over_quiet_clubs(self) -> list[UUID]:
        """One statement moves the checkpoints of all clubs with only cards; gives the others."""
        async with self._store.database.connection() as connection:
            rows = await connection.fetch(
                """WITH behind AS MATERIALIZED (
                       SELECT club, head.position, (
                           SELECT min(position + 0) FROM events
                           WHERE club = head.club AND type = ANY($1)
                             AND position > own.position AND position <= head.position) AS due
                       FROM rating_checkpoints own JOIN clubs head USING (club)
                       WHERE own.position < head.position FOR UPDATE OF own SKIP LOCKED),
                   quiet AS (
                       UPDATE rating_checkpoints own SET position = behind.position FROM behind
                       WHERE own.club = behind.club AND due IS NULL)
                   SELECT club FROM behind WHERE due IS NOT NULL ORDER BY random()""",
                rater.FOLLOWED_TYPES,
            )
        return [row["club"] for row in rows]


async def catch_up(store: Store, club: UUID) -> None:
    """Rate one club up to its head, unless somebody else is at it or has just done it."""
    async with store.database.connection() as connection:
        with suppress(asyncpg.SerializationError):
            async with transaction(connection, WRITE_ON_SNAPSHOT):
                head = await connection.fetchval(
                    """SELECT head.position FROM rating_checkpoints own JOIN clubs head USING (club)
                       WHERE club = $1 AND own.position < head.position
                       FOR UPDATE OF own SKIP LOCKED""",
                    club,
                )
                if head is not None:
                    await rater.advance(Reading(connection, Caller(club), head, store.cache))
