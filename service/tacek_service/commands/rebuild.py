"""Refilling a club's projections from its log, beside a club that is playing.

A copy is filled by pages and compared with the real rows, with no lock. One transaction then
switches over, and until it commits nothing has changed, so a kill at any point is harmless.
It takes the club's lock only at its end, and what it does there depends on the model:

- One that is not usable has no readers or writers. It was copied before, and gets the tail.
- One whose rows agreed with the copy is left alone, since the writers have kept it right.
- One that is in use and has wrong rows is compared again and mended. Only this grows with the club.
"""

from collections.abc import Collection
from uuid import UUID

from tacek_service.commands.following import follow
from tacek_service.commands.replay import PAGE, Head, Progress, Replay, stored_head
from tacek_service.commands.scratch import Scratch, caught_up, scratch_tables
from tacek_service.projections import behind, inline, lifecycle
from tacek_service.projections.catalogue import Model, versions_of
from tacek_service.store import versions
from tacek_service.store.cache import StateCache
from tacek_service.store.database import Connection, Database
from tacek_service.store.transactions import prefer_indexes

# The most events that are replayed under the club's lock.
LONGEST_TAIL = 2000


async def rebuild(database: Database, club: UUID, progress: Progress | None = None) -> Head:
    """Refill every projection. Raises BrokenLogError, and then nothing has changed."""
    head = await _fill(database, club, [one.MODEL for one in inline.PROJECTIONS], progress)
    await _restart_followers(database, club)
    return head


async def upgrade(database: Database, club: UUID) -> None:
    """Refill the stale projections and those that read them. Raises BrokenLogError."""
    async with database.connection() as connection:
        await stored_head(connection, club)
        recorded = await versions.of_club(connection, club)
    if stale := [one.MODEL for one in inline.PROJECTIONS if one.MODEL.is_stale(recorded)]:
        await _fill(database, club, stale)
    await _restart_followers(database, club)


async def _fill(
    database: Database, club: UUID, models: Collection[Model], progress: Progress | None = None
) -> Head:
    # Their sources are replayed too, since the real tables are ahead of the copy.
    needed = {source for model in models for source in model.with_sources()}
    replay = Replay(club, progress, only=needed)
    async with scratch_tables(database, [t for one in needed for t in one.tables]) as scratch:
        async with caught_up(scratch, replay) as connection:
            agreeing = await _agreeing(scratch, connection, club, models)
        while True:
            async with caught_up(scratch, replay):
                pass
            if await _switch(scratch, replay, models, agreeing):
                return replay.reached


async def _agreeing(
    scratch: Scratch, connection: Connection, club: UUID, models: Collection[Model]
) -> set[Model]:
    """Those in use whose real rows, and those of their sources, equal the copy's."""
    recorded = await versions.of_club(connection, club)
    wrong = {
        model
        for model in models
        for table in model.tables
        if not model.is_usable(recorded) or await scratch.differs(connection, club, table)
    }
    return {model for model in models if wrong.isdisjoint(model.with_sources())}


async def _switch(
    scratch: Scratch, replay: Replay, models: Collection[Model], agreeing: set[Model]
) -> bool:
    """False if the log has run too far ahead meanwhile, as an import makes it."""
    club = replay.club
    async with scratch.database.transaction() as connection:
        await scratch.shadow(connection)
        # Or else another refill could put a model to use while this one is copying into it.
        await connection.execute("SELECT pg_advisory_xact_lock($1)", ~(club.int >> 65))
        recorded = await versions.of_club(connection, club)
        unused = [model for model in models if not model.is_usable(recorded)]
        for table in (table for model in unused for table in model.tables):
            await scratch.publish(connection, club, table)

        await connection.execute("SELECT 1 FROM clubs WHERE club = $1 FOR NO KEY UPDATE", club)
        head = await stored_head(connection, club)
        if head.position - replay.reached.position > LONGEST_TAIL:
            await connection.execute("ROLLBACK AND CHAIN")
            return False
        tail = []
        while replay.reached.position < head.position:
            tail += await replay.project_page(connection, head.position)
        await replay.check_end(connection)
        for model in set(models).difference(unused, agreeing):
            for table in model.tables:
                await scratch.publish(connection, club, table)
        await scratch.unshadow(connection)
        # As one batch, since the real tables of their sources are at its end.
        await inline.project(connection, club, tail, unused)
        await versions.record(connection, club, versions_of(models))
        everything = len(models) == len(inline.PROJECTIONS)
        redone = [
            one.MODEL.name
            for one in behind.FOLLOWERS
            if everything or not one.MODEL.with_sources().isdisjoint(models)
        ]
        await versions.ask_to_redo(connection, club, redone)
    return True


async def _restart_followers(database: Database, club: UUID) -> None:
    """Those that are stale. They read the real tables, and need no club's lock."""
    for follower in behind.FOLLOWERS:
        done = False
        while not done:
            async with database.connection() as connection:
                await stored_head(connection, club)
                if follower.MODEL.is_current(await versions.of_club(connection, club)):
                    break
                await behind.add_checkpoint(connection, club, follower)
            done = await follow(database, StateCache(), club, follower, wait=True)


async def refill(connection: Connection, club: UUID, progress: Progress | None = None) -> Head:
    """Check the log and replace all projections in place, for a club that is being restored.

    It holds the club's lock for the rest of the caller's transaction. Raises BrokenLogError,
    after which the caller must roll back.
    """
    # The followers first: while this waits for their worker, the club's writers need not.
    for table in (*(one.CHECKPOINTS for one in behind.FOLLOWERS), "clubs"):
        await connection.execute(f"SELECT 1 FROM {table} WHERE club = $1 FOR NO KEY UPDATE", club)
    head = await stored_head(connection, club)
    for table in reversed(lifecycle.tables()):
        await connection.execute(f"DELETE FROM {table} WHERE club = $1", club)
    await lifecycle.begin(connection, club)
    await prefer_indexes(connection)
    replay = Replay(club, progress)
    while replay.reached.position < head.position:
        # The tables are counted anew whenever they have doubled.
        await replay.project(connection, min(2 * replay.reached.position + PAGE, head.position))
        await inline.recount(connection)
    await replay.check_end(connection)
    for follower in behind.FOLLOWERS:
        await follower.advance(replay.view(connection))
    return head
