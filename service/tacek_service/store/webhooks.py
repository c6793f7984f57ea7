"""A club's webhooks and their delivery logs, as an owner manages them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal
from uuid import UUID

from msgspec import Struct

from tacek_domain.club import already_exists
from tacek_service.sender import Outcome
from tacek_service.store.session import Reading, Writing, not_found

Status = Literal["active", "disabled", "gone", "abandoned", "deleted"]

_COLUMNS = """webhook, number, url, event_types, status, created_at, position, failures, retry_at,
              CASE WHEN old_secret_until > now() THEN old_secret_until END"""


class WebhookRow(Struct, frozen=True):
    id: UUID
    number: int
    url: str
    event_types: list[str] | None
    status: Status
    created_at: datetime
    position: int
    failures: int
    retry_at: datetime | None
    old_secret_until: datetime | None


class Delivery(Struct, frozen=True):
    """One attempt to deliver a message.

    `message` is its `webhook-id`, and `position` is null for a ping. `status` is the
    receiver's HTTP status, if it gave one.
    """

    message: str
    type: str
    position: int | None
    sent_at: datetime
    duration_ms: int
    outcome: Outcome
    status: int | None


async def insert(
    tx: Writing, webhook: UUID, url: str, types: Sequence[str] | None, secret: str, position: int
) -> None:
    if not await tx.connection.fetchval(
        """INSERT INTO webhooks (club, webhook, number, url, event_types, secret, position)
           SELECT $1, $2, coalesce(max(number), 0) + 1, $3, $4, $5, $6 FROM webhooks WHERE club = $1
           ON CONFLICT DO NOTHING RETURNING true""",
        tx.club,
        webhook,
        url,
        types,
        secret,
        position,
    ):
        raise already_exists(webhook)


async def get(view: Reading, webhook: UUID, *, deleted: bool = False) -> WebhookRow:
    row = await view.connection.fetchrow(
        f"""SELECT {_COLUMNS} FROM webhooks
            WHERE club = $1 AND webhook = $2 AND ($3 OR status <> 'deleted')""",
        view.club,
        webhook,
        deleted,
    )
    if row is None:
        raise not_found(f"webhook {webhook}")
    return WebhookRow(*row)


async def of_club(view: Reading) -> list[WebhookRow]:
    rows = await view.connection.fetch(
        f"SELECT {_COLUMNS} FROM webhooks WHERE club = $1 AND status <> 'deleted' ORDER BY number",
        view.club,
    )
    return [WebhookRow(*row) for row in rows]


async def redirect(
    tx: Writing, webhook: UUID, url: str, types: Sequence[str] | None, position: int | None
) -> None:
    """An attempt that is under way will no longer move the checkpoint."""
    await tx.connection.execute(
        """UPDATE webhooks SET url = $3, event_types = $4, position = coalesce($5, position),
               revision = revision + 1, failures = 0, retry_at = NULL
           WHERE club = $1 AND webhook = $2""",
        tx.club,
        webhook,
        url,
        types,
        position,
    )


async def set_status(tx: Writing, webhook: UUID, status: Status) -> None:
    await tx.connection.execute(
        """UPDATE webhooks SET status = $3, failures = 0, retry_at = NULL
           WHERE club = $1 AND webhook = $2""",
        tx.club,
        webhook,
        status,
    )


async def replace_secret(tx: Writing, webhook: UUID, secret: str, overlap_seconds: int) -> None:
    await tx.connection.execute(
        """UPDATE webhooks SET secret = $3, old_secret = CASE WHEN $4 > 0 THEN secret END,
               old_secret_until = now() + $4 * interval '1 second'
           WHERE club = $1 AND webhook = $2""",
        tx.club,
        webhook,
        secret,
        overlap_seconds,
    )


async def queue_ping(tx: Writing, webhook: UUID, ping: UUID) -> UUID:
    """The ping that now waits: an earlier one, if that is not yet done."""
    waiting: UUID = await tx.connection.fetchval(
        """UPDATE webhooks SET ping = coalesce(ping, $3)
           WHERE club = $1 AND webhook = $2 RETURNING ping""",
        tx.club,
        webhook,
        ping,
    )
    return waiting


async def delete(tx: Writing, webhook: UUID) -> None:
    await get(tx, webhook, deleted=True)
    await tx.connection.execute(
        """UPDATE webhooks SET status = 'deleted', url = '', secret = NULL, old_secret = NULL,
               old_secret_until = NULL, retry_at = NULL, ping = NULL, lease = NULL
           WHERE club = $1 AND webhook = $2""",
        tx.club,
        webhook,
    )
    await tx.connection.execute(
        "DELETE FROM webhook_deliveries WHERE club = $1 AND webhook = $2", tx.club, webhook
    )


async def deliveries(
    view: Reading, webhook: UUID, before: int | None, limit: int
) -> list[tuple[int, Delivery]]:
    """Newest first, each with its number."""
    await get(view, webhook)
    rows = await view.connection.fetch(
        """SELECT number, message, type, position, sent_at, duration_ms, outcome, status
           FROM webhook_deliveries
           WHERE club = $1 AND webhook = $2 AND ($3::bigint IS NULL OR number < $3)
           ORDER BY number DESC LIMIT $4""",
        view.club,
        webhook,
        before,
        limit,
    )
    return [(number, Delivery(*rest)) for number, *rest in rows]
