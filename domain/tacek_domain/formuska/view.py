"""A hand as a client draws it. Lists of numbers are by seat, and money is in units."""

from msgspec import Struct

from tacek_domain.cards import Card, Suit, listed
from tacek_domain.formuska.parts import Part, PenaltyPart
from tacek_domain.formuska.state import (
    Dealt,
    FormuskaMove,
    FormuskaState,
    FormuskaTrick,
    PartRecord,
    Phase,
)


class FormuskaOpenTrick(Struct, frozen=True):
    """A trick that nobody has taken: the cards so far, in the order in which `seats` play."""

    seats: tuple[int, ...]
    cards: tuple[Card, ...]


class FormuskaPart(Struct, frozen=True):
    """A part that fills the pot. `dealt` is null if it was only tallied; `ended` fixes `counts`."""

    part: PenaltyPart
    dealt: Dealt | None
    tallied: bool
    ended: bool
    counts: tuple[int, ...]
    paid: tuple[int, ...]
    tricks: tuple[FormuskaTrick, ...]
    trick: FormuskaOpenTrick | None


class FormuskaRun(Struct, frozen=True):
    """The cards of one suit that lie on the table, from the lowest up."""

    suit: Suit
    cards: tuple[Card, ...]


class FormuskaShowdown(Struct, frozen=True):
    """The fifth part. `stated` if `places` ended it; `dealt` is null if they stood for it all."""

    dealt: Dealt | None
    stated: bool
    runs: tuple[FormuskaRun, ...]
    moves: tuple[FormuskaMove, ...]
    knocks: tuple[int, ...]


class FormuskaView(Struct, frozen=True):
    """A hand of Formuška. `next_part` is null unless it may start, `held` if unseen or secret."""

    phase: Phase
    part: Part | None
    next_part: Part | None
    forhont: int
    parts: tuple[FormuskaPart, ...]
    paid: tuple[int, ...]
    pot: int
    prizes: tuple[int, ...]
    showdown: FormuskaShowdown | None
    places: tuple[int, ...]
    cards_left: tuple[int, ...] | None
    held: tuple[tuple[Card, ...], ...] | None


def view(state: FormuskaState, *, secrets: bool) -> FormuskaView:
    paid = state.paid_in_all()
    return FormuskaView(
        phase=state.phase,
        part=_current_part(state),
        next_part=state.next_part,
        forhont=state.forhont,
        parts=tuple([_part(state, record) for record in state.parts]),
        paid=paid,
        pot=sum(paid),
        prizes=state.table.rules.prizes(state.table.seats),
        showdown=_showdown(state) if state.phase in ("showdown", "over") else None,
        places=state.places,
        cards_left=state.cards_left or None,
        held=tuple(map(listed, state.held)) if secrets and state.held else None,
    )


def _current_part(state: FormuskaState) -> Part | None:
    """The part in play, else the one awaited."""
    if state.phase == "playing":
        return state.parts[-1].part
    return "showdown" if state.phase == "showdown" else state.next_part


def _part(state: FormuskaState, record: PartRecord) -> FormuskaPart:
    trick = None
    if record.trick or (state.phase == "playing" and record is state.parts[-1]):
        trick = FormuskaOpenTrick(state.clockwise(record.leader), record.trick)
    return FormuskaPart(
        part=record.part,
        dealt=record.dealt,
        tallied=record.tallied,
        ended=record.ended,
        counts=record.counts,
        paid=state.paid(record),
        tricks=record.tricks,
        trick=trick,
    )


def _showdown(state: FormuskaState) -> FormuskaShowdown:
    runs = [FormuskaRun(suit, listed(run)) for suit in Suit if (run := state.played & suit.cards)]
    return FormuskaShowdown(
        state.showdown_dealt, state.places_stated, tuple(runs), state.moves, state.knocks
    )
