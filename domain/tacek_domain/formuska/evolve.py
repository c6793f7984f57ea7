"""What each event does to the state. Nothing here reads the house rules."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from tacek_domain.cards import Card, set_of
from tacek_domain.formuska import events as ev
from tacek_domain.formuska.parts import cards_each
from tacek_domain.formuska.state import (
    Dealt,
    FormuskaMove,
    FormuskaState,
    FormuskaTrick,
    PartRecord,
)
from tacek_domain.game import Event


def added(values: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    return (*values[:seat], values[seat] + more, *values[seat + 1 :])


def _dealt(state: FormuskaState, event: ev.FormuskaDealt) -> FormuskaState:
    seats = state.table.seats
    dealt: Dealt = "seen" if event.seen else "unseen"
    state = replace(
        state,
        turn=event.leader,
        held=tuple(map(set_of, event.cards or ())),
        cards_left=(cards_each(seats),) * seats,
        played=0,
    )
    if event.part == "showdown":
        return replace(state, phase="showdown", showdown_dealt=dealt)
    record = PartRecord(event.part, dealt, (0,) * seats, event.leader)
    return replace(state, phase="playing", parts=(*state.parts, record))


def _parted_with(state: FormuskaState, seat: int, card: Card) -> FormuskaState:
    held = state.held
    return replace(
        state,
        held=held and (*held[:seat], held[seat] & ~card.bit, *held[seat + 1 :]),
        cards_left=added(state.cards_left, seat, -1),
        played=state.played | card.bit,
    )


def _cleared(state: FormuskaState) -> FormuskaState:
    return replace(state, phase="dealing", turn=None, held=(), cards_left=(), played=0)


def _in_last_part(state: FormuskaState, **changes: Any) -> FormuskaState:
    return replace(state, parts=(*state.parts[:-1], replace(state.parts[-1], **changes)))


def _card_played(state: FormuskaState, event: ev.FormuskaCardPlayed) -> FormuskaState:
    state = _in_last_part(state, trick=(*state.parts[-1].trick, event.card))
    turn = (event.seat + 1) % state.table.seats
    return replace(_parted_with(state, event.seat, event.card), turn=turn)


def _trick_taken(state: FormuskaState, event: ev.FormuskaTrickTaken) -> FormuskaState:
    record = state.parts[-1]
    trick = FormuskaTrick(state.clockwise(record.leader), record.trick, event.seat, event.count)
    state = _in_last_part(
        state,
        counts=added(record.counts, event.seat, event.count),
        leader=event.seat,
        trick=(),
        tricks=(*record.tricks, trick),
    )
    return replace(state, turn=event.seat) if any(state.cards_left) else _cleared(state)


def _part_tallied(state: FormuskaState, event: ev.PartTallied) -> FormuskaState:
    if not state.parts or state.parts[-1].part != event.part:
        record = PartRecord(event.part, None, event.counts, state.forhont)
        state = replace(state, parts=(*state.parts, record))
    return _cleared(_in_last_part(state, counts=event.counts, tallied=True))


def _part_ended(state: FormuskaState, event: ev.PartEnded) -> FormuskaState:
    return _in_last_part(state, counts=event.counts, ended=True)


def _moved(state: FormuskaState, move: FormuskaMove) -> FormuskaState:
    others = state.clockwise(move.seat)[1:]
    turn = next((seat for seat in others if state.cards_left[seat]), None)
    return replace(state, turn=turn, moves=(*state.moves, move))


def _card_laid(state: FormuskaState, event: ev.CardLaid) -> FormuskaState:
    return _moved(_parted_with(state, event.seat, event.card), FormuskaMove(event.seat, event.card))


def _seat_knocked(state: FormuskaState, event: ev.SeatKnocked) -> FormuskaState:
    return _moved(state, FormuskaMove(event.seat, None))


def _seat_went_out(state: FormuskaState, event: ev.SeatWentOut) -> FormuskaState:
    return replace(state, places=(*state.places, event.seat))


def _places_stated(state: FormuskaState, event: ev.PlacesStated) -> FormuskaState:
    # Cards left over from the king's part must not pass for the showdown's.
    return replace(state if state.showdown_dealt else _cleared(state), places_stated=True)


def _showdown_ended(state: FormuskaState, event: ev.ShowdownEnded) -> FormuskaState:
    return replace(state, phase="over", turn=None, places=event.order)


EVOLVE: Mapping[type[Event], Callable[[FormuskaState, Any], FormuskaState]] = {
    ev.FormuskaDealt: _dealt,
    ev.FormuskaCardPlayed: _card_played,
    ev.FormuskaTrickTaken: _trick_taken,
    ev.PartTallied: _part_tallied,
    ev.PartEnded: _part_ended,
    ev.CardLaid: _card_laid,
    ev.SeatKnocked: _seat_knocked,
    ev.SeatWentOut: _seat_went_out,
    ev.PlacesStated: _places_stated,
    ev.ShowdownEnded: _showdown_ended,
}
