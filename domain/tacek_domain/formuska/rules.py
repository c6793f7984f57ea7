"""The house rules, their preset, and what makes them playable."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from tacek_domain.cards import PACK, Card, Cards, Suit, of_ranks, set_of
from tacek_domain.formuska.parts import PENALTY_PARTS, PenaltyPart, count_in_part
from tacek_domain.money import Units
from tacek_domain.refusal import Refusal

# One prize can be the whole pot: 10 tricks, 8 hearts, 4 queens and the king at the top penalty.
Prize = Annotated[int, Meta(ge=0, le=230_000)]
PrizesForFour = Annotated[tuple[Prize, ...], Meta(min_length=4, max_length=4)]
PrizesForThree = Annotated[tuple[Prize, ...], Meta(min_length=3, max_length=3)]
Removed = Annotated[tuple[Card, ...], Meta(min_length=2, max_length=2)]

_NEEDED = Suit.HEARTS.cards | of_ranks("JQ")


class FormuskaPenalties(Struct, frozen=True, forbid_unknown_fields=True):
    """The units paid into the pot for each trick, heart and queen, and for the king of hearts."""

    tricks: Units
    hearts: Units
    queens: Units
    king: Units

    def of(self, part: PenaltyPart) -> int:
        units: int = getattr(self, part)
        return units


class FormuskaRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The house rules of a sitting of Formuška."""

    penalties: FormuskaPenalties
    prizes_for_four: PrizesForFour
    prizes_for_three: PrizesForThree
    removed: Removed

    def prizes(self, seats: int) -> tuple[int, ...]:
        return self.prizes_for_four if seats == 4 else self.prizes_for_three

    def pack(self, seats: int) -> Cards:
        return PACK if seats == 4 else PACK & ~set_of(self.removed)

    def full_pot(self, seats: int) -> int:
        return sum(self.penalties.of(part) * count_in_part(part, seats) for part in PENALTY_PARTS)


class FormuskaPenaltiesOverrides(Struct, frozen=True, forbid_unknown_fields=True):
    """The penalties that differ from the preset."""

    tricks: Units | UnsetType = UNSET
    hearts: Units | UnsetType = UNSET
    queens: Units | UnsetType = UNSET
    king: Units | UnsetType = UNSET


class FormuskaOverrides(Struct, frozen=True, forbid_unknown_fields=True):
    """The house rules that differ from the preset."""

    penalties: FormuskaPenaltiesOverrides | UnsetType = UNSET
    prizes_for_four: PrizesForFour | UnsetType = UNSET
    prizes_for_three: PrizesForThree | UnsetType = UNSET
    removed: Removed | UnsetType = UNSET


STANDARD = FormuskaRules(
    penalties=FormuskaPenalties(tricks=1, hearts=2, queens=4, king=8),
    prizes_for_four=(25, 15, 8, 0),
    prizes_for_three=(30, 20, 0),
    removed=(Card.SEVEN_OF_DIAMONDS, Card.EIGHT_OF_DIAMONDS),
)

PRESETS = {"standard": STANDARD}


def check_rules(rules: FormuskaRules, seats: int) -> None:
    _check_removed(rules.removed)
    prizes, pot = sum(rules.prizes(seats)), rules.full_pot(seats)
    if prizes != pot:
        raise Refusal(
            "prizes_miss_pot",
            f"The prizes for {seats} players sum to {prizes}, but the pot holds {pot}",
            f"Výhry pro {seats} hráče dávají dohromady {prizes}, ale v banku je {pot}",
        )


def _check_removed(cards: tuple[Card, ...]) -> None:
    removed = set_of(cards)
    # In the showdown these could be laid only after a removed card.
    stranded = ((removed >> 1 & of_ranks("789")) | (removed << 1 & of_ranks("KA"))) & ~removed
    if removed.bit_count() != 2 or removed & _NEEDED or stranded:
        raise Refusal(
            "wrong_removed_cards",
            f"Cannot remove {' and '.join(cards)}: it takes two different cards, "
            "no heart, jack or queen, and every suit must stay an unbroken run",
            f"Nelze vyřadit {' a '.join(cards)}: musí to být dvě různé karty, "
            "ne srdce, kluk ani dáma, a každá barva musí zůstat souvislou řadou",
        )
