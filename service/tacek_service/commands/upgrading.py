"""The job that fills stale projections after an upgrade, with no step by the operator."""

import asyncio
from contextlib import closing
from uuid import UUID

import structlog

from tacek_service.commands.following import Rounds
from tacek_service.commands.rebuild import upgrade
from tacek_service.projections import lifecycle
from tacek_service.projections.catalogue import versions_of
from tacek_service.store import versions
from tacek_service.store.database import Database
from tacek_service.store.transactions import allow_long_silence, prefer_indexes

# Once all is current, only a killed rebuild or a restored backup can leave work.
REST_SECONDS = 30

_log = structlog.get_logger()


class UpgradingJob:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._rounds = Rounds(database, "filling projections failed")

    async def __call__(self) -> None:
        async with self._database.transaction(snapshot=True) as connection:
            await prefer_indexes(connection)  # Or PostgreSQL would load its compiler for this.
            clubs = await versions.clubs_without(connection, versions_of(lifecycle.models()))
        if not clubs:
            await asyncio.sleep(REST_SECONDS)
            return
        # Connections of its own, so that requests keep theirs and no statement times out.
        with closing(Database(self._database.url, size=2, timeout=None)) as own:
            await own.open()
            await self._rounds.run(clubs, lambda club: _upgrade_unless_claimed(own, club))


async def _upgrade_unless_claimed(database: Database, club: UUID) -> None:
    """The claim only saves other workers the same work, and ends with a killed worker."""
    async with database.transaction() as claim:
        await allow_long_silence(claim)
        # With no arguments it leaves no open portal, whose snapshot would hold back vacuum.
        key = club.int >> 65
        if await claim.execute(f"SELECT 1 WHERE pg_try_advisory_xact_lock({key})") == "SELECT 1":
            await upgrade(database, club)
            _log.info("projections are current", club=str(club))
