"""The deal of any part, and which cards a seat can have from it."""

from tacek_domain.actions import Deal, Play
from tacek_domain.cards import Card, Cards, listed, set_of, spelled
from tacek_domain.formuska.events import FormuskaDealt
from tacek_domain.formuska.parts import SEAT_COUNTS, cards_each
from tacek_domain.formuska.state import FormuskaState
from tacek_domain.game import Action, Event
from tacek_domain.referee import check_deal, check_held, check_not_played, wrong_phase
from tacek_domain.refusal import Refusal

_PLAYS = [{card: Play(seat, card) for card in Card} for seat in range(max(SEAT_COUNTS))]


def deal(state: FormuskaState, action: Deal) -> list[Event]:
    part = state.next_part
    if part is None:
        raise wrong_phase(
            action,
            "the part in play has not ended; play on, or tally it",
            "rozehraná část ještě neskončila; dohrajte ji, nebo zapište její výsledek",
        )
    if action.cards is not None:
        seats = state.table.seats
        check_deal(action.cards, [cards_each(seats)] * seats)
        _check_in_pack(state, sum(map(set_of, action.cards)))
    return [FormuskaDealt(part, state.forhont, action.cards is not None, action.cards)]


def plays_of(seat: int, cards: Cards) -> list[Action]:
    return list(map(_PLAYS[seat].__getitem__, listed(cards)))


def check_card(state: FormuskaState, action: Play) -> None:
    """Refuse a card that the seat cannot have, whatever the part."""
    if action.marriage:
        raise Refusal(
            "marriage_not_allowed", "Formuška has no marriages", "Ve Formušce se hlášky nehlásí"
        )
    _check_in_pack(state, action.card.bit)
    if state.held:
        check_held(state.held, action.seat, action.card.bit)
    else:
        check_not_played(state.played, action.card.bit)


def _check_in_pack(state: FormuskaState, cards: Cards) -> None:
    if removed := cards & ~state.pack:
        raise Refusal(
            "card_not_in_pack",
            f"Three players play without {spelled(removed)}",
            f"Ve třech se hraje bez {spelled(removed)}",
        )
