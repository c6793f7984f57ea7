"""Refereeing a deal that nobody noted, from the calls and the cards that fall."""

from msgspec import Struct

from tacek_domain.actions import Play
from tacek_domain.cards import PACK, Card, Cards, listed, spelled
from tacek_domain.marias.duties import (
    KINGS_AND_QUEENS,
    SPOUSES,
    Duty,
    denied_in,
    duty_now,
    kept_sevens,
    seven_kept,
)
from tacek_domain.marias.state import TRICKS, State
from tacek_domain.referee import check_not_played, renonc_in_trick
from tacek_domain.refusal import Refusal


class Evidence(Struct, frozen=True):
    """What a bystander can tell about the seat on turn."""

    held: Cards
    held_by_others: Cards
    # How many of its cards are still unknown.
    unknown: int
    # For each earlier trick, the seat's card and the cards that it thereby denied holding.
    denials: list[tuple[Card, Cards]]
    duty: Duty


def playable(state: State, seat: int) -> tuple[Cards, Cards]:
    """The cards that cannot yet be refused: by themselves, and with a marriage."""
    known = _evidence(state, seat)
    possible = PACK & ~state.played & ~known.held_by_others if known.unknown else known.held
    for _, denied in known.denials:
        possible &= ~denied
    allowed = known.duty.allowed
    plain = possible if state.trick else possible & ~known.duty.kept
    if known.held:
        plain = sum([card.bit & allowed(known.held | card.bit) for card in listed(plain)])
    married = 0
    for card in listed(plain & KINGS_AND_QUEENS):
        both = card.bit | SPOUSES[card].bit
        if not both & ~possible and (both & ~known.held).bit_count() <= known.unknown:
            married |= card.bit & allowed(known.held | both)
    return plain, married


def check(state: State, action: Play) -> None:
    """Refuse a card that cannot be there, that breaks a duty, or that shows an earlier one did."""
    known = _evidence(state, action.seat)
    card = action.card
    shown = card.bit | SPOUSES[card].bit if action.marriage else card.bit
    check_not_played(state.played, shown)
    if elsewhere := shown & known.held_by_others:
        raise Refusal(
            "card_in_another_hand",
            f"Another seat is known to hold {spelled(elsewhere)}",
            f"Je známo, že {spelled(elsewhere)} drží jiný hráč",
        )
    if (shown & ~known.held).bit_count() > known.unknown:
        raise Refusal(
            "too_many_cards",
            f"Seat {action.seat} would have had more than ten cards",
            f"Hráč na místě {action.seat} by měl víc než deset karet",
        )
    known.duty.check(known.held | shown, card)
    if not state.trick and card.bit & known.duty.kept:
        raise seven_kept(card)
    for number, (earlier, denied) in enumerate(known.denials, start=1):
        if proof := shown & denied:
            raise renonc_in_trick(number, action.seat, earlier, proof)


def _evidence(state: State, seat: int) -> Evidence:
    held = held_by_others = 0
    for holder, cards in _announced_cards(state):
        if holder == seat:
            held |= cards & ~state.played
        else:
            held_by_others |= cards
    denials = []
    trump = state.declared.trump
    for trick, kept in zip(state.tricks, kept_sevens(state, seat), strict=False):
        place = trick.seats.index(seat)
        denials.append((trick.cards[place], denied_in(trick.cards, place, trump, kept)))
    unknown = TRICKS - len(state.tricks) - held.bit_count()
    return Evidence(held, held_by_others, unknown, denials, duty_now(state, seat))


def _announced_cards(state: State) -> list[tuple[int, Cards]]:
    """Who has said that he holds what: marriages, and sevens that had to be in hand."""
    found: list[tuple[int, Cards]] = []
    for takeover in state.takeovers:
        # Whoever takes the talon may discard the seven that he announced before.
        found = [(seat, cards) for seat, cards in found if seat != takeover.seat]
        if takeover.trump and "sedma" in takeover.parts:
            found.append((takeover.former, takeover.trump.card("7").bit))
    contract = state.declared
    if contract.trump:
        seven = contract.trump.card("7").bit
        if contract.declarer_holds_seven(auction=state.auction):
            found.append((contract.declarer, seven))
        found += [(f.seat, seven) for f in state.fleks if f.part == "sedma_proti" and not f.fleks]
    return found + [(m.seat, m.suit.card("K").bit | m.suit.card("Q").bit) for m in state.marriages]
