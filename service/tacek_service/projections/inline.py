"""The read models that are kept in the transaction of the append, and so are never behind."""

from collections.abc import Sequence
from typing import Protocol
from uuid import UUID

from tacek_domain.game import Event
from tacek_service.projections import (
    hands,
    imports,
    ledger,
    seasons,
    sittings,
    statistics,
    transfers,
)
from tacek_service.store.database import Connection
from tacek_service.store.log import Change
from tacek_service.store.writes import Writes


class Projection(Protocol):
    """A module. Its rows must come out the same however the log is cut into batches."""

    @property
    def TABLES(self) -> tuple[str, ...]: ...  # noqa: N802

    @property
    def FOLLOWS(self) -> tuple[type[Event], ...]: ...  # noqa: N802

    async def apply(self, writes: Writes, club: UUID, changes: Sequence[Change]) -> None: ...


# `sittings` comes first and writes its days at once, since others read them.
PROJECTIONS: tuple[Projection, ...] = (
    sittings,
    hands,
    transfers,
    seasons,
    imports,
    ledger,
    statistics,
)
TABLES = [table for projection in PROJECTIONS for table in projection.TABLES]


async def recount(connection: Connection) -> None:
    """Between the batches of a long transaction, whose rows autovacuum cannot see.

    On tables that it believes tiny the planner takes any index, and the job would slow as it goes.
    Since `club` is not sampled, this only estimates their sizes.
    """
    tables = ", ".join(f"{table} (club)" for table in ("events", *TABLES))
    await connection.execute(f"ANALYZE (SKIP_LOCKED) {tables}; DISCARD PLANS")


class InlineProjector:
    def __init__(self) -> None:
        self._followed = frozenset(kind for one in PROJECTIONS for kind in one.FOLLOWS)

    def follows(self, event: Event) -> bool:
        return type(event) in self._followed

    async def apply(self, connection: Connection, club: UUID, changes: Sequence[Change]) -> None:
        writes = Writes(connection)
        for projection in PROJECTIONS:
            if own := [change for change in changes if type(change.event) in projection.FOLLOWS]:
                await projection.apply(writes, club, own)
        await writes.send()
