"""The house rules of both games, and their presets."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from tacek_domain.money import Units

Limit = Annotated[int, Meta(ge=1, le=10_000)]
MaxFleks = Annotated[int, Meta(ge=0, le=12)]
Defenders = Literal["split", "each"]
Unplayed = Literal["any", "hra", "hra_or_no_re", "never"]
StoMarriages = Literal["all", "highest", "first"]
StoScale = Literal["flat", "linear", "doubling"]


class MariasTariff(Struct, frozen=True, forbid_unknown_fields=True):
    """What each part costs in units, before any doubling."""

    hra: Units
    sedma: Units
    sto: Units
    betl: Units
    durch: Units
    dve_sedmy: Units
    omyl: Units
    quiet_seven: Units
    foul: Units


class MariasRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The house rules of a sitting of Mariáš."""

    tariff: MariasTariff
    red_doubles: bool
    defenders: Defenders
    sitter_pays: bool
    ask_first: bool
    red_takeover: bool
    blind_trump: bool
    sharp_in_talon: bool
    keep_seven: bool
    max_fleks: MaxFleks
    unplayed: Unplayed
    sto_marriages: StoMarriages
    sto_scale: StoScale
    quiet_bonuses: bool
    limit: Limit | None
    limit_both_doubled: Limit | None


class MariasTariffOverrides(Struct, frozen=True, forbid_unknown_fields=True):
    """The lines of the tariff that differ from the preset."""

    hra: Units | UnsetType = UNSET
    sedma: Units | UnsetType = UNSET
    sto: Units | UnsetType = UNSET
    betl: Units | UnsetType = UNSET
    durch: Units | UnsetType = UNSET
    dve_sedmy: Units | UnsetType = UNSET
    omyl: Units | UnsetType = UNSET
    quiet_seven: Units | UnsetType = UNSET
    foul: Units | UnsetType = UNSET


class MariasOverrides(Struct, frozen=True, forbid_unknown_fields=True):
    """The house rules that differ from the preset."""

    tariff: MariasTariffOverrides | UnsetType = UNSET
    red_doubles: bool | UnsetType = UNSET
    defenders: Defenders | UnsetType = UNSET
    sitter_pays: bool | UnsetType = UNSET
    ask_first: bool | UnsetType = UNSET
    red_takeover: bool | UnsetType = UNSET
    blind_trump: bool | UnsetType = UNSET
    sharp_in_talon: bool | UnsetType = UNSET
    keep_seven: bool | UnsetType = UNSET
    max_fleks: MaxFleks | UnsetType = UNSET
    unplayed: Unplayed | UnsetType = UNSET
    sto_marriages: StoMarriages | UnsetType = UNSET
    sto_scale: StoScale | UnsetType = UNSET
    quiet_bonuses: bool | UnsetType = UNSET
    limit: Limit | UnsetType | None = UNSET
    limit_both_doubled: Limit | UnsetType | None = UNSET


FAMILY = MariasRules(
    tariff=MariasTariff(
        hra=1, sedma=1, sto=2, betl=5, durch=10, dve_sedmy=20, omyl=4, quiet_seven=1, foul=5
    ),
    red_doubles=True,
    defenders="split",
    sitter_pays=False,
    ask_first=False,
    red_takeover=True,
    blind_trump=False,
    sharp_in_talon=True,
    keep_seven=False,
    max_fleks=7,
    unplayed="any",
    sto_marriages="all",
    sto_scale="flat",
    quiet_bonuses=False,
    limit=None,
    limit_both_doubled=None,
)

PUB = replace(
    FAMILY,
    tariff=replace(FAMILY.tariff, sedma=2, sto=4, omyl=6),
    defenders="each",
    sitter_pays=True,
    ask_first=True,
    red_takeover=False,
    blind_trump=True,
    sharp_in_talon=False,
    keep_seven=True,
    unplayed="hra",
    sto_marriages="highest",
    sto_scale="doubling",
    quiet_bonuses=True,
)

ASSOCIATION = replace(
    PUB,
    tariff=replace(PUB.tariff, betl=15, durch=30, dve_sedmy=40, foul=10),
    max_fleks=4,
    unplayed="hra_or_no_re",
    sto_marriages="first",
    sto_scale="linear",
    limit=500,
    limit_both_doubled=750,
)

PRESETS = {"family": FAMILY, "pub": PUB, "association": ASSOCIATION}
