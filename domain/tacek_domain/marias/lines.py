"""The items of a price. `units` and `won` are always the declarer's, in a proti too."""

from tacek_domain.cards import Suit
from tacek_domain.game import Line
from tacek_domain.marias.contract import Part
from tacek_domain.marias.outcome import SevenFate
from tacek_domain.marias.rules import Defenders


class PartLine(Line, frozen=True, tag="part"):
    """A part: tariff * 2^fleks * 2 if red * scale, to the declarer if he `won` it."""

    part: Part
    declarer: int
    trump: Suit | None
    tariff: int
    fleks: int
    red: bool
    # Above 1 on hra, it is a quiet hundred.
    scale: int
    # Hra: the winning side's total. A hundred: its side's total if made, else its count.
    points: int | None
    won: bool
    units: int


class QuietSevenLine(Line, frozen=True, tag="quiet_seven"):
    """An unannounced seven of trumps in the last trick: tariff * 2 if red."""

    declarer: int
    seven: SevenFate
    tariff: int
    red: bool
    won: bool
    units: int


class OmylLine(Line, frozen=True, tag="omyl"):
    """The declarer gave up after the auction."""

    declarer: int
    units: int


class LimitLine(Line, frozen=True, tag="limit"):
    """`units` bring the sum of the lines before back to the limit that applied."""

    limit: int
    both_doubled: bool
    units: int


class ShareLine(Line, frozen=True, tag="share"):
    """The hand is worth `total_units`, so every opponent pays the declarer `each_pays` in money."""

    declarer: int
    opponents: tuple[int, ...]
    defenders: Defenders
    total_units: int
    each_pays: int


class FoulLine(Line, frozen=True, tag="foul"):
    """The seat pays `tariff` units to each of the payees."""

    seat: int
    payees: tuple[int, ...]
    tariff: int


LINE_TYPES = (PartLine, QuietSevenLine, OmylLine, LimitLine, ShareLine, FoulLine)
