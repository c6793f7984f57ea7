"""A season: a range of days with a name. Seasons may overlap."""

from datetime import date
from typing import ClassVar, Self
from uuid import UUID

from msgspec.structs import replace

from tacek_domain.club import check_year
from tacek_domain.game import Event
from tacek_domain.refusal import Refusal
from tacek_domain.stream import Beginning, Stream


class SeasonDefined(Beginning["Season"], frozen=True):
    """A season got its days; each later event of this type redefines or renames it."""

    TYPE: ClassVar[str] = "season.defined"

    first_day: date
    last_day: date

    def begin(self, stream: UUID) -> "Season":
        return Season(stream, 1, self.first_day, self.last_day)


class SeasonRemoved(Event, frozen=True):
    """The season is gone. Its hands are not touched."""

    TYPE: ClassVar[str] = "season.removed"


EVENTS = (SeasonDefined, SeasonRemoved)


class Season(Stream, frozen=True):
    first_day: date
    last_day: date
    removed: bool = False

    def evolve(self, event: Event) -> Self:
        moved = replace(self, version=self.version + 1)
        match event:
            case SeasonDefined():
                return replace(moved, first_day=event.first_day, last_day=event.last_day)
            case SeasonRemoved():
                return replace(moved, removed=True)
        return Stream.evolve(self, event)


def define(first_day: date, last_day: date) -> SeasonDefined:
    check_year(first_day)
    check_year(last_day)
    if last_day < first_day:
        raise Refusal(
            "days_reversed",
            f"The season cannot end on {last_day}, before it begins on {first_day}",
            f"Sezóna nemůže skončit {last_day}, dřív než {first_day} začne",
        )
    return SeasonDefined(first_day, last_day)
