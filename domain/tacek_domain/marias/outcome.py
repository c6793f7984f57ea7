"""How a hand came out, and what that means for each part of its contract."""

from typing import Literal

from msgspec import Struct

from tacek_domain.marias.contract import PROTI, Contract, Part, Parts, Side
from tacek_domain.marias.rules import MariasRules

SevenFate = Literal["declarer_won", "declarer_lost", "defence_won", "defence_lost"]
MarriagePoints = Literal[20, 40]

CARD_POINTS = 90
LAST_TRICK_POINTS = 10
HUNDRED = 100


class MariasOutcome(Struct, frozen=True):
    """How a hand came out. Null is unknown, and so are the marriages without `card_points`."""

    won: bool | None
    card_points: int | None
    declarer_marriages: tuple[MarriagePoints, ...]
    defence_marriages: tuple[MarriagePoints, ...]
    # "absent": the seven of trumps was not in the last trick.
    seven: SevenFate | Literal["absent"] | None


class Score(Struct, frozen=True):
    """What one side has."""

    card_points: int
    marriages: tuple[MarriagePoints, ...]

    @property
    def total(self) -> int:
        return self.card_points + sum(self.marriages)

    def count(self, rules: MariasRules) -> int:
        """The points that count toward an announced hundred."""
        if rules.sto_marriages == "highest":
            return self.card_points + max(self.marriages, default=0)
        if rules.sto_marriages == "first":
            return self.card_points + sum(self.marriages[:1])
        return self.total


class Verdict(Struct, frozen=True):
    """Whether the declarer wins a part, at what scale, and the points that decided it."""

    won: bool
    scale: int = 1
    points: int | None = None


def judge(part: Part, contract: Contract, outcome: MariasOutcome, rules: MariasRules) -> Verdict:
    if part == "sedma":
        return Verdict(outcome.seven == "declarer_won")
    if part == "sedma_proti":
        return Verdict(outcome.seven != "defence_won")
    if part == "dve_sedmy" or outcome.card_points is None:
        return Verdict(bool(outcome.won))
    declarer = Score(outcome.card_points, outcome.declarer_marriages)
    defence = Score(CARD_POINTS - outcome.card_points, outcome.defence_marriages)
    if part == "hra":
        return _hra(declarer, defence, contract, rules)
    if part == "sto":
        return _sto("declarer", declarer, defence, rules)
    return _sto("defence", defence, declarer, rules)


def _hra(declarer: Score, defence: Score, contract: Contract, rules: MariasRules) -> Verdict:
    won = declarer.total > defence.total
    total = declarer.total if won else defence.total
    announced = not won and contract.has("sto_proti")
    if rules.quiet_bonuses and total >= HUNDRED and not announced:
        return Verdict(won, 2 * _scale((total - HUNDRED) // 10, rules), total)
    return Verdict(won, 1, total)


def _sto(side: Side, own: Score, other: Score, rules: MariasRules) -> Verdict:
    count = own.count(rules)
    if count >= HUNDRED:
        return Verdict(side == "declarer", _scale((own.total - HUNDRED) // 10, rules), own.total)
    tens_short = (HUNDRED - count + sum(other.marriages)) // 10
    return Verdict(side != "declarer", _scale(tens_short - 1, rules), count)


def _scale(steps: int, rules: MariasRules) -> int:
    return {"flat": 1, "linear": 1 + steps, "doubling": 1 << steps}[rules.sto_scale]


def lost_without_play(contract: Contract, rules: MariasRules) -> Parts | None:
    """The parts that the declarer loses in a hand that is not played; None if it is played."""
    if rules.unplayed == "never" or contract.has(*PROTI):
        return None
    fleks = sum(contract.fleks.values())
    if not fleks and (rules.unplayed == "any" or contract.has("hra")):
        return ()
    if rules.unplayed == "hra_or_no_re" and fleks == contract.fleks.get("hra") == 1:
        return ("hra",)
    return None
