"""Fleks: the sides take rounds in turn, each part being doubled by itself."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import TypeVar

from tacek_domain.game import Action, Event
from tacek_domain.marias import declaring
from tacek_domain.marias.actions import Double, Pass
from tacek_domain.marias.contract import PROTI, PartFleks, Parts, Proti, in_order
from tacek_domain.marias.events import (
    DoublingEnded,
    DoublingPassed,
    DoublingRoundOpened,
    PartsDoubled,
    PlayBegan,
    PlaySkipped,
)
from tacek_domain.marias.evolve import evolve
from tacek_domain.marias.outcome import lost_without_play
from tacek_domain.marias.state import State
from tacek_domain.refusal import Refusal

T = TypeVar("T")


def first_round(state: State, declarer: int, parts: Parts) -> Event:
    """It takes place even where no flek is allowed, since a defender may still announce proti."""
    open_parts = parts if state.rules.max_fleks else ()
    return DoublingRoundOpened("defence", open_parts, state.after(declarer))


def doubles(state: State, seat: int) -> Sequence[Action]:
    proti = tuple(
        part
        for part in _unannounced_proti(state)
        if part == "sto_proti" or declaring.may_hold_seven(state, seat, state.declared.trump)
    )
    return _doubles(seat, state.open_parts, proti)


@cache
def _doubles(seat: int, parts: Parts, proti: tuple[Proti, ...]) -> Sequence[Action]:
    return tuple(
        Double(seat, doubled, announced) if doubled or announced else Pass(seat)
        for doubled in _subsets(parts)
        for announced in _subsets(proti)
    )


def _subsets(items: tuple[T, ...]) -> list[tuple[T, ...]]:
    return [subset for size in range(len(items) + 1) for subset in combinations(items, size)]


def pass_(state: State, action: Pass) -> list[Event]:
    return _with_consequences(state, action.seat, DoublingPassed(action.seat))


def double(state: State, action: Double) -> list[Event]:
    _check_double(state, action)
    fleks = state.declared.fleks
    # A part that both defenders raise in one round goes up once.
    parts = tuple(
        PartFleks(part, fleks[part] if part in state.raised else fleks[part] + 1)
        for part in in_order(action.parts)
    )
    proti = tuple(part for part in PROTI if part in action.proti)
    return _with_consequences(state, action.seat, PartsDoubled(action.seat, parts, proti))


def _check_double(state: State, action: Double) -> None:
    if not action.parts and not action.proti:
        raise Refusal(
            "nothing_doubled",
            "Name a part to double or a proti, or pass",
            "Uveďte, co se flekuje či hlásí proti, nebo řekněte „dobrá“",
        )
    if any(len(set(named)) < len(named) for named in (action.parts, action.proti)):
        raise Refusal("part_repeated", "A part is named twice", "Některá část je uvedena dvakrát")
    for part in action.parts:
        if part not in state.open_parts:
            choice = ", ".join(state.open_parts)
            raise Refusal(
                "part_not_open",
                f"Cannot double {part} now; open: {choice or 'nothing'}",
                f"Část {part} teď flekovat nelze; otevřeno: {choice or 'nic'}",
            )
    for proti in action.proti:
        if proti not in _unannounced_proti(state):
            raise Refusal(
                "proti_not_allowed",
                f"Cannot announce {proti}: a proti is said once, in the first round of a trump "
                "game without an auction, and sedma_proti never beside sedma",
                f"Nelze hlásit {proti}: proti se hlásí jednou, v prvním kole barvy ve voleném "
                "mariáši, a sedma proti nikdy vedle sedmy",
            )
    if "sedma_proti" in action.proti:
        declaring.check_holds_seven(state, action.seat, state.declared.trump)


def _unannounced_proti(state: State) -> list[Proti]:
    contract = state.declared
    if state.auction or state.doubling_round > 1 or not contract.has_trumps:
        return []
    found: list[Proti] = []
    if not contract.has("sedma", "sedma_proti"):
        found.append("sedma_proti")
    if not contract.has("sto_proti"):
        found.append("sto_proti")
    return found


def _with_consequences(before: State, seat: int, event: Event) -> list[Event]:
    declarer = before.declared.declarer
    if seat == before.after(declarer):
        return [event]  # The other defender has yet to speak.
    state = evolve(before, event)
    fleks = state.declared.fleks
    open_parts = in_order(part for part in state.raised if fleks[part] < state.rules.max_fleks)
    if not open_parts:
        return [event, DoublingEnded(_both_doubled(state)), _play_or_not(state)]
    if seat == declarer:
        return [event, DoublingRoundOpened("defence", open_parts, state.after(declarer))]
    return [event, DoublingRoundOpened("declarer", open_parts, declarer)]


def _both_doubled(state: State) -> bool:
    doublers = {flek.seat for flek in state.fleks if flek.fleks}
    return doublers.issuperset(state.circles[state.declared.declarer][1:])


def _play_or_not(state: State) -> Event:
    contract = state.declared
    if (lost := lost_without_play(contract, state.rules)) is not None:
        return PlaySkipped(lost)
    return PlayBegan(state.forhont if state.auction and contract.has_trumps else contract.declarer)
