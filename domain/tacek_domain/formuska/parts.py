"""The five parts of a hand, and what costs money in the first four."""

from collections.abc import Mapping
from typing import Literal

from tacek_domain.cards import Card, Cards, Suit, of_ranks

PenaltyPart = Literal["tricks", "hearts", "queens", "king"]
Part = Literal[PenaltyPart, "showdown"]

PENALTY_PARTS: tuple[PenaltyPart, ...] = ("tricks", "hearts", "queens", "king")
PARTS: tuple[Part, ...] = (*PENALTY_PARTS, "showdown")

SEAT_COUNTS = (3, 4)

_COSTLY: Mapping[PenaltyPart, Cards] = {
    "hearts": Suit.HEARTS.cards,
    "queens": of_ranks("Q"),
    "king": Card.KING_OF_HEARTS.bit,
}


def cards_each(seats: int) -> int:
    return len(Card) // seats


def count_in_part(part: PenaltyPart, seats: int) -> int:
    """How many tricks, hearts, queens or kings there are to take."""
    return cards_each(seats) if part == "tricks" else _COSTLY[part].bit_count()


def count_in_trick(part: PenaltyPart, trick: Cards) -> int:
    return 1 if part == "tricks" else (trick & _COSTLY[part]).bit_count()
