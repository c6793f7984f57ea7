"""A table of Mariáš for tests."""

import msgspec

from tacek_domain.marias import MARIAS, MARIAS_AUCTION
from tests.domain.table import AnyHand, cases_of

GAMES = {game.name: game for game in (MARIAS, MARIAS_AUCTION)}
CASES = [case for name in GAMES for case in cases_of(name)]


class Hand(AnyHand):
    """By default seat 0 is forhont, and an amount equals its units."""

    def __init__(self, preset="family", *, game="marias", seats=3, dealer=None, stake=1, **rules):
        base = msgspec.to_builtins(GAMES[game].presets[preset])
        merged = base | rules | {"tariff": base["tariff"] | rules.get("tariff", {})}
        resolved = msgspec.convert(merged, GAMES[game].rules_type)
        super().__init__(GAMES[game], resolved, seats, dealer, stake)

    @classmethod
    def of(cls, case):
        setting = {key: case[key] for key in ("game", "seats", "dealer", "stake")}
        return cls(case["preset"], **setting, **case["rules"])


def as_a_bystander_sees(actions):
    """The actions, as JSON, of the same hand with an unseen deal."""
    calls = [each for each in actions[1:] if each["type"] not in ("choose_trump", "discard")]
    return [{"type": "deal"}, *calls]
