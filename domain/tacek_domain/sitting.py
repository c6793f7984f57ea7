"""An evening at one table: a game under fixed rules, with seats and a stake that can change."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import ClassVar, Self
from uuid import UUID

from msgspec.structs import replace

from tacek_domain.game import Event
from tacek_domain.games import AnySetup, Setup
from tacek_domain.refusal import Refusal
from tacek_domain.stream import Beginning, Stream

MAX_HAND_NUMBER = 1_000_000


class SittingOpened(Beginning["Sitting"], frozen=True):
    """Players sat down. `day` is the club's calendar day on which all their hands count."""

    TYPE: ClassVar[str] = "sitting.opened"

    setup: AnySetup
    seats: tuple[UUID, ...]
    stake: int
    played_at: datetime
    day: date

    def begin(self, stream: UUID) -> "Sitting":
        return Sitting(stream, 1, self.setup, self.seats, self.stake, self.played_at, self.day)


class SittingReseated(Event, frozen=True):
    """Players came, left or changed seats."""

    TYPE: ClassVar[str] = "sitting.reseated"

    seats: tuple[UUID, ...]


class StakeChanged(Event, frozen=True):
    """Later hands are played for another stake."""

    TYPE: ClassVar[str] = "sitting.stake_changed"

    stake: int


class SittingRedated(Event, frozen=True):
    """The sitting, with all its hands, really began at another time."""

    TYPE: ClassVar[str] = "sitting.redated"

    played_at: datetime
    day: date


class SittingRetitled(Event, frozen=True):
    """The title changed. Read the sitting for it: the log holds no free text."""

    TYPE: ClassVar[str] = "sitting.retitled"


class SittingClosed(Event, frozen=True):
    """The evening is over: it takes corrections, but no new hands."""

    TYPE: ClassVar[str] = "sitting.closed"


class SittingReopened(Event, frozen=True):
    """The sitting takes new hands again."""

    TYPE: ClassVar[str] = "sitting.reopened"


EVENTS = (
    SittingOpened,
    SittingReseated,
    StakeChanged,
    SittingRedated,
    SittingRetitled,
    SittingClosed,
    SittingReopened,
)


class Sitting(Stream, frozen=True):
    setup: Setup
    seats: tuple[UUID, ...]
    stake: int
    played_at: datetime
    day: date
    closed: bool = False

    def within(self) -> UUID:
        return self.id

    def evolve(self, event: Event) -> Self:
        moved = replace(self, version=self.version + 1)
        match event:
            case SittingReseated():
                return replace(moved, seats=event.seats)
            case StakeChanged():
                return replace(moved, stake=event.stake)
            case SittingRedated():
                return replace(moved, played_at=event.played_at, day=event.day)
            case SittingRetitled():
                return moved
            case SittingClosed() | SittingReopened():
                return replace(moved, closed=isinstance(event, SittingClosed))
        return Stream.evolve(self, event)

    def check_open(self) -> None:
        if self.closed:
            raise Refusal(
                "sitting_closed",
                "The sitting is closed; reopen it to add a hand",
                "Sezení je uzavřené; chcete-li přidat hru, znovu ho otevřete",
            )


def next_dealer(last_dealer: UUID | None, seats: Sequence[UUID]) -> int:
    """The deal moves one seat to the left. It starts at seat 0, also if the dealer has left."""
    if last_dealer is None or last_dealer not in seats:
        return 0
    return (seats.index(last_dealer) + 1) % len(seats)
