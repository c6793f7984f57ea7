"""What makes a declaration whole, in either game."""

from collections.abc import Iterable

from tacek_domain.cards import Suit
from tacek_domain.marias.actions import Declare
from tacek_domain.marias.contract import WITHOUT_TRUMPS, Parts, check_contract, in_order
from tacek_domain.marias.events import ContractDeclared
from tacek_domain.marias.state import State
from tacek_domain.refusal import Refusal


def every_declaration(seat: int, contracts: Iterable[Parts]) -> list[Declare]:
    """Each contract in each of its suits."""
    return [
        Declare(seat, parts, trump, helper)
        for parts in contracts
        for trump in ([None] if parts in WITHOUT_TRUMPS else Suit)
        for helper in (Suit if "dve_sedmy" in parts else [None])
        if helper is None or helper is not trump
    ]


def declared(state: State, action: Declare) -> ContractDeclared:
    """Refuse parts and suits that do not belong together."""
    parts = in_order(action.parts)
    check_contract(parts, action.trump, auction=state.auction)
    if action.trump is None and parts not in WITHOUT_TRUMPS:
        raise Refusal("trump_missing", "Name the suit of trumps", "Uveďte trumfovou barvu")
    needs_helper = "dve_sedmy" in parts
    if needs_helper != bool(action.helper) or (needs_helper and action.helper is action.trump):
        raise Refusal(
            "wrong_helper",
            "Dve_sedmy, and no other contract, names a helper suit that is not trumps",
            "Pomocná barva se hlásí právě u dvou sedem a nesmí být trumfová",
        )
    return ContractDeclared(action.seat, parts, action.trump, action.helper)


def may_hold_seven(state: State, seat: int, trump: Suit | None) -> bool:
    """In an unseen deal the seat is taken at its word."""
    return trump is not None and (not state.seen or bool(state.held[seat] & trump.card("7").bit))


def check_holds_seven(state: State, seat: int, trump: Suit | None) -> None:
    if not may_hold_seven(state, seat, trump):
        raise Refusal(
            "seven_not_held",
            "Only the holder of the seven of trumps may announce it",
            "Sedmu smí hlásit jen ten, kdo drží trumfovou sedmu",
        )
