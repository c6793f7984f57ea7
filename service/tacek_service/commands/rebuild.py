"""Refilling a club's projections from its log."""

from uuid import UUID

from tacek_service.commands.replay import Head, Progress, Replay, stored_head
from tacek_service.projections import inline, rater
from tacek_service.store.database import Connection, Database
from tacek_service.store.transactions import prefer_indexes


async def rebuild(database: Database, club: UUID, progress: Progress | None = None) -> Head:
    """One transaction, so readers see the old rows until the new ones are whole."""
    async with database.transaction() as connection:
        return await refill(connection, club, progress)


async def refill(connection: Connection, club: UUID, progress: Progress | None = None) -> Head:
    """Check the club's log and replace all its projections, in the caller's transaction.

    It takes the club's lock. Raises BrokenLogError, after which the caller must roll back.
    """
    # The ratings first: while this waits for their worker, the club's writers need not.
    await connection.execute("SELECT FROM rating_checkpoints WHERE club = $1 FOR UPDATE", club)
    await connection.execute("SELECT FROM clubs WHERE club = $1 FOR NO KEY UPDATE", club)
    head = await stored_head(connection, club)
    for table in reversed([*inline.TABLES, *rater.TABLES]):
        await connection.execute(f"DELETE FROM {table} WHERE club = $1", club)
    await prefer_indexes(connection)
    replay = Replay(club, progress)
    while replay.reached.position < head.position:
        await replay.project_page(connection, head.position)
        await inline.recount(connection)
    await replay.check_end(connection)
    await rater.advance(replay.view(connection))
    return head
