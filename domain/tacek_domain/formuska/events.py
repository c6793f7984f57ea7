"""All that happens in a hand of Formuška. Counts are listed by seat."""

from msgspec.structs import replace

from tacek_domain.actions import Deal, Play
from tacek_domain.cards import Card
from tacek_domain.formuska.actions import Knock, Places, Tally
from tacek_domain.formuska.parts import Part, PenaltyPart
from tacek_domain.game import Action, Event


class FormuskaDealt(Event, frozen=True):
    """A part was dealt, and `leader` starts it; `seen` tells concealed cards from unnoted ones."""

    TYPE = "formuska.dealt"
    part: Part
    leader: int
    seen: bool
    cards: tuple[tuple[Card, ...], ...] | None

    def as_action(self) -> Action:
        return Deal(self.cards)

    def concealed(self) -> "FormuskaDealt":
        return replace(self, cards=None)


class FormuskaCardPlayed(Event, frozen=True):
    """A card fell to a trick."""

    TYPE = "formuska.card_played"
    seat: int
    card: Card

    def as_action(self) -> Action:
        return Play(self.seat, self.card)


class FormuskaTrickTaken(Event, frozen=True):
    """A seat took the trick, and with it `count` of what the part charges for."""

    TYPE = "formuska.trick_taken"
    seat: int
    count: int


class PartTallied(Event, frozen=True):
    """The counts of a part were stated, in place of its cards or of the rest of them."""

    TYPE = "formuska.part_tallied"
    part: PenaltyPart
    counts: tuple[int, ...]

    def as_action(self) -> Action:
        return Tally(self.part, self.counts)


class PartEnded(Event, frozen=True):
    """The counts of a part are final, though the table may play out tricks that cost nothing."""

    TYPE = "formuska.part_ended"
    part: PenaltyPart
    counts: tuple[int, ...]


class CardLaid(Event, frozen=True):
    """In the showdown, a seat opened a suit's run or added to it."""

    TYPE = "formuska.card_laid"
    seat: int
    card: Card

    def as_action(self) -> Action:
        return Play(self.seat, self.card)


class SeatKnocked(Event, frozen=True):
    """In the showdown, a seat had no card to lay."""

    TYPE = "formuska.seat_knocked"
    seat: int

    def as_action(self) -> Action:
        return Knock(self.seat)


class SeatWentOut(Event, frozen=True):
    """A seat laid its last card. Places count from 1."""

    TYPE = "formuska.seat_went_out"
    seat: int
    place: int


class PlacesStated(Event, frozen=True):
    """The finishing order was stated, in place of the showdown or of the rest of it."""

    TYPE = "formuska.places_stated"
    order: tuple[int, ...]

    def as_action(self) -> Action:
        return Places(self.order)


class ShowdownEnded(Event, frozen=True):
    """Every seat has its place, which ends the hand."""

    TYPE = "formuska.showdown_ended"
    order: tuple[int, ...]
