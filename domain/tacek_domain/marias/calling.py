"""Volený: forhont calls, and the others let it stand or take over with something higher."""

from tacek_domain.actions import Deal
from tacek_domain.cards import Suit
from tacek_domain.game import Action, Event
from tacek_domain.marias import dealing, declaring, doubling
from tacek_domain.marias.actions import Answer, Ask, Declare
from tacek_domain.marias.contract import CHOSEN_CONTRACTS, Parts
from tacek_domain.marias.events import (
    BarvaAccepted,
    BarvaAsked,
    CallAnswered,
    ChoosingOpened,
    TakenOver,
)
from tacek_domain.marias.state import MOST_SEATS, State
from tacek_domain.refusal import Refusal

_DECLARATIONS = [declaring.every_declaration(seat, CHOSEN_CONTRACTS) for seat in range(MOST_SEATS)]
_TRUMP_GAME, _HEARTS_GAME, _BETL, _DURCH = range(4)


def deal(state: State, action: Deal) -> list[Event]:
    return [dealing.dealt(state, action), ChoosingOpened(state.forhont)]


def calls(state: State, seat: int) -> list[Action]:
    talon_fits = not state.talon & dealing.barred_from_talon(state) and _kept_chosen_card(state)
    must_ask = _must_ask(state)
    found: list[Action] = [Ask(seat)] if must_ask and talon_fits else []
    for call in _DECLARATIONS[seat]:
        if call.trump is None:
            fits = not _barva_stands(state)
        else:
            fits = (
                talon_fits
                and not must_ask
                and _is_chosen_suit(state, call.trump)
                and ("sedma" not in call.parts or declaring.may_hold_seven(state, seat, call.trump))
            )
        if fits and _is_high_enough(state, call.parts, call.trump):
            found.append(call)
    return found


def ask(state: State, action: Ask) -> list[Event]:
    if not _must_ask(state):
        raise Refusal(
            "ask_not_allowed",
            "Only forhont asks, once, and only where the house rules say so: declare instead",
            "Na barvu se ptá jen forhont, jednou a jen podle pravidel stolu: ohlaste závazek",
        )
    _check_talon(state)
    return [BarvaAsked(action.seat)]


def declare(state: State, action: Declare) -> list[Event]:
    event = declaring.declared(state, action)
    if not _is_high_enough(state, event.parts, event.trump):
        raise Refusal(
            "contract_too_low",
            "A takeover must be higher than the call before it",
            "Kdo řekl „špatná“, musí ohlásit vyšší závazek",
        )
    if event.trump:
        _check_trump_game(state, event.seat, event.parts, event.trump)
    elif _barva_stands(state):
        raise Refusal(
            "must_declare_trump_game",
            "Having asked, forhont must declare a trump game",
            "Po otázce na barvu musí forhont hrát barvu",
        )
    if _barva_stands(state) or "durch" in event.parts:
        return [event, doubling.first_round(state, event.seat, event.parts)]
    return [event]


def answers(_: State, seat: int) -> list[Action]:
    return [Answer(seat, "dobra"), Answer(seat, "spatna")]


def answer(state: State, action: Answer) -> list[Event]:
    event = CallAnswered(action.seat, action.word)
    if action.word == "spatna":
        return [event, TakenOver(action.seat)]
    if state.after(action.seat) != state.declarer:
        return [event]
    if contract := state.contract:
        return [event, doubling.first_round(state, contract.declarer, tuple(contract.fleks))]
    return [event, BarvaAccepted(state.forhont)]


def _check_trump_game(state: State, seat: int, parts: Parts, trump: Suit) -> None:
    if _must_ask(state):
        raise Refusal(
            "must_ask_first",
            'Must ask "Barva?" before naming a trump game',
            "Před ohlášením barvy se musí zeptat „Barva?“",
        )
    _check_talon(state)
    if not _is_chosen_suit(state, trump):
        raise Refusal(
            "trump_not_chosen",
            f"Trumps must be the suit of the chosen card, {state.chosen}",
            f"Trumfy určuje zvolená karta, {state.chosen}",
        )
    if "sedma" in parts:
        declaring.check_holds_seven(state, seat, trump)


def _check_talon(state: State) -> None:
    dealing.check_no_sharp_in_talon(state)
    if not _kept_chosen_card(state):
        raise Refusal(
            "chosen_card_discarded",
            f"No trump game with the chosen card, {state.chosen}, in the talon",
            f"Se zvolenou kartou {state.chosen} v talonu nelze hrát barvu",
        )


def _must_ask(state: State) -> bool:
    return state.rules.ask_first and not state.asked and not state.takeovers


def _barva_stands(state: State) -> bool:
    return state.asked and not state.takeovers


# The chosen card binds only forhont's own call: a takeover has none.
def _kept_chosen_card(state: State) -> bool:
    return bool(state.takeovers) or not state.chosen or not state.chosen.bit & state.talon


def _is_chosen_suit(state: State, trump: Suit) -> bool:
    return bool(state.takeovers) or not state.chosen or state.chosen.suit is trump


def _is_high_enough(state: State, parts: Parts, trump: Suit | None) -> bool:
    if not state.takeovers:
        return True
    before = state.takeovers[-1]
    return _height(state, parts, trump) > _height(state, before.parts, before.trump)


def _height(state: State, parts: Parts, trump: Suit | None) -> int:
    if "durch" in parts:
        return _DURCH
    if "betl" in parts:
        return _BETL
    return _HEARTS_GAME if state.rules.red_takeover and trump is Suit.HEARTS else _TRUMP_GAME
