"""Ending a hand before its last card: by agreement, or by a foul."""

from tacek_domain.cards import Suit
from tacek_domain.game import Event
from tacek_domain.marias import facts, playing
from tacek_domain.marias.actions import Agree, Foul
from tacek_domain.marias.events import FoulCommitted, OutcomeAgreed
from tacek_domain.marias.outcome import MariasOutcome, judge
from tacek_domain.marias.state import TRICKS, State
from tacek_domain.refusal import Refusal


def foul(state: State, action: Foul) -> list[Event]:
    """Anyone at the table can foul: a misdeal is the dealer's even when he sits out."""
    if action.seat >= state.table.seats:
        raise Refusal(
            "no_such_seat",
            f"There is no seat {action.seat} at this table",
            f"Místo {action.seat} u tohoto stolu není",
        )
    return [FoulCommitted(action.seat, action.card)]


def agree(state: State, action: Agree) -> list[Event]:
    outcome = action.outcome.recorded()
    facts.check_outcome(state, state.declared, outcome)
    if trump := state.declared.trump:
        if not _seven_can_end_so(state, trump, outcome):
            raise Refusal(
                "seven_already_played",
                "The cards already played rule out what is stated of the seven",
                "Už zahrané karty vylučují, co je uvedeno o sedmě",
            )
        _check_points(state, outcome)
    return [OutcomeAgreed(outcome)]


def _seven_can_end_so(state: State, trump: Suit, outcome: MariasOutcome) -> bool:
    contract, fate, seven = state.declared, outcome.seven, trump.card("7")
    if contract.helper and outcome.won:
        fate = "declarer_won"
        if not _helper_can_win(state, contract.helper):
            return False
    if fate is None or not seven.bit & state.played:
        return True
    if len(state.tricks) + 1 < TRICKS or seven not in state.trick:
        return fate == "absent"
    holder = state.circles[state.leader][state.trick.index(seven)]
    return fate.startswith(contract.side(holder))


def _helper_can_win(state: State, helper: Suit) -> bool:
    seven, ninth = helper.card("7"), TRICKS - 2
    if len(state.tricks) > ninth:
        return playing.took_with_seven(state.tricks[ninth], state.declared.declarer, helper)
    return not seven.bit & state.played or (len(state.tricks) == ninth and seven in state.trick)


def _check_points(state: State, outcome: MariasOutcome) -> None:
    least, most = facts.last_trick_bounds(state.declared, outcome)
    least += state.declarer_points
    most -= state.defence_points + playing.sharp_points(state.talon)
    if outcome.card_points is None:
        reachable = outcome.won in _possible_verdicts(state, least, most)
    else:
        _check_marriages(state, outcome)
        reachable = least <= outcome.card_points <= most
    if not reachable:
        raise Refusal(
            "points_unreachable",
            f"This is out of reach: the declarer ends with {least} to {most} card points",
            f"Toho už nelze dosáhnout: aktér skončí s {least} až {most} body ve zdvizích",
        )


def _check_marriages(state: State, outcome: MariasOutcome) -> None:
    for recorded, stated in (
        (state.marriages_of("declarer"), outcome.declarer_marriages),
        (state.marriages_of("defence"), outcome.defence_marriages),
    ):
        if stated[: len(recorded)] != recorded:
            raise Refusal(
                "marriages_left_out",
                f"A side's marriages must begin with those it has announced: {list(recorded)}",
                f"Hlášky strany musí začínat těmi, které už ohlásila: {list(recorded)}",
            )


def _possible_verdicts(state: State, least: int, most: int) -> set[bool]:
    """Whether the main part is won if all that is left goes to one side, or to the other."""
    contract = state.declared
    if contract.has("dve_sedmy"):
        return {True, False}
    suits = set(Suit) - {marriage.suit for marriage in state.marriages}
    left = tuple(sorted((playing.marriage_points(s, contract) for s in suits), reverse=True))
    declarers, defences = state.marriages_of("declarer"), state.marriages_of("defence")
    best = MariasOutcome(None, most, declarers + left, defences, None)
    worst = MariasOutcome(None, least, declarers, defences + left, None)
    return {judge(contract.main, contract, each, state.rules).won for each in (best, worst)}
