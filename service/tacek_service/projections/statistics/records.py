"""The club's records: the most extreme of all its players' highlights."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

from msgspec.structs import astuple

from tacek_service.projections import sittings
from tacek_service.projections.statistics import totals
from tacek_service.projections.statistics.career import (
    Career,
    Highlights,
    NotedEvening,
    NotedHand,
    Streak,
)
from tacek_service.projections.statistics.totals import Scope
from tacek_service.store.session import Reading

NotedT = TypeVar("NotedT", NotedHand, NotedEvening, Streak)


async def of_club(view: Reading, scope: Scope) -> Highlights:
    roster = await view.roster()
    active = await totals.by_person(view, list(roster.players), scope)
    own = [
        await (await Career.of(view, player, scope)).highlights()
        for player in roster.players
        if player in active
    ]
    opened = await sittings.opened_at(
        view, [_end(entry).sitting for one in own for entry in astuple(one) if entry]
    )

    def most(entries: Iterable[NotedT | None], size: Callable[[NotedT], int]) -> NotedT | None:
        """Of equals the one reached first, and then the first on the roster."""

        def rank(entry: NotedT) -> tuple[int, datetime, int, int]:
            end = _end(entry)
            number = end.number if isinstance(end, NotedHand) else 0
            return -size(entry), end.played_at, opened[end.sitting], number

        return min(filter(None, entries), key=rank, default=None)

    return Highlights(
        most((one.best_hand for one in own), lambda hand: hand.amount),
        most((one.worst_hand for one in own), lambda hand: -hand.amount),
        most((one.best_evening for one in own), lambda evening: evening.amount),
        most((one.worst_evening for one in own), lambda evening: -evening.amount),
        most((one.longest_evening for one in own), lambda evening: evening.hands),
        most((one.winning_streak for one in own), lambda streak: streak.hands),
        most((one.losing_streak for one in own), lambda streak: streak.hands),
    )


def _end(entry: NotedHand | NotedEvening | Streak) -> NotedHand | NotedEvening:
    return entry.last if isinstance(entry, Streak) else entry
