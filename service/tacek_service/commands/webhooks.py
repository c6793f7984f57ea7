"""Registering and changing a club's webhooks."""

import base64
import secrets
from collections.abc import Sequence
from uuid import UUID, uuid4

from msgspec import UNSET, UnsetType

from tacek_domain.refusal import Refusal
from tacek_service.store import webhooks
from tacek_service.store.session import Writing
from tacek_service.targets import Network, check_url

MAX_WEBHOOKS = 10


async def create(
    tx: Writing,
    webhook: UUID,
    allowance: Sequence[Network],
    *,
    url: str,
    types: Sequence[str] | None,
    after: int | None,
) -> str:
    """The secret."""
    check_url(url, allowance)
    if len(await webhooks.of_club(tx)) >= MAX_WEBHOOKS:
        raise Refusal(
            "limit_reached",
            f"A club can have at most {MAX_WEBHOOKS} webhooks; delete one",
            f"Klub může mít nejvýše {MAX_WEBHOOKS} webhooků; některý smažte",
        )
    await tx.claim(webhook)
    secret = _new_secret()
    await webhooks.insert(tx, webhook, url, types, secret, tx.position if after is None else after)
    return secret


async def change(
    tx: Writing,
    webhook: UUID,
    allowance: Sequence[Network],
    *,
    url: str | UnsetType,
    types: Sequence[str] | UnsetType | None,
    after: int | UnsetType,
    enabled: bool | UnsetType,
) -> None:
    old = await webhooks.get(tx, webhook)
    if url is not UNSET:
        check_url(url, allowance)
    if (url, types, after) != (UNSET, UNSET, UNSET):
        await webhooks.redirect(
            tx,
            webhook,
            old.url if url is UNSET else url,
            old.event_types if types is UNSET else types,
            None if after is UNSET else after,
        )
    if enabled is not UNSET:
        await webhooks.set_status(tx, webhook, "active" if enabled else "disabled")


async def rotate(tx: Writing, webhook: UUID, overlap_seconds: int) -> str:
    """The new secret."""
    await webhooks.get(tx, webhook)
    secret = _new_secret()
    await webhooks.replace_secret(tx, webhook, secret, overlap_seconds)
    return secret


async def ping(tx: Writing, webhook: UUID) -> UUID:
    await webhooks.get(tx, webhook)
    return await webhooks.queue_ping(tx, webhook, uuid4())


def _new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
