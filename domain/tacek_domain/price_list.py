"""What a phone must know beforehand to take a hand, and show its price, without a connection.

Everything is given for a hand that seat 0 deals.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

from msgspec import Struct

from tacek_domain.cards import Suit
from tacek_domain.formuska.parts import PENALTY_PARTS, PenaltyPart, count_in_part
from tacek_domain.formuska.state import FormuskaState
from tacek_domain.game import Table
from tacek_domain.games import Setup
from tacek_domain.marias.actions import Foul, Result, ResultParts, StatedOutcome
from tacek_domain.marias.contract import CHOSEN_CONTRACTS, PROTI, RUNGS, Parts
from tacek_domain.marias.facts import needs_points
from tacek_domain.marias.outcome import SevenFate
from tacek_domain.marias.state import State
from tacek_domain.money import check_amounts
from tacek_domain.refusal import Refusal

# Up to re on the main part, and a flek on the other.
_COMMON_FLEKS = (range(3), range(2))


class ListedContract(Struct, frozen=True):
    """A contract of the game. With `needs_points`, `won` alone does not price it."""

    parts: Parts
    needs_points: bool


class ListedResult(Struct, frozen=True):
    """A whole hand in one action, and the money by seat that it settles for."""

    action: Result | Foul
    amounts: tuple[int, ...]


class ListedTally(Struct, frozen=True):
    """A part of Formuška holds `count` things, and each pays the money `each` into the pot."""

    part: PenaltyPart
    count: int
    each: int


class PriceList(Struct, frozen=True, kw_only=True):
    """Prices at a table of `seats` for `stake`, with seats counted from the dealer as 0.

    Mariáš lists its `contracts`, what may be announced against them (`proti`), and common
    `results`. Formuška lists its `tallies`, and the money for each place (`prizes`): a seat gets
    its prize less what it paid in.
    """

    seats: int
    stake: int
    forhont: int | None = None
    sitter: int | None = None
    contracts: tuple[ListedContract, ...] = ()
    proti: Parts = ()
    results: tuple[ListedResult, ...] = ()
    tallies: tuple[ListedTally, ...] = ()
    prizes: tuple[int, ...] = ()


def price_list(setup: Setup, seats: int, stake: int) -> PriceList:
    setup.check_seats(seats)
    state = setup.GAME.start(Table(setup.rules, seats, 0, stake))
    if isinstance(state, State):
        return _marias(setup, state)
    if not isinstance(state, FormuskaState):
        return PriceList(seats=seats, stake=stake)
    return PriceList(
        seats=seats,
        stake=stake,
        forhont=state.forhont,
        tallies=tuple(
            ListedTally(part, count_in_part(part, seats), setup.rules.penalties.of(part) * stake)
            for part in PENALTY_PARTS
        ),
        prizes=tuple(prize * stake for prize in setup.rules.prizes(seats)),
    )


def _marias(setup: Setup, state: State) -> PriceList:
    contracts = tuple(RUNGS) if state.auction else CHOSEN_CONTRACTS
    actions: list[Result | Foul] = [Foul(seat) for seat in range(state.table.seats)]
    for declarer in state.circles:
        actions.append(Result(declarer, ResultParts(omyl=0)))
        actions += [one for parts in contracts for one in _common(declarer, parts)]
    results = tuple(listed for action in actions if (listed := _priced(setup, state, action)))
    view: Any = setup.GAME.view(state, secrets=False)
    return PriceList(
        seats=state.table.seats,
        stake=state.table.stake,
        forhont=view.forhont,
        sitter=view.sitter,
        contracts=tuple(
            ListedContract(parts, needs_points(parts, state.rules)) for parts in contracts
        ),
        proti=() if state.auction else PROTI,
        results=results,
    )


def _common(declarer: int, parts: Parts) -> Iterator[Result]:
    """Candidates: the referee says which of them can happen."""
    sevens: tuple[SevenFate | None, ...] = ("declarer_won", None)
    outcomes = [
        StatedOutcome(won, seven=seven) if "sedma" in parts else StatedOutcome(won)
        for won in (True, False)
        for seven in (sevens if "sedma" in parts else (None,))
    ]
    for fleks in product(*_COMMON_FLEKS[: len(parts)]):
        doubled = ResultParts(**dict(zip(parts, fleks, strict=True)))
        for trump, outcome in product((None, Suit.HEARTS), (*outcomes, None)):
            yield Result(declarer, doubled, trump, outcome=outcome)


def _priced(setup: Setup, state: State, action: Result | Foul) -> ListedResult | None:
    game = setup.GAME
    try:
        for event in game.decide(state, action):
            state = game.evolve(state, event)
        payout = game.payout(state)
        assert payout is not None
        check_amounts(payout.amounts)
    except Refusal:
        return None
    return ListedResult(action, payout.amounts)
