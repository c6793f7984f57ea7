"""The club as a whole: standings and records."""

from collections.abc import Mapping
from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct

from tacek_domain.statistics import Average
from tacek_service.api.access import Role
from tacek_service.api.call import Call
from tacek_service.api.operations import CLUB, Routes
from tacek_service.api.problems import invalid
from tacek_service.api.scope import PagedScopeQuery, ScopeQuery
from tacek_service.projections import ratings
from tacek_service.projections.statistics import records, totals
from tacek_service.projections.statistics.career import Highlights
from tacek_service.projections.statistics.rows import Sums
from tacek_service.store import people

routes = Routes("standings", "Who leads the club, and its records.")

Measure = Literal["winnings", "average", "rating", "hands"]

_ORDER: Mapping[str, tuple[Measure, ...]] = {
    "winnings": ("winnings", "average", "hands"),
    "average": ("average", "hands", "winnings"),
    "rating": ("rating", "hands", "winnings"),
}


class StandingsQuery(PagedScopeQuery, frozen=True, kw_only=True):
    by: Annotated[
        Literal["winnings", "average", "rating"], Meta(description="`rating` needs a `game`.")
    ] = "winnings"
    min_hands: Annotated[
        int, Meta(ge=1, le=10**9, description="Leave out players with fewer hands.")
    ] = 1


class Standing(Struct, frozen=True):
    """One line of the standings. `rating` is null unless they are by rating."""

    rank: int
    player: UUID
    name: str
    hands: int
    winnings: int
    average: Average
    rating: float | None


class Standings(Struct, frozen=True):
    """Part of the standings. Pass `next` as `after` for more; it is null at the end.

    `order` is what decides, then the tie-breaks; higher is better in each. Players equal in all
    share a rank. `ratings_position` is the place in the log that the ratings reflect.
    """

    items: list[Standing]
    next: str | None
    order: tuple[Measure, ...]
    ratings_position: int | None


def _merit(sums: Sums, rating: float | None, order: tuple[Measure, ...]) -> list[float]:
    measures = {
        "winnings": sums.winnings,
        "average": sums.average.units,
        "rating": rating,
        "hands": sums.hands,
    }
    return [measures[name] or 0 for name in order]


@routes("GET", f"{CLUB}/standings", Role.VIEWER)
async def list_standings(call: Call, query: StandingsQuery) -> Standings:
    """List the standings by winnings, average or rating.

    A rating is the one after the range's last day, and rests on earlier sittings too.
    """
    order = _ORDER[query.by]
    async with call.read() as view:
        scope = await query.scope(view)
        roster = await view.roster()
        sums = await totals.by_person(view, list(roster.players), scope)
        players = [p for p in roster.players if p in sums and sums[p].hands >= query.min_hands]
        rated: dict[UUID, float] = {}
        position = None
        if query.by == "rating":
            if scope.game is None:
                raise invalid("/game", "A rating is of one game", "Hodnocení platí pro jednu hru")
            current, position = await ratings.current(view, scope.game, scope.last_day)
            rated = {player: one.rating for player, one in current.items()}
            players = [player for player in players if player in rated]
        merit = {
            player: tuple(_merit(sums[player], rated.get(player), order)) for player in players
        }
        lines = list(enumerate(sorted(players, key=merit.__getitem__, reverse=True), start=1))
        ranks = {merit[player]: line for line, player in reversed(lines)}
        lines, following = query.paging.slice(lines, lambda line: line[0])
        persons = await people.of(view, [player for _, player in lines])
    items = [
        Standing(
            rank=ranks[merit[player]],
            player=player,
            name=persons[player].name,
            hands=sums[player].hands,
            winnings=sums[player].winnings,
            average=sums[player].average,
            rating=rated.get(player),
        )
        for _, player in lines
    ]
    return Standings(items, following, order, position)


@routes("GET", f"{CLUB}/records", Role.VIEWER)
async def get_records(call: Call, query: ScopeQuery) -> Highlights:
    """Read the club's records, each with its player and its hand or sitting."""
    async with call.read() as view:
        return await records.of_club(view, await query.scope(view))
