"""A table for tests of any game: it takes actions as JSON and keeps the events."""

import json
from functools import cache, reduce
from operator import or_
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tacek_domain.game import Table
from tacek_domain.refusal import Refusal


def cases_of(name):
    path = Path(__file__).parents[1] / "cases" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


@cache
def decoder(game):
    return msgspec.json.Decoder(reduce(or_, game.action_types))


class AnyHand:
    """Unless the dealer is named, seat 0 is forhont."""

    def __init__(self, game, rules, seats, dealer, stake):
        self.game, self.rules = game, rules
        self.table = Table(rules, seats, seats - 1 if dealer is None else dealer, stake)
        self.restart()

    def restart(self):
        self.state = self.game.start(self.table)
        self.actions, self.events = [], []

    def again(self):
        """A new hand at the same table."""
        hand = object.__new__(type(self))
        hand.game, hand.rules, hand.table = self.game, self.rules, self.table
        hand.restart()
        return hand

    def typed(self, action):
        return decoder(self.game).decode(json.dumps(action)) if isinstance(action, dict) else action

    def do(self, *actions):
        for action in map(self.typed, actions):
            events = self.game.decide(self.state, action)
            self.state = reduce(self.game.evolve, events, self.state)
            self.actions.append(action)
            self.events += events
        return self

    def follow(self, case):
        """Do the actions of a recorded hand, which must offer the recorded number of choices."""
        for action, count in zip(case["actions"], case["legal_counts"], strict=True):
            assert self.payout is None
            # No count is recorded before a deal, when only a part that has ended offers cards.
            if count is not None or not getattr(self.state, "next_part", None):
                assert len(self.legal) == (count or 0)
            self.do(action)
        return self

    def say(self, kind, **fields):
        """The seat on turn acts."""
        return self.do({"type": kind, "seat": self.turn, **fields})

    def play(self, cards):
        """Play cards in turn; "KS!" announces a marriage."""
        for card in cards.split():
            self.say("play", card=card[:2], marriage=card.endswith("!"))
        return self

    def refusal(self, kind, **fields):
        """Why the action, by default of the seat on turn, is refused."""
        if kind not in ("deal", "result", "agree", "tally", "places"):
            fields = {"seat": self.turn, **fields}
        with pytest.raises(Refusal) as refused:
            self.game.decide(self.state, self.typed({"type": kind, **fields}))
        assert refused.value.czech not in ("", refused.value.english)
        return refused.value

    def accepts(self, action):
        try:
            self.game.decide(self.state, action)
        except Refusal:
            return False
        return True

    def check_replay(self):
        """The stored events give back the state and the actions."""
        kinds = {kind.TYPE: kind for kind in self.game.event_types}
        stored = [(event.TYPE, msgspec.json.encode(event)) for event in self.events]
        events = [msgspec.json.decode(data, type=kinds[name]) for name, data in stored]
        assert reduce(self.game.evolve, events, self.again().state) == self.state
        assert [action for event in events if (action := event.as_action())] == self.actions

    def check_replay_without_rules(self):
        start = self.game.start(replace(self.table, rules=None))
        assert replace(reduce(self.game.evolve, self.events, start), table=self.table) == self.state

    def view(self, *, secrets=False):
        return self.game.view(self.state, secrets=secrets)

    @property
    def turn(self):
        return self.game.turn(self.state)

    @property
    def legal(self):
        return self.game.legal(self.state)

    @property
    def payout(self):
        return self.game.payout(self.state)

    @property
    def amounts(self):
        return list(self.payout.amounts)
