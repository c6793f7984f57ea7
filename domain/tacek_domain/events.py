"""Every type of event, and its stored form."""

import msgspec

from tacek_domain import club, hand, season, sheet_import, sitting, transfer
from tacek_domain.game import Event
from tacek_domain.games import GAMES

EVENT_TYPES: dict[str, type[Event]] = {
    kind.TYPE: kind
    for kinds in (
        club.EVENTS,
        sitting.EVENTS,
        hand.EVENTS,
        transfer.EVENTS,
        season.EVENTS,
        sheet_import.EVENTS,
        *(game.event_types for game in GAMES.values()),
    )
    for kind in kinds
}

# When a shape changes, its SCHEMA rises and the old number gets a reader here that upcasts it.
_READERS = {
    (kind.TYPE, kind.SCHEMA): msgspec.json.Decoder(kind).decode for kind in EVENT_TYPES.values()
}
_encode = msgspec.json.Encoder().encode


class UnknownEventError(Exception):
    """A stored event that this release cannot read. Skipping it would falsify the books."""


def encode_event(event: Event) -> str:
    return _encode(event).decode()


def decode_event(kind: str, schema: int, data: str) -> Event:
    try:
        return _READERS[kind, schema](data)
    except (KeyError, msgspec.MsgspecError) as error:
        raise UnknownEventError(f"Cannot read an event {kind} of schema {schema}") from error
