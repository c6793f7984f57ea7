"""An event as a client is shown it: a view, not the stored bytes."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any
from uuid import UUID

from msgspec import Struct, defstruct

from tacek_domain.events import EVENT_TYPES
from tacek_domain.games import one_of
from tacek_service.projections import hands
from tacek_service.store.database import Connection
from tacek_service.store.log import Record


class EventView(Struct, frozen=True, kw_only=True, tag_field="type"):
    """The hash is left out on purpose: it would let a viewer test guesses at hidden cards."""

    position: int
    recorded_at: datetime
    stream: UUID
    version: int
    sitting: UUID | None
    actor: UUID | None
    data: Any


_VIEWS: dict[str, Any] = {
    name: defstruct(
        name.title().replace("_", "").replace(".", "") + "Event",
        [("data", kind)],
        bases=(EventView,),
        tag=name,
        kw_only=True,
        module=__name__,
        namespace={"__doc__": kind.__doc__},
    )
    for name, kind in EVENT_TYPES.items()
}

if TYPE_CHECKING:
    AnyEvent = EventView
else:
    AnyEvent = one_of(_VIEWS.values())


async def show_events(
    connection: Connection, records: Sequence[Record], *, secrets: bool
) -> list[EventView]:
    """Without `secrets`, the hidden cards of hands that are open right now are null."""
    hidden = set() if secrets else await hidden_streams(connection, records)
    return [show_event(record, secrets=record.stream not in hidden) for record in records]


async def hidden_streams(connection: Connection, records: Sequence[Record]) -> set[UUID]:
    if not records:
        return set()
    return await hands.open_among(
        connection, records[0].club, list({one.stream for one in records})
    )


def show_event(record: Record, *, secrets: bool) -> EventView:
    event = record.event()
    shown: EventView = _VIEWS[event.TYPE](
        position=record.position,
        recorded_at=record.recorded_at,
        stream=record.stream,
        version=record.version,
        sitting=record.sitting,
        actor=record.actor,
        data=event if secrets else event.concealed(),
    )
    return shown
