"""Receipts make a repeated request harmless. They hold hashes and a pointer, never an answer."""

from hashlib import sha256
from uuid import UUID

from msgspec import Struct

from tacek_domain.refusal import Refusal
from tacek_service.store.database import Connection

# Stands in for the club in the receipts for founding one.
SERVICE = UUID(int=0)

_DIGEST_BYTES = 16


class Attempt(Struct, frozen=True):
    """A request that came with an idempotency key."""

    key: bytes
    request: bytes

    @classmethod
    def of(cls, key: bytes, request: bytes) -> "Attempt":
        # The key salts the request's hash, so an erased name cannot be guessed from a receipt.
        return cls(
            sha256(key).digest()[:_DIGEST_BYTES],
            sha256(key + b"\n" + request).digest()[:_DIGEST_BYTES],
        )


class Receipt(Struct, frozen=True):
    resource: UUID
    position: int


async def find(connection: Connection, club: UUID, attempt: Attempt) -> Receipt | None:
    """Raises Refusal if the key was used for another request."""
    row = await connection.fetchrow(
        "SELECT resource, position, request FROM receipts WHERE club = $1 AND key = $2",
        club,
        attempt.key,
    )
    if row is None:
        return None
    if row["request"] != attempt.request:
        raise Refusal(
            "idempotency_key_reused",
            "This Idempotency-Key was already used for another request; make a new key",
            "Tento Idempotency-Key už byl použit pro jiný požadavek; vytvořte nový",
        )
    return Receipt(row["resource"], row["position"])


async def keep(
    connection: Connection, club: UUID, attempt: Attempt, resource: UUID, position: int
) -> None:
    await connection.execute(
        """INSERT INTO receipts (club, key, request, resource, position)
           VALUES ($1, $2, $3, $4, $5)""",
        club,
        attempt.key,
        attempt.request,
        resource,
        position,
    )
