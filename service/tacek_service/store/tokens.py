"""A club's tokens. Only their hashes are kept."""

import hashlib
import secrets
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal
from uuid import UUID, uuid4

from msgspec import Struct

from tacek_service.store.database import Connection
from tacek_service.store.session import Caller, Reading, Writing, not_found

ClubRole = Literal["member", "viewer", "scorer", "owner"]

_VALID = "hash IS NOT NULL AND coalesce(expires_at > now(), true)"
_COLUMNS = "token, number, role, sitting, created_at, expires_at, revoked_at, last_used_at, player"


class TokenRow(Struct, frozen=True):
    id: UUID
    number: int
    role: ClubRole
    sitting: UUID | None
    created_at: datetime
    expires_at: datetime | None
    revoked_at: datetime | None
    last_used_at: datetime | None
    player: UUID | None


def digest(secret: str) -> bytes:
    """A plain hash will do: a secret is 192 random bits, not a password."""
    return hashlib.sha256(secret.encode()).digest()


def new_secret(owner: str) -> str:
    return f"tacek_{owner}_{secrets.token_urlsafe(24)}"


def club_of(secret: str) -> UUID | None:
    """A secret names its club, so that even this look-up is led by the club."""
    try:
        return UUID(hex=secret.split("_")[1])
    except (IndexError, ValueError):
        return None


async def insert(
    tx: Writing,
    token: UUID,
    role: ClubRole,
    sitting: UUID | None,
    expires_at: datetime | None,
    player: UUID | None = None,
) -> str:
    """The new secret."""
    secret = new_secret(tx.club.hex)
    await tx.connection.execute(
        """INSERT INTO tokens (club, token, number, hash, role, sitting, expires_at, player)
           SELECT $1, $2, coalesce(max(number), 0) + 1, $3, $4, $5, $6, $7
           FROM tokens WHERE club = $1""",
        tx.club,
        token,
        digest(secret),
        role,
        sitting,
        expires_at,
        player,
    )
    return secret


async def insert_slips(
    tx: Writing, sittings: Sequence[UUID], expires_at: datetime
) -> dict[UUID, str]:
    """By sitting, the secret of a new scorer's token that is confined to it."""
    made = {sitting: new_secret(tx.club.hex) for sitting in sittings}
    await tx.connection.execute(
        """INSERT INTO tokens (club, token, number, hash, role, sitting, expires_at, slip)
           SELECT $1, token, (SELECT coalesce(max(number), 0) FROM tokens WHERE club = $1) + place,
                  hash, 'scorer', sitting, $5, true
           FROM unnest($2::uuid[], $3::bytea[], $4::uuid[])
                WITH ORDINALITY AS new (token, hash, sitting, place)""",
        *(tx.club, [uuid4() for _ in made], [*map(digest, made.values())], [*made], expires_at),
    )
    return made


async def most_slips(view: Reading, sittings: Sequence[UUID]) -> int:
    """How many valid slips one of these tables has at most."""
    most: int | None = await view.connection.fetchval(
        f"""SELECT count(*) FROM tokens WHERE club = $1 AND slip AND sitting = ANY($2) AND {_VALID}
            GROUP BY sitting ORDER BY 1 DESC LIMIT 1""",
        view.club,
        sittings,
    )
    return most or 0


async def count_valid(view: Reading) -> int:
    """Slips have a limit of their own."""
    count: int = await view.connection.fetchval(
        f"SELECT count(*) FROM tokens WHERE club = $1 AND NOT slip AND {_VALID}",
        view.club,
    )
    return count


async def lock(connection: Connection, club: UUID, tokens: Collection[UUID | None]) -> None:
    """Of two tokens that revoke each other at once, one then stays."""
    await connection.execute(
        """SELECT 1 FROM tokens WHERE club = $1 AND token = ANY($2::uuid[])
           ORDER BY token FOR NO KEY UPDATE""",
        club,
        tokens,
    )


async def revoke(tx: Reading, token: UUID) -> None:
    await get(tx, token)
    await tx.connection.execute(
        """UPDATE tokens SET hash = NULL, revoked_at = coalesce(revoked_at, now())
           WHERE club = $1 AND token = $2""",
        tx.club,
        token,
    )


async def revoke_those_of(tx: Writing, players: Collection[UUID]) -> None:
    """All but the caller's own, so that an owner who erases himself is not locked out."""
    await tx.connection.execute(
        """UPDATE tokens SET hash = NULL, revoked_at = coalesce(revoked_at, now())
           WHERE club = $1 AND player = ANY($2) AND token IS DISTINCT FROM $3""",
        tx.club,
        players,
        tx.caller.token,
    )


async def players_of(view: Reading, tokens: Collection[UUID]) -> dict[UUID, UUID]:
    """For those that name a player: who he is after any merge."""
    rows = await view.connection.fetch(
        "SELECT token, player FROM tokens WHERE club = $1 AND token = ANY($2) AND player NOTNULL",
        view.club,
        tokens,
    )
    resolve = (await view.roster()).resolve
    return {row["token"]: resolve(row["player"]) for row in rows}


async def get(view: Reading, token: UUID) -> TokenRow:
    row = await view.connection.fetchrow(
        f"SELECT {_COLUMNS} FROM tokens WHERE club = $1 AND token = $2", view.club, token
    )
    if row is None:
        raise not_found(f"token {token}")
    return TokenRow(*row)


async def page(
    view: Reading, after: int, limit: int, *, revoked: bool, slips: bool = False
) -> list[TokenRow]:
    rows = await view.connection.fetch(
        f"""SELECT {_COLUMNS} FROM tokens
            WHERE club = $1 AND number > $2::bigint AND ($4 OR revoked_at IS NULL)
              AND ($5 OR NOT slip)
            ORDER BY number LIMIT $3""",
        view.club,
        after,
        limit,
        revoked,
        slips,
    )
    return [TokenRow(*row) for row in rows]


async def find(connection: Connection, club: UUID, secret: str) -> TokenRow | None:
    row = await connection.fetchrow(
        f"SELECT {_COLUMNS} FROM tokens WHERE club = $1 AND hash = $2", club, digest(secret)
    )
    return None if row is None else TokenRow(*row)


async def valid_among(
    connection: Connection, callers: Collection[Caller]
) -> set[tuple[UUID, UUID]]:
    """The club and id of those tokens that are neither revoked nor expired."""
    rows = await connection.fetch(
        f"""SELECT club, token FROM tokens
            JOIN unnest($1::uuid[], $2::uuid[]) AS asked (club, token)
            USING (club, token) WHERE {_VALID}""",
        [caller.club for caller in callers],
        [caller.token for caller in callers],
    )
    return {(row["club"], row["token"]) for row in rows}


async def mark_used(connection: Connection, club: UUID, token: UUID) -> None:
    await connection.execute(
        """UPDATE tokens SET last_used_at = now() WHERE club = $1 AND token = (
               SELECT token FROM tokens WHERE club = $1 AND token = $2 FOR UPDATE SKIP LOCKED)""",
        club,
        token,
    )
