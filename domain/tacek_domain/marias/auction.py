"""Licitovaný: the talon goes to whoever bids or holds the highest rung."""

from tacek_domain.actions import Deal
from tacek_domain.cards import Cards, Suit, set_of, spelled
from tacek_domain.game import Action, Event
from tacek_domain.marias import dealing, declaring, doubling
from tacek_domain.marias.actions import Bid, Declare, Discard, Fold, Hold, Pass
from tacek_domain.marias.contract import RUNGS, TOP_RUNG, Parts
from tacek_domain.marias.events import (
    AuctionWon,
    BiddingOpened,
    BiddingPassed,
    OmylFolded,
    RungBid,
    RungHeld,
)
from tacek_domain.marias.state import MOST_SEATS, State
from tacek_domain.refusal import Refusal

_DURCH_RUNG = RUNGS["durch",][0]


def rung_of(parts: Parts, trump: Suit | None) -> int:
    plain, in_hearts = RUNGS[parts]
    return in_hearts if trump is Suit.HEARTS else plain


def _named_sevens(call: Declare) -> Cards:
    if "sedma" not in call.parts and "dve_sedmy" not in call.parts:
        return 0
    return set_of(suit.card("7") for suit in (call.trump, call.helper) if suit)


# By seat: each declaration, its rung and the sevens that it names.
_LADDER = [
    [
        (call, rung_of(call.parts, call.trump), _named_sevens(call))
        for call in declaring.every_declaration(seat, RUNGS)
    ]
    for seat in range(MOST_SEATS)
]


def deal(state: State, action: Deal) -> list[Event]:
    forhont, _, zadak = state.circles[state.forhont]
    return [dealing.dealt(state, action), BiddingOpened(bidder=zadak, holder=forhont, turn=zadak)]


def bids(state: State, seat: int) -> list[Action]:
    if seat == state.holder:
        return [Hold(seat), Pass(seat)]
    return [*(Bid(seat, rung) for rung in range(state.rung + 1, TOP_RUNG + 1)), Pass(seat)]


def bid(state: State, action: Bid) -> list[Event]:
    if action.seat != state.bidder:
        raise Refusal(
            "holder_cannot_bid",
            "The holder may only hold or pass",
            "Kdo odpovídá, může jen držet, nebo odstoupit",
        )
    if action.rung <= state.rung:
        raise Refusal(
            "bid_too_low",
            f"A bid must be above rung {state.rung}",
            f"Nabídka musí být vyšší než stupeň {state.rung}",
        )
    return [RungBid(action.seat, action.rung)]


def hold(state: State, action: Hold) -> list[Event]:
    if action.seat != state.holder:
        raise Refusal(
            "bidder_cannot_hold",
            "The bidder may only bid higher or pass",
            "Kdo licituje, může jen přihodit, nebo odstoupit",
        )
    return [RungHeld(action.seat)]


def pass_(state: State, action: Pass) -> list[Event]:
    bidder, holder = state.bidder, state.holder
    assert bidder is not None
    assert holder is not None
    event = BiddingPassed(action.seat)
    middle = state.after(state.forhont)
    if middle in (bidder, holder):
        return [event, AuctionWon(holder if action.seat == bidder else bidder, state.rung or 1)]
    if action.seat == bidder:
        return [event, BiddingOpened(bidder=middle, holder=holder, turn=middle)]
    return [event, BiddingOpened(bidder=bidder, holder=middle, turn=middle)]


def fold(state: State, action: Fold) -> list[Event]:
    if not _folds(state, action.seat):
        raise Refusal(
            "fold_not_allowed",
            "Omyl is only possible at rung 1, before discarding",
            "Omyl lze ohlásit jen na prvním stupni, před odložením talonu",
        )
    return [OmylFolded(action.seat)]


def discards(state: State, seat: int) -> list[Action]:
    found = dealing.discards(state, seat)
    if state.rung > _DURCH_RUNG:
        found = [each for each in found if _leaves_a_contract(state, each)]
    return [*found, *_folds(state, seat)]


def discard(state: State, action: Discard) -> list[Event]:
    events = dealing.discard(state, action)
    if not _leaves_a_contract(state, action):
        raise Refusal(
            "nothing_to_declare",
            f"With this talon no contract of rung {state.rung} or higher could be declared",
            f"S tímto talonem by nešel ohlásit žádný závazek od stupně {state.rung} výš",
        )
    return events


def calls(state: State, seat: int) -> list[Action]:
    sharp = state.talon & dealing.barred_from_talon(state)
    found = [
        call
        for call, rung, sevens in _LADDER[seat]
        if rung >= state.rung
        and not (call.trump and (sharp or sevens & state.talon))
        and ("hra" not in call.parts or declaring.may_hold_seven(state, seat, call.trump))
    ]
    return [*found, *_folds(state, seat)]


def declare(state: State, action: Declare) -> list[Event]:
    event = declaring.declared(state, action)
    if (rung := rung_of(event.parts, event.trump)) < state.rung:
        raise Refusal(
            "contract_too_low",
            f"This contract is rung {rung}, but the auction was won at {state.rung}",
            f"Tento závazek je stupeň {rung}, ale vylicitován byl stupeň {state.rung}",
        )
    if event.trump:
        dealing.check_no_sharp_in_talon(state)
    if sevens := _named_sevens(action) & state.talon:
        raise Refusal(
            "seven_in_talon",
            f"The contract names {spelled(sevens)}, which is in the talon",
            f"Závazek se týká {spelled(sevens)}, ale ta leží v talonu",
        )
    if "hra" in event.parts:
        declaring.check_holds_seven(state, event.seat, event.trump)
    return [event, doubling.first_round(state, event.seat, event.parts)]


def _folds(state: State, seat: int) -> list[Fold]:
    return [Fold(seat)] if state.rung == 1 and not state.talon else []


def _leaves_a_contract(state: State, action: Discard) -> bool:
    """Durch can be declared over any talon; only the rungs above it can be spoilt."""
    if state.rung <= _DURCH_RUNG:
        return True
    talon = set_of(action.cards)
    return not talon & dealing.barred_from_talon(state) and any(
        rung >= state.rung and not sevens & talon
        for _, rung, sevens in reversed(_LADDER[action.seat])
    )
