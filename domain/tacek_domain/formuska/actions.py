"""The actions of Formuška, beside the `deal` and `play` that it shares with Mariáš."""

from typing import Annotated

from msgspec import Meta

from tacek_domain.formuska.parts import PenaltyPart
from tacek_domain.game import MAX_SEATS, Action, Seat

Count = Annotated[int, Meta(ge=0, le=32)]


class Knock(Action, frozen=True, tag="knock"):
    """In the showdown, say that the seat has no card to lay."""

    seat: Seat


class Tally(Action, frozen=True, tag="tally"):
    """State by seat the tricks, hearts, queens or king taken in the whole of a part."""

    part: PenaltyPart
    counts: Annotated[tuple[Count, ...], Meta(max_length=MAX_SEATS)]


class Places(Action, frozen=True, tag="places"):
    """State how the showdown ended: all the seats, the first one out first."""

    order: Annotated[tuple[Seat, ...], Meta(max_length=MAX_SEATS)]
