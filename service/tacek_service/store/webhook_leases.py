"""Webhooks as the deliverer sees them. Only the holder of a lease delivers or moves a checkpoint.

Nothing here locks a club's head row, so delivery never delays a writer.
"""

from uuid import UUID

from msgspec import Struct, structs

from tacek_service.store import log
from tacek_service.store.database import Connection
from tacek_service.store.webhooks import Delivery, Status

KEPT_DELIVERIES = 1000
# Positions searched for a wanted event by one statement.
_STRIDE = 5000

_HELD = "club = $1 AND webhook = $2 AND lease = $3"
_EVENT_DUE = """status = 'active' AND coalesce(retry_at <= now(), true)
                AND webhooks.position < clubs.position"""
_CLAIMABLE = f"""SELECT club, webhook FROM webhooks JOIN clubs USING (club)
                 WHERE leased_until <= now() AND (ping IS NOT NULL OR {_EVENT_DUE})"""
_LONGEST_WAITING = "ORDER BY leased_until FOR UPDATE OF webhooks SKIP LOCKED"


class Lease(Struct, frozen=True):
    club: UUID
    webhook: UUID
    id: UUID
    failing: bool

    @property
    def key(self) -> tuple[UUID, UUID, UUID]:
        return self.club, self.webhook, self.id


class Errand(Struct, frozen=True):
    """A leased webhook that has something due."""

    url: str
    event_types: list[str] | None
    secrets: list[str]
    position: int
    head: int
    revision: int
    failures: int
    ping: UUID | None


class Backlog(Struct, frozen=True):
    """Of all active webhooks. `events` counts positions behind the head, wanted or not."""

    events: int
    failing_webhooks: int
    oldest_seconds: float


async def claim(connection: Connection, sound: int, failing: int, seconds: float) -> list[Lease]:
    """Lease at most so many webhooks whose last attempt succeeded, and so many of the others."""
    rows = await connection.fetch(
        f"""WITH sound AS ({_CLAIMABLE} AND failures = 0 {_LONGEST_WAITING} LIMIT $1),
                 failing AS ({_CLAIMABLE} AND failures > 0 {_LONGEST_WAITING} LIMIT $2)
            UPDATE webhooks
            SET lease = gen_random_uuid(), leased_until = now() + make_interval(secs => $3)
            WHERE (club, webhook) IN (TABLE sound UNION ALL TABLE failing)
            RETURNING club, webhook, lease, failures > 0""",
        sound,
        failing,
        seconds,
    )
    return [Lease(*row) for row in rows]


async def release(connection: Connection, lease: Lease) -> None:
    await connection.execute(
        f"UPDATE webhooks SET lease = NULL, leased_until = now() WHERE {_HELD}", *lease.key
    )


async def errand(connection: Connection, lease: Lease, seconds: float) -> Errand | None:
    """None if nothing is due, or if the lease will not last for `seconds` more."""
    row = await connection.fetchrow(
        f"""SELECT url, event_types,
                   array_remove(
                       ARRAY[secret, CASE WHEN old_secret_until > now() THEN old_secret END], NULL),
                   webhooks.position, clubs.position, revision, failures, ping
            FROM webhooks JOIN clubs USING (club)
            WHERE {_HELD} AND leased_until > now() + make_interval(secs => $4)
              AND (ping IS NOT NULL OR {_EVENT_DUE})""",
        *lease.key,
        seconds,
    )
    return None if row is None else Errand(*row)


async def next_event(connection: Connection, lease: Lease, due: Errand) -> log.Record | None:
    """None if the next stretch of the log has no wanted event; the checkpoint then skips it."""
    end = min(due.head, due.position + _STRIDE)
    row = await connection.fetchrow(
        f"""SELECT {log.COLUMNS} FROM events
            WHERE club = $1 AND position > $2 AND position <= $3
              AND ($4::text[] IS NULL OR type = ANY($4))
            ORDER BY position LIMIT 1""",
        lease.club,
        due.position,
        end,
        due.event_types,
    )
    if row is None:
        await advance(connection, lease, due, end)
    return None if row is None else log.Record(*row)


async def advance(connection: Connection, lease: Lease, due: Errand, position: int) -> None:
    await connection.execute(
        f"""UPDATE webhooks SET position = $5, failures = 0, retry_at = NULL
            WHERE {_HELD} AND revision = $4""",
        *lease.key,
        due.revision,
        position,
    )


async def postpone(
    connection: Connection, lease: Lease, due: Errand, seconds: float, status: Status
) -> None:
    await connection.execute(
        f"""UPDATE webhooks SET failures = failures + 1, status = $6,
                retry_at = CASE WHEN $6 = 'active' THEN now() + make_interval(secs => $5) END
            WHERE {_HELD} AND revision = $4 AND status = 'active'""",
        *lease.key,
        due.revision,
        seconds,
        status,
    )


async def note(connection: Connection, lease: Lease, due: Errand, delivery: Delivery) -> None:
    """Add an attempt to the delivery log, and drop the oldest. A ping is then done."""
    await connection.execute(
        f"""WITH counted AS (
                UPDATE webhooks SET attempts = attempts + 1, ping = nullif(ping, $4)
                WHERE {_HELD} RETURNING attempts),
            dropped AS (
                DELETE FROM webhook_deliveries WHERE club = $1 AND webhook = $2
                AND number <= (TABLE counted) - {KEPT_DELIVERIES})
            INSERT INTO webhook_deliveries
            SELECT $1, $2, attempts, $5, $6, $7, $8, $9, $10, $11 FROM counted""",
        *lease.key,
        due.ping,
        *structs.astuple(delivery),
    )


async def backlog(connection: Connection) -> Backlog:
    (row,) = await connection.fetch(
        """SELECT coalesce(sum(clubs.position - webhooks.position), 0)::bigint,
                  count(*) FILTER (WHERE failures > 0),
                  coalesce(extract(epoch FROM now() - min(recorded_at)), 0)::float8
           FROM webhooks JOIN clubs USING (club)
           JOIN events ON events.club = webhooks.club AND events.position = webhooks.position + 1
           WHERE status = 'active'"""
    )
    return Backlog(*row)
