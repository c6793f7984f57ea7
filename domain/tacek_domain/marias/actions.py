"""What players and scorers do in Mariáš, beside the shared `Deal` and `Play`."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from tacek_domain.cards import Card, Suit
from tacek_domain.game import Action, Seat
from tacek_domain.marias.contract import PARTS, TOP_RUNG, Part, Proti
from tacek_domain.marias.outcome import CARD_POINTS, MariasOutcome, MarriagePoints, SevenFate

Word = Literal["dobra", "spatna"]
PartList = Annotated[tuple[Part, ...], Meta(max_length=len(PARTS))]
Marriages = Annotated[tuple[MarriagePoints, ...], Meta(max_length=8)]
# Wider than any `max_fleks`, so that too many are refused with the table's own cap named.
Fleks = Annotated[int, Meta(ge=0, le=100)]


class ConcealedChooseTrump(Action, frozen=True, tag="choose_trump"):
    """Forhont chose a card. It is null for a bystander, who does not see it."""

    seat: Seat
    card: Card | None
    blind: bool = False


class ChooseTrump(Action, frozen=True, tag="choose_trump"):
    """Forhont chooses one of his first seven cards or, `blind`, one of the other five."""

    seat: Seat
    card: Card
    blind: bool = False

    def concealed(self) -> ConcealedChooseTrump:
        return ConcealedChooseTrump(self.seat, None, self.blind)


class ConcealedDiscard(Action, frozen=True, tag="discard"):
    """The declarer put away two cards. They are null for a bystander, who does not see them."""

    seat: Seat
    cards: tuple[Card, ...] | None


class Discard(Action, frozen=True, tag="discard"):
    """The declarer puts two of his twelve cards into the talon."""

    seat: Seat
    cards: Annotated[tuple[Card, ...], Meta(min_length=2, max_length=2)]

    def concealed(self) -> ConcealedDiscard:
        return ConcealedDiscard(self.seat, None)


class Ask(Action, frozen=True, tag="ask"):
    """Forhont asks "Barva?" before he names a trump game."""

    seat: Seat


class Answer(Action, frozen=True, tag="answer"):
    """Let the call stand (`dobra`), or take the talon to declare something higher (`spatna`)."""

    seat: Seat
    word: Word


class Declare(Action, frozen=True, tag="declare"):
    """Name the contract: a trump game has `trump`, and dve_sedmy a `helper` suit too."""

    seat: Seat
    parts: PartList
    trump: Suit | None = None
    helper: Suit | None = None


class Bid(Action, frozen=True, tag="bid"):
    """The bidder offers a rung above every one so far."""

    seat: Seat
    rung: Annotated[int, Meta(ge=1, le=TOP_RUNG)]


class Hold(Action, frozen=True, tag="hold"):
    """The holder matches the last bid."""

    seat: Seat


class Pass(Action, frozen=True, tag="pass"):
    """Leave the auction, or double nothing in this round."""

    seat: Seat


class Fold(Action, frozen=True, tag="fold"):
    """The winner of an auction at rung 1 gives up and pays the omyl."""

    seat: Seat


class Double(Action, frozen=True, tag="double"):
    """Double open `parts`, announce `proti`, or both."""

    seat: Seat
    parts: PartList = ()
    proti: Annotated[tuple[Proti, ...], Meta(max_length=len(PARTS))] = ()


class StatedOutcome(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How the whole hand came out; `seven` is null if the trump seven missed the last trick."""

    won: bool | None = None
    card_points: Annotated[int, Meta(ge=0, le=CARD_POINTS, multiple_of=10)] | None = None
    declarer_marriages: Marriages = ()
    defence_marriages: Marriages = ()
    seven: SevenFate | UnsetType | None = UNSET

    @classmethod
    def of(cls, outcome: MariasOutcome) -> "StatedOutcome":
        seven = outcome.seven
        return cls(
            outcome.won,
            outcome.card_points,
            outcome.declarer_marriages,
            outcome.defence_marriages,
            None if seven == "absent" else seven or UNSET,
        )

    def recorded(self) -> MariasOutcome:
        return MariasOutcome(
            self.won,
            self.card_points,
            self.declarer_marriages,
            self.defence_marriages,
            None if self.seven is UNSET else self.seven or "absent",
        )


class ResultParts(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The fleks on each part that was announced; or `omyl` alone, with 0."""

    hra: Fleks | UnsetType = UNSET
    sto: Fleks | UnsetType = UNSET
    betl: Fleks | UnsetType = UNSET
    durch: Fleks | UnsetType = UNSET
    dve_sedmy: Fleks | UnsetType = UNSET
    sedma: Fleks | UnsetType = UNSET
    sedma_proti: Fleks | UnsetType = UNSET
    sto_proti: Fleks | UnsetType = UNSET
    omyl: Fleks | UnsetType = UNSET


class Result(Action, frozen=True, tag="result"):
    """The whole hand in one action. A trump game without `trump` was not in hearts."""

    declarer: Seat
    parts: ResultParts
    trump: Suit | None = None
    both_doubled: bool = False
    outcome: StatedOutcome | None = None


class Agree(Action, frozen=True, tag="agree"):
    """During play, the table agrees how the whole hand comes out."""

    outcome: StatedOutcome


class Foul(Action, frozen=True, tag="foul"):
    """A renonc or a misdeal: the seat pays the others, and nothing else is paid."""

    seat: Seat
    card: Card | None = None
