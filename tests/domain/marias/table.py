"""A table for tests: it takes actions as JSON and keeps the events."""

import json
from functools import cache, reduce
from operator import or_
from pathlib import Path

import msgspec
import pytest

from tacek_domain.game import Table
from tacek_domain.marias import MARIAS, MARIAS_AUCTION
from tacek_domain.refusal import Refusal

GAMES = {game.name: game for game in (MARIAS, MARIAS_AUCTION)}
CASES = [
    json.loads(line)
    for name in GAMES
    for line in (Path(__file__).parents[2] / "cases" / f"{name}.jsonl").read_text().splitlines()
]


@cache
def decoder(game):
    return msgspec.json.Decoder(reduce(or_, game.action_types))


class Hand:
    """By default seat 0 is forhont, and an amount equals its units."""

    def __init__(self, preset="family", *, game="marias", seats=3, dealer=None, stake=1, **rules):
        self.game = GAMES[game]
        base = msgspec.to_builtins(self.game.presets[preset])
        merged = base | rules | {"tariff": base["tariff"] | rules.get("tariff", {})}
        self.rules = msgspec.convert(merged, self.game.rules_type)
        self.table = Table(self.rules, seats, seats - 1 if dealer is None else dealer, stake)
        self.restart()

    @classmethod
    def of(cls, case):
        setting = {key: case[key] for key in ("game", "seats", "dealer", "stake")}
        return cls(case["preset"], **setting, **case["rules"])

    def restart(self):
        self.state = self.game.start(self.table)
        self.actions, self.events = [], []

    def again(self):
        """A new hand at the same table."""
        hand = object.__new__(Hand)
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
        if kind not in ("deal", "result", "agree"):
            fields = {"seat": self.turn, **fields}
        with pytest.raises(Refusal) as refused:
            self.game.decide(self.state, self.typed({"type": kind, **fields}))
        assert refused.value.czech not in ("", refused.value.english)
        return refused.value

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


def as_a_bystander_sees(actions):
    """The actions, as JSON, of the same hand with an unseen deal."""
    calls = [each for each in actions[1:] if each["type"] not in ("choose_trump", "discard")]
    return [{"type": "deal"}, *calls]
