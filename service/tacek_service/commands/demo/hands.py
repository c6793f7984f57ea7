"""Whole hands played by bots, and written down at any depth."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Literal

from tacek_domain.actions import Amounts, Deal, Play
from tacek_domain.cards import RANKS, Card, listed
from tacek_domain.formuska import FORMUSKA
from tacek_domain.formuska.actions import Places, Tally
from tacek_domain.formuska.state import FormuskaState
from tacek_domain.game import Action, Table
from tacek_domain.games import Setup
from tacek_domain.marias import actions as act
from tacek_domain.marias.state import State
from tacek_domain.other import OTHER
from tacek_domain.tricks import Ranking
from tacek_service.commands.demo import marias_bot

Depth = Literal["seen", "unseen", "summary", "amounts"]

_PLAIN = Ranking(RANKS)


def played(
    rng: Random, setup: Setup, seats: int, dealer: int, stake: int, depth: Depth
) -> Sequence[Action]:
    """The actions that a scorer would enter for one hand."""
    game = setup.GAME
    if game.name == OTHER.name:
        return [_loser_pays(rng, seats, stake)]
    formuska = game.name == FORMUSKA.name
    deal: Callable[[Random, Any], Deal] = _deal_formuska if formuska else _deal_marias
    liking: Callable[[Any, int, Action], float] = (
        _formuska_liking if formuska else marias_bot.liking
    )
    state = game.start(Table(setup.rules, seats, dealer, stake))
    actions: list[Action] = []
    while (payout := game.payout(state)) is None:
        if (seat := game.turn(state)) is None:
            actions.append(deal(rng, state))
        else:
            legal = game.legal(state)
            likings = [liking(state, seat, action) + rng.random() / 1000 for action in legal]
            actions.append(legal[likings.index(max(likings))])
        for event in game.decide(state, actions[-1]):
            state = game.evolve(state, event)
    if depth == "amounts":
        return [Amounts(payout.amounts)]
    if depth == "summary":
        return _tallies(state) if formuska else [_result(state)]
    if depth == "unseen":
        hidden = act.ChooseTrump | act.Discard
        return [one.concealed() for one in actions if not isinstance(one, hidden)]
    return actions


def _loser_pays(rng: Random, seats: int, stake: int) -> Amounts:
    """A shedding game: everybody pays the winner for each card left."""
    amounts = [-rng.randint(1, 6) * stake for _ in range(seats - 1)]
    amounts.insert(rng.randrange(seats), -sum(amounts))
    return Amounts(tuple(amounts))


def _deal_marias(rng: Random, state: State) -> Deal:
    pack = rng.sample(list(Card), len(Card))
    cards: list[tuple[Card, ...]] = [()] * state.table.seats
    for seat in state.circles:
        size = 12 if seat == state.forhont and not state.auction else 10
        cards[seat], pack = tuple(pack[:size]), pack[size:]
    return Deal(tuple(cards))


def _result(state: State) -> act.Result:
    assert state.declarer is not None
    if state.ending == "omyl":
        return act.Result(state.declarer, act.ResultParts(omyl=0))
    contract = state.declared
    return act.Result(
        contract.declarer,
        act.ResultParts(**{str(part): fleks for part, fleks in contract.fleks.items()}),
        contract.trump,
        contract.both_doubled,
        act.StatedOutcome.of(state.outcome) if state.outcome else None,
    )


def _deal_formuska(rng: Random, state: FormuskaState) -> Deal:
    pack, seats = list(listed(state.pack)), state.table.seats
    rng.shuffle(pack)
    return Deal(tuple(tuple(pack[seat::seats]) for seat in range(seats)))


def _formuska_liking(state: FormuskaState, seat: int, action: Action) -> float:
    """Shed the highest card that does not take the trick; failing that, play low."""
    if not isinstance(action, Play) or state.phase == "showdown":
        return isinstance(action, Play)
    trick, height = state.parts[-1].trick, RANKS.index(action.card.rank)
    return height if trick and not action.card.bit & _PLAIN.beating(trick) else -height - 1


def _tallies(state: FormuskaState) -> list[Action]:
    return [*(Tally(record.part, record.counts) for record in state.parts), Places(state.places)]
