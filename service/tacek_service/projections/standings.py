"""Ranking a club's players."""

from collections.abc import Mapping
from typing import Literal
from uuid import UUID

from msgspec import Struct

from tacek_domain.statistics import Average
from tacek_service.projections import ratings
from tacek_service.projections.statistics import totals
from tacek_service.projections.statistics.rows import Sums
from tacek_service.projections.statistics.totals import Scope
from tacek_service.store import people
from tacek_service.store.session import Reading

Measure = Literal["winnings", "average", "rating", "hands"]
Ranking = Literal["winnings", "average", "rating"]

ORDER: Mapping[Ranking, tuple[Measure, ...]] = {
    "winnings": ("winnings", "average", "hands"),
    "average": ("average", "hands", "winnings"),
    "rating": ("rating", "hands", "winnings"),
}


class Standing(Struct, frozen=True):
    """One line of the standings. `rating` is null unless they are by rating."""

    rank: int
    player: UUID
    name: str
    hands: int
    winnings: int
    average: Average
    rating: float | None


async def ranked(
    view: Reading, scope: Scope, by: Ranking, min_hands: int
) -> tuple[list[Standing], int | None]:
    """The best first, and the position that ratings reflect. By rating, the scope needs a game."""
    roster = await view.roster()
    sums = await totals.by_person(view, list(roster.players), scope)
    players = [p for p in roster.players if p in sums and sums[p].hands >= min_hands]
    rated: dict[UUID, float] = {}
    position = None
    if by == "rating":
        assert scope.game is not None
        current, position = await ratings.current(view, scope.game, scope.last_day)
        rated = {player: one.rating for player, one in current.items()}
        players = [player for player in players if player in rated]
    merit = {player: _merit(sums[player], rated.get(player), ORDER[by]) for player in players}
    lines = list(enumerate(sorted(players, key=merit.__getitem__, reverse=True), start=1))
    ranks = {merit[player]: line for line, player in reversed(lines)}
    persons = await people.of(view, players)
    return [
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
    ], position


def _merit(sums: Sums, rating: float | None, order: tuple[Measure, ...]) -> tuple[float, ...]:
    measures = {
        "winnings": sums.winnings,
        "average": sums.average.units,
        "rating": rating,
        "hands": sums.hands,
    }
    return tuple(measures[name] or 0 for name in order)
