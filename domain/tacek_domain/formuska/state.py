"""All that is known of a hand, including what only statistics will ask."""

from typing import Literal

from msgspec import Struct

from tacek_domain.cards import Card, Cards
from tacek_domain.formuska.parts import PARTS, Part, PenaltyPart
from tacek_domain.formuska.rules import FormuskaRules
from tacek_domain.game import Table

Phase = Literal["dealing", "playing", "showdown", "over"]
Dealt = Literal["seen", "unseen"]


class FormuskaTrick(Struct, frozen=True):
    """A trick in the order of play; `count` is how much of what the part charges for is in it."""

    seats: tuple[int, ...]
    cards: tuple[Card, ...]
    winner: int
    count: int


class FormuskaMove(Struct, frozen=True):
    """One turn of the showdown; a knock has no card."""

    seat: int
    card: Card | None


class PartRecord(Struct, frozen=True):
    """One of the four parts that fill the pot."""

    part: PenaltyPart
    dealt: Dealt | None
    counts: tuple[int, ...]
    leader: int
    trick: tuple[Card, ...] = ()
    tricks: tuple[FormuskaTrick, ...] = ()
    tallied: bool = False
    ended: bool = False


class FormuskaState(Struct, frozen=True):
    table: Table[FormuskaRules]
    phase: Phase = "dealing"
    turn: int | None = None
    # Those begun so far.
    parts: tuple[PartRecord, ...] = ()

    # Of the deal on the table. `held` is the only secret, and is empty unless the deal is seen.
    held: tuple[Cards, ...] = ()
    cards_left: tuple[int, ...] = ()
    played: Cards = 0

    showdown_dealt: Dealt | None = None
    moves: tuple[FormuskaMove, ...] = ()
    # Seats in finishing order: those out so far, and at the end all.
    places: tuple[int, ...] = ()
    places_stated: bool = False

    @property
    def pack(self) -> Cards:
        return self.table.rules.pack(self.table.seats)

    @property
    def forhont(self) -> int:
        return (self.table.dealer + 1) % self.table.seats

    @property
    def next_part(self) -> Part | None:
        """The part that may start now, if any."""
        if self.phase == "dealing" or (self.phase == "playing" and self.parts[-1].ended):
            return PARTS[len(self.parts)]
        return None

    @property
    def knocks(self) -> tuple[int, ...]:
        """By seat, those recorded."""
        knockers = [move.seat for move in self.moves if move.card is None]
        return tuple(map(knockers.count, range(self.table.seats)))

    @property
    def knocks_known(self) -> bool:
        """Whether the showdown was recorded to its last card, so that no knock is missing."""
        return self.phase == "over" and not self.places_stated

    def paid(self, record: PartRecord) -> tuple[int, ...]:
        """By seat, the units paid into the pot in one part so far."""
        penalty = self.table.rules.penalties.of(record.part)
        return tuple([count * penalty for count in record.counts])

    def paid_in_all(self) -> tuple[int, ...]:
        by_part = [self.paid(record) for record in self.parts]
        return tuple([sum(paid[seat] for paid in by_part) for seat in range(self.table.seats)])

    def clockwise(self, first: int) -> tuple[int, ...]:
        return (*range(first, self.table.seats), *range(first))
