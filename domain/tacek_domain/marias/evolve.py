"""How each event changes the state. Nothing here asks what the rules allow."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from tacek_domain.cards import PACK, Cards, set_of
from tacek_domain.game import Event
from tacek_domain.marias import events
from tacek_domain.marias.contract import Contract, in_order
from tacek_domain.marias.state import (
    Ending,
    MariasAnswer,
    MariasBid,
    MariasFlek,
    MariasFoul,
    MariasMarriage,
    MariasTakeover,
    MariasTrick,
    State,
)


def _dealt(state: State, event: events.MariasDealt) -> State:
    if event.cards is None:
        return replace(state, detail="unseen")
    held = tuple(map(set_of, event.cards))
    first_seven = set_of(event.cards[state.forhont][:7])
    return replace(state, detail="seen", held=held, talon=PACK - sum(held), first_seven=first_seven)


def _choosing_opened(state: State, event: events.ChoosingOpened) -> State:
    phase = "choosing" if state.seen else "declaring"
    return replace(state, phase=phase, turn=event.seat, declarer=event.seat)


def _trump_chosen(state: State, event: events.TrumpChosen) -> State:
    return replace(state, phase="discarding", chosen=event.card, blind=event.blind)


def _talon_discarded(state: State, event: events.TalonDiscarded) -> State:
    talon = set_of(event.cards or ())
    return replace(state, phase="declaring", held=_moved(state, event.seat, talon), talon=talon)


def _barva_asked(state: State, event: events.BarvaAsked) -> State:
    return replace(state, phase="answering", turn=state.after(event.seat), asked=True)


def _call_answered(state: State, event: events.CallAnswered) -> State:
    answers = (*state.answers, MariasAnswer(event.seat, event.word))
    return replace(state, turn=state.after(event.seat), answers=answers)


def _barva_accepted(state: State, event: events.BarvaAccepted) -> State:
    return replace(state, phase="declaring", turn=event.seat)


def _taken_over(state: State, event: events.TakenOver) -> State:
    if called := state.contract:
        takeover = MariasTakeover(event.seat, called.declarer, tuple(called.fleks), called.trump)
    else:
        takeover = MariasTakeover(event.seat, state.forhont, (), None)
    state = replace(state, contract=None, answers=(), takeovers=(*state.takeovers, takeover))
    return _talon_taken(state, event.seat)


def _bidding_opened(state: State, event: events.BiddingOpened) -> State:
    return replace(
        state, phase="bidding", turn=event.turn, bidder=event.bidder, holder=event.holder
    )


def _rung_bid(state: State, event: events.RungBid) -> State:
    bids = (*state.bids, MariasBid(event.seat, "bid", event.rung))
    return replace(state, turn=state.holder, bids=bids, rung=event.rung)


def _rung_held(state: State, event: events.RungHeld) -> State:
    bids = (*state.bids, MariasBid(event.seat, "hold", state.rung))
    return replace(state, turn=state.bidder, bids=bids)


def _bidding_passed(state: State, event: events.BiddingPassed) -> State:
    return replace(state, bids=(*state.bids, MariasBid(event.seat, "pass", None)))


def _auction_won(state: State, event: events.AuctionWon) -> State:
    return _talon_taken(replace(state, rung=event.rung, bidder=None, holder=None), event.seat)


def _omyl_folded(state: State, _: events.OmylFolded) -> State:
    return _ended(state, "omyl")


def _contract_declared(state: State, event: events.ContractDeclared) -> State:
    contract = Contract(event.seat, dict.fromkeys(event.parts, 0), event.trump, event.helper)
    return replace(state, phase="answering", turn=state.after(event.seat), contract=contract)


def _doubling_round_opened(state: State, event: events.DoublingRoundOpened) -> State:
    return replace(
        state,
        phase="doubling",
        turn=event.turn,
        doubling_round=state.doubling_round + 1,
        open_parts=event.parts,
        raised=frozenset(),
    )


def _parts_doubled(state: State, event: events.PartsDoubled) -> State:
    given = [MariasFlek(event.seat, each.part, each.fleks) for each in event.parts]
    given += [MariasFlek(event.seat, part, 0) for part in event.proti]
    raised = {flek.part: flek.fleks for flek in given}
    fleks = {**state.declared.fleks, **raised}
    return replace(
        state,
        turn=state.after(event.seat),
        contract=replace(state.declared, fleks={part: fleks[part] for part in in_order(fleks)}),
        raised=state.raised.union(raised),
        fleks=(*state.fleks, *given),
    )


def _doubling_passed(state: State, event: events.DoublingPassed) -> State:
    return replace(state, turn=state.after(event.seat))


def _doubling_ended(state: State, event: events.DoublingEnded) -> State:
    contract = replace(state.declared, both_doubled=event.both_doubled)
    return replace(state, contract=contract, open_parts=(), raised=frozenset())


def _play_skipped(state: State, event: events.PlaySkipped) -> State:
    return _ended(replace(state, lost_unplayed=event.lost), "not_played")


def _play_began(state: State, event: events.PlayBegan) -> State:
    return replace(state, phase="playing", turn=event.leader, leader=event.leader)


def _card_played(state: State, event: events.MariasCardPlayed) -> State:
    return replace(
        state,
        turn=state.after(event.seat),
        held=_moved(state, event.seat, event.card.bit),
        trick=(*state.trick, event.card),
        played=state.played | event.card.bit,
    )


def _marriage_scored(state: State, event: events.MarriageScored) -> State:
    marriage = MariasMarriage(event.seat, event.suit, event.points)
    return replace(state, marriages=(*state.marriages, marriage))


def _trick_taken(state: State, event: events.MariasTrickTaken) -> State:
    trick = MariasTrick(state.leader, state.circles[state.leader], state.trick, event.seat)
    declarers = event.card_points if event.seat == state.declarer else 0
    return replace(
        state,
        turn=event.seat,
        leader=event.seat,
        trick=(),
        tricks=(*state.tricks, trick),
        declarer_points=state.declarer_points + declarers,
        defence_points=state.defence_points + event.card_points - declarers,
    )


def _play_ended(state: State, event: events.PlayEnded) -> State:
    return _ended(replace(state, outcome=event.outcome), "played")


def _outcome_agreed(state: State, event: events.OutcomeAgreed) -> State:
    return _ended(replace(state, outcome=event.outcome), "agreed")


def _result_recorded(state: State, event: events.ResultRecorded) -> State:
    fleks = {each.part: each.fleks for each in event.parts}
    contract = Contract(event.declarer, fleks, event.trump, None, event.both_doubled)
    state = replace(
        state, detail="result", declarer=event.declarer, contract=contract, outcome=event.outcome
    )
    return _ended(state, "stated")


def _omyl_recorded(state: State, event: events.OmylRecorded) -> State:
    return _ended(replace(state, detail="result", declarer=event.declarer), "omyl")


def _foul_committed(state: State, event: events.FoulCommitted) -> State:
    return _ended(replace(state, foul=MariasFoul(event.seat, event.card)), "foul")


def _talon_taken(state: State, seat: int) -> State:
    phase = "discarding" if state.seen else "declaring"
    held = _moved(state, seat, state.talon)
    return replace(state, phase=phase, turn=seat, declarer=seat, held=held, talon=0)


def _moved(state: State, seat: int, cards: Cards) -> tuple[Cards, ...]:
    """The hands after `cards` have entered or left the seat's."""
    if not state.held:
        return ()
    held = list(state.held)
    held[seat] ^= cards
    return tuple(held)


def _ended(state: State, ending: Ending) -> State:
    return replace(state, phase="over", turn=None, open_parts=(), ending=ending)


EVOLVE: Mapping[type[Event], Callable[[State, Any], State]] = {
    events.MariasDealt: _dealt,
    events.ChoosingOpened: _choosing_opened,
    events.TrumpChosen: _trump_chosen,
    events.TalonDiscarded: _talon_discarded,
    events.BarvaAsked: _barva_asked,
    events.CallAnswered: _call_answered,
    events.BarvaAccepted: _barva_accepted,
    events.TakenOver: _taken_over,
    events.BiddingOpened: _bidding_opened,
    events.RungBid: _rung_bid,
    events.RungHeld: _rung_held,
    events.BiddingPassed: _bidding_passed,
    events.AuctionWon: _auction_won,
    events.OmylFolded: _omyl_folded,
    events.ContractDeclared: _contract_declared,
    events.DoublingRoundOpened: _doubling_round_opened,
    events.PartsDoubled: _parts_doubled,
    events.DoublingPassed: _doubling_passed,
    events.DoublingEnded: _doubling_ended,
    events.PlaySkipped: _play_skipped,
    events.PlayBegan: _play_began,
    events.MariasCardPlayed: _card_played,
    events.MarriageScored: _marriage_scored,
    events.MariasTrickTaken: _trick_taken,
    events.PlayEnded: _play_ended,
    events.OutcomeAgreed: _outcome_agreed,
    events.ResultRecorded: _result_recorded,
    events.OmylRecorded: _omyl_recorded,
    events.FoulCommitted: _foul_committed,
}


def evolve(state: State, event: Event) -> State:
    return EVOLVE[type(event)](state, event)
