"""Who is calling, and what he may do."""

import hmac
import time
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from uuid import UUID

from msgspec import Struct

from tacek_domain.refusal import Refusal
from tacek_service.api.throttle import Throttle
from tacek_service.settings import Settings
from tacek_service.store import admin_token, tokens
from tacek_service.store.database import Database

# How long a worker trusts what it has read of a token, and so how late a revocation can hold.
TRUST_SECONDS = 1.0
_REMEMBERED = 10_000
_USE_PRECISION = timedelta(minutes=1)


class Role(IntEnum):
    """Each role of a club may do all that a lower one may. The admin belongs to no club."""

    ADMIN = 0
    VIEWER = 1
    SCORER = 2
    OWNER = 3


class Grant(Struct, frozen=True):
    role: Role
    club: UUID | None = None
    token: UUID | None = None
    sitting: UUID | None = None
    expires_at: datetime | None = None


def unauthenticated() -> Refusal:
    return Refusal(
        "unauthenticated",
        "The token is missing, wrong, expired or revoked; send `Authorization: Bearer TOKEN`",
        "Klíč chybí, je chybný, vypršel, nebo byl zrušen; pošlete `Authorization: Bearer KLÍČ`",
    )


class Gate:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._admin_digest = tokens.digest(settings.admin_token) if settings.admin_token else None
        self._throttle = Throttle(settings.rate_limit)
        self._trusted: dict[str, tuple[Grant, float]] = {}

    async def admit(self, authorization: str, address: str) -> Grant:
        """Raises Refusal unless the header holds a valid token that is within its rate."""
        grant = await self._grant_of(authorization)
        if grant is None or (grant.expires_at and grant.expires_at <= datetime.now(UTC)):
            # Only failures count against an address, which a whole pub shares.
            self._throttle.spend(address)
            raise unauthenticated()
        self._throttle.spend((grant.club, grant.token))
        return grant

    async def _grant_of(self, authorization: str) -> Grant | None:
        scheme, _, secret = authorization.partition(" ")
        if scheme.lower() != "bearer":
            return None
        secret, now = secret.strip(), time.monotonic()
        grant, until = self._trusted.get(secret, (None, 0.0))
        if now < until:
            return grant
        grant = await self._look_up(secret)
        if grant is not None:
            if len(self._trusted) >= _REMEMBERED:
                self._trusted.clear()
            self._trusted[secret] = grant, now + TRUST_SECONDS
        return grant

    def forget(self) -> None:
        """Make a revocation hold on this worker at once."""
        self._trusted.clear()

    async def _look_up(self, secret: str) -> Grant | None:
        if self._admin_digest and hmac.compare_digest(self._admin_digest, tokens.digest(secret)):
            return Grant(Role.ADMIN)
        club = tokens.club_of(secret)
        if club is None and (self._admin_digest or not secret):
            return None
        async with self._database.connection() as connection:
            if club is None:
                return Grant(Role.ADMIN) if await admin_token.matches(connection, secret) else None
            row = await tokens.find(connection, club, secret)
            now = datetime.now(UTC)
            if row is None or (row.expires_at is not None and row.expires_at <= now):
                return None
            if row.last_used_at is None or row.last_used_at < now - _USE_PRECISION:
                await tokens.mark_used(connection, club, row.id)
        return Grant(Role[row.role.upper()], club, row.id, row.sitting, row.expires_at)
