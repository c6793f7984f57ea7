"""The club's records: the most extreme of all its players' highlights."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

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
    return Highlights(
        _most((one.best_hand for one in own), lambda hand: hand.amount),
        _most((one.worst_hand for one in own), lambda hand: -hand.amount),
        _most((one.best_evening for one in own), lambda evening: evening.amount),
        _most((one.worst_evening for one in own), lambda evening: -evening.amount),
        _most((one.longest_evening for one in own), lambda evening: evening.hands),
        _most((one.winning_streak for one in own), lambda streak: streak.hands),
        _most((one.losing_streak for one in own), lambda streak: streak.hands),
    )


def _most(entries: Iterable[NotedT | None], size: Callable[[NotedT], int]) -> NotedT | None:
    """Of equals the one reached first, and then the first on the roster."""
    present = [entry for entry in entries if entry is not None]
    return min(present, key=lambda entry: (-size(entry), _reached(entry)), default=None)


def _reached(entry: NotedHand | NotedEvening | Streak) -> tuple[datetime, int]:
    if isinstance(entry, Streak):
        return _reached(entry.last)
    return entry.played_at, entry.number if isinstance(entry, NotedHand) else 0
