"""The query that says which hands count, for statistics, standings and records."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, field

from tacek_service.api.fields import GameName, Request
from tacek_service.api.paging import Cursor, FirstDay, LastDay, Limit, Paging
from tacek_service.api.problems import invalid
from tacek_service.projections import seasons
from tacek_service.projections.statistics.totals import Scope
from tacek_service.store.session import Reading


class ScopeQuery(Request, frozen=True, kw_only=True):
    game: GameName | None = None
    first_day: FirstDay = field(default=None, name="from")
    last_day: LastDay = field(default=None, name="to")
    season: Annotated[UUID | None, Meta(description="In place of `from` and `to`.")] = None

    async def scope(self, view: Reading) -> Scope:
        if self.season is None:
            return Scope(self.game, self.first_day, self.last_day)
        if self.first_day or self.last_day:
            raise invalid(
                "/season",
                "Give a season or `from` and `to`, not both",
                "Zadejte buď sezónu, nebo `from` a `to`",
            )
        season = await seasons.get(view, self.season)
        return Scope(self.game, season.first_day, season.last_day)


class PagedScopeQuery(ScopeQuery, frozen=True, kw_only=True):
    limit: Limit = 100
    after: Cursor | None = None

    @property
    def paging(self) -> Paging:
        return Paging(limit=self.limit, after=self.after)
