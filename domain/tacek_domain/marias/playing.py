"""The ten tricks, marriages, and the outcome that the cards give."""

from msgspec.structs import replace

from tacek_domain.actions import Play
from tacek_domain.cards import Card, Cards, Suit, listed, set_of
from tacek_domain.game import Action, Event
from tacek_domain.marias import dealing, facts, unseen
from tacek_domain.marias.contract import Contract
from tacek_domain.marias.duties import KINGS_AND_QUEENS, RANKINGS, SPOUSES, duty_now
from tacek_domain.marias.events import (
    MariasCardPlayed,
    MariasTrickTaken,
    MarriageScored,
    PlayEnded,
)
from tacek_domain.marias.evolve import evolve
from tacek_domain.marias.outcome import (
    LAST_TRICK_POINTS,
    MariasOutcome,
    MarriagePoints,
    SevenFate,
    judge,
)
from tacek_domain.marias.state import MOST_SEATS, TRICKS, MariasTrick, State
from tacek_domain.referee import check_held
from tacek_domain.refusal import Refusal

_PLAYS = [{card: Play(seat, card) for card in Card} for seat in range(MOST_SEATS)]


def plays(state: State, seat: int) -> list[Action]:
    if state.seen:
        held = state.held[seat]
        plain = duty_now(state, seat).allowed(held)
        married = set_of(c for c in listed(plain & KINGS_AND_QUEENS) if SPOUSES[c].bit & held)
    else:
        plain, married = unseen.playable(state, seat)
    found: list[Action] = list(map(_PLAYS[seat].__getitem__, listed(plain)))
    if married and state.declared.has_marriages:
        found += [Play(seat, card, marriage=True) for card in listed(married)]
    return found


def play(state: State, action: Play) -> list[Event]:
    _check_play(state, action)
    seat, card = action.seat, action.card
    events: list[Event] = [MariasCardPlayed(seat, card, action.marriage)]
    if action.marriage:
        events.append(MarriageScored(seat, card.suit, marriage_points(card.suit, state.declared)))
    if len(state.trick) < 2:
        return events
    taken = _trick_taken(state, (*state.trick, card))
    events.append(taken)
    if len(state.tricks) + 1 == TRICKS or _defeats(taken.seat, state.declared):
        for event in events:
            state = evolve(state, event)
        events.append(PlayEnded(_outcome(state)))
    return events


def marriage_points(suit: Suit, contract: Contract) -> MarriagePoints:
    return 40 if suit is contract.trump else 20


def sharp_points(cards: Cards) -> int:
    return 10 * (cards & dealing.SHARP).bit_count()


def took_with_seven(trick: MariasTrick, seat: int, suit: Suit | None) -> bool:
    card = trick.cards[trick.seats.index(seat)]
    return trick.winner == seat and card.rank == "7" and card.suit is suit


def _check_play(state: State, action: Play) -> None:
    seat, card = action.seat, action.card
    if action.marriage and not state.declared.has_marriages:
        raise facts.marriage_not_allowed()
    if state.seen:
        check_held(state.held, seat, card.bit)
    if action.marriage and (
        card not in SPOUSES or (state.seen and not SPOUSES[card].bit & state.held[seat])
    ):
        raise Refusal(
            "no_marriage",
            f"{card} makes no marriage: that takes the king and queen of a suit, both in hand",
            f"{card} není hláška: je třeba mít v ruce krále i svrška téže barvy",
        )
    if state.seen:
        duty_now(state, seat).check(state.held[seat], card)
    else:
        unseen.check(state, action)


def _trick_taken(state: State, cards: tuple[Card, ...]) -> MariasTrickTaken:
    trump = state.declared.trump
    winner = state.circles[state.leader][cards.index(RANKINGS[trump].best(cards))]
    if trump is None:
        return MariasTrickTaken(winner, 0)
    bonus = LAST_TRICK_POINTS if len(state.tricks) + 1 == TRICKS else 0
    return MariasTrickTaken(winner, sharp_points(set_of(cards)) + bonus)


def _defeats(winner: int | None, contract: Contract) -> bool:
    """One trick defeats betl if the declarer takes it, and durch if he does not."""
    return contract.main == ("betl" if winner == contract.declarer else "durch")


def _outcome(state: State) -> MariasOutcome:
    contract, last = state.declared, state.tricks[-1]
    if contract.trump is None:
        return MariasOutcome(not _defeats(last.winner, contract), None, (), (), None)
    outcome = MariasOutcome(
        won=None,
        card_points=state.declarer_points,
        declarer_marriages=state.marriages_of("declarer"),
        defence_marriages=state.marriages_of("defence"),
        seven=_fate(contract.trump.card("7"), last, contract.declarer) or "absent",
    )
    if contract.helper:
        ninth = took_with_seven(state.tricks[-2], contract.declarer, contract.helper)
        return replace(outcome, won=ninth and outcome.seven == "declarer_won")
    return replace(outcome, won=judge(contract.main, contract, outcome, state.rules).won)


def _fate(seven: Card, last: MariasTrick, declarer: int) -> SevenFate | None:
    if seven not in last.cards:
        return None
    holder = last.seats[last.cards.index(seven)]
    if holder == declarer:
        return "declarer_won" if last.winner == holder else "declarer_lost"
    return "defence_won" if last.winner == holder else "defence_lost"
