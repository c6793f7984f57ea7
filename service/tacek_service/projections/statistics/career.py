"""What depends on the order played: evenings, best and worst, streaks."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, datetime
from itertools import accumulate, groupby, zip_longest
from typing import Literal, NamedTuple
from uuid import UUID

from msgspec import Struct

from tacek_service.projections.statistics.rows import STRETCH
from tacek_service.projections.statistics.totals import Scope
from tacek_service.store.session import Reading

Mark = Literal["+", "-"]


class NotedHand(Struct, frozen=True):
    """A hand, with what it brought the player."""

    player: UUID
    hand: UUID
    sitting: UUID
    number: int
    played_at: datetime
    day: date
    amount: int


class NotedEvening(Struct, frozen=True):
    """A sitting, with the player's hands and winnings in it."""

    player: UUID
    sitting: UUID
    played_at: datetime
    day: date
    hands: int
    amount: int


class Streak(Struct, frozen=True):
    """Hands won in a row, or lost in a row. One that cost the player nothing is passed over."""

    player: UUID
    hands: int
    won: bool
    first: NotedHand
    last: NotedHand


class Highlights(Struct, frozen=True):
    """The extremes; of equals, the one played first. Each is null if there is none."""

    best_hand: NotedHand | None
    worst_hand: NotedHand | None
    best_evening: NotedEvening | None
    worst_evening: NotedEvening | None
    longest_evening: NotedEvening | None
    winning_streak: Streak | None
    losing_streak: Streak | None


class _Columns(NamedTuple):
    """Stretches in the order played. A sitting goes by the position at which it was `opened`."""

    opened: Sequence[int] = ()
    first: Sequence[int] = ()
    hands: Sequence[int] = ()
    winnings: Sequence[int] = ()
    best: Sequence[int] = ()
    worst: Sequence[int] = ()
    marks: Sequence[str] = ()


class Career:
    """One person's hands within a scope. Only those that get named are looked up."""

    def __init__(self, view: Reading, entries: Sequence[UUID], columns: _Columns) -> None:
        self._view = view
        self._entries = entries
        self._columns = columns
        self._hands: dict[int, int] = dict.fromkeys(columns.opened, 0)
        self._winnings = self._hands.copy()
        for opened, hands, won in zip(columns.opened, columns.hands, columns.winnings, strict=True):
            self._hands[opened] += hands
            self._winnings[opened] += won
        packed = [marks.replace(" ", "") for marks in columns.marks]
        self._marks = "".join(packed)
        self._starts = list(accumulate(map(len, packed), initial=0))
        self._read: dict[int, list[NotedHand]] = {}

    @classmethod
    async def of(cls, view: Reading, player: UUID, scope: Scope) -> "Career":
        entries = (await view.roster()).entries_of(player)
        row = await view.connection.fetchrow(
            f"""SELECT {", ".join(f"array_agg({name})" for name in _Columns._fields)}
                FROM (SELECT * FROM unnest($2::uuid[]) AS id, LATERAL (
                          SELECT played_at, {", ".join(_Columns._fields)} FROM player_stretches
                          WHERE club = $1 AND player = id AND day BETWEEN $3 AND $4
                            AND ($5::text IS NULL OR game = $5) OFFSET 0) AS own
                      ORDER BY played_at, opened, first) AS played""",
            view.club,
            entries,
            *scope.days,
            scope.game,
        )
        columns = _Columns(*row) if row and row[0] else _Columns()
        return cls(view, entries, _joined(columns) if len(entries) > 1 else columns)

    @property
    def evenings(self) -> int:
        return len(self._hands)

    async def highlights(self) -> Highlights:
        if not self._hands:
            return Highlights(None, None, None, None, None, None, None)
        best, worst, winnings = self._columns.best, self._columns.worst, self._winnings
        return Highlights(
            await self._hand_worth(best, max(best)),
            await self._hand_worth(worst, min(worst)),
            await self._evening(max(winnings, key=winnings.__getitem__)),
            await self._evening(min(winnings, key=winnings.__getitem__)),
            await self._evening(max(self._hands, key=self._hands.__getitem__)),
            await self._longest("+"),
            await self._longest("-"),
        )

    async def current_streak(self) -> Streak | None:
        start = len(self._marks.rstrip(self._marks[-1:]))
        return await self._streak(start, len(self._marks) - start)

    async def _longest(self, mark: Mark) -> Streak | None:
        start = length = 0
        while (longer := self._marks.find(mark * (length + 1), start)) >= 0:
            end = self._marks.find("-" if mark == "+" else "+", longer)
            start, length = longer, (len(self._marks) if end < 0 else end) - longer
        return await self._streak(start, length)

    async def _streak(self, start: int, length: int) -> Streak | None:
        if not length:
            return None
        first, last = await self._marked(start), await self._marked(start + length - 1)
        return Streak(first.player, length, first.amount > 0, first, last)

    async def _marked(self, place: int) -> NotedHand:
        stretch = bisect_right(self._starts, place) - 1
        marked = [hand for hand in await self._hands_of(stretch) if hand.amount]
        return marked[place - self._starts[stretch]]

    async def _hand_worth(self, extremes: Sequence[int], amount: int) -> NotedHand:
        hands = await self._hands_of(extremes.index(amount))
        return next(hand for hand in hands if hand.amount == amount)

    async def _evening(self, opened: int) -> NotedEvening:
        one = (await self._hands_of(self._columns.opened.index(opened)))[0]
        totals = self._hands[opened], self._winnings[opened]
        return NotedEvening(one.player, one.sitting, one.played_at, one.day, *totals)

    async def _hands_of(self, stretch: int) -> list[NotedHand]:
        if stretch not in self._read:
            rows = await self._view.connection.fetch(
                f"""SELECT hand, s.sitting, number, played_at, day, amount
                    FROM sittings s, LATERAL (
                        SELECT hand, number, amount
                        FROM hand_facts, unnest(seats, amounts) AS seat (player, amount)
                        WHERE club = $1 AND sitting = s.sitting AND player = ANY($4)
                          AND number >= $3 AND number < $3 + {STRETCH} OFFSET 0) AS own
                    WHERE s.club = $1 AND s.position = $2 ORDER BY number""",
                self._view.club,
                self._columns.opened[stretch],
                self._columns.first[stretch],
                self._entries,
            )
            self._read[stretch] = [NotedHand(self._entries[0], *row) for row in rows]
        return self._read[stretch]


def _joined(columns: _Columns) -> _Columns:
    """Merged entries never share a hand, but they may take turns within a stretch."""
    rows = []
    for key, group in groupby(zip(*columns, strict=True), lambda row: row[:2]):
        same = list(group)
        if len(same) > 1:
            _, _, hands, winnings, best, worst, marks = zip(*same, strict=True)
            overlaid = "".join(map(max, zip_longest(*marks, fillvalue=" ")))
            same = [(*key, sum(hands), sum(winnings), max(best), min(worst), overlaid)]
        rows += same
    return _Columns(*zip(*rows, strict=True))
