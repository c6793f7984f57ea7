"""All that happens in a hand of either game. Lists of parts and of discards are sorted."""

from msgspec.structs import replace

from tacek_domain.actions import Deal, Play
from tacek_domain.cards import Card, Suit
from tacek_domain.game import Action, Event
from tacek_domain.marias import actions
from tacek_domain.marias.contract import PartFleks, Parts, Proti, Side
from tacek_domain.marias.outcome import MariasOutcome, MarriagePoints


class MariasDealt(Event, frozen=True):
    """The cards were dealt; `seen` tells concealed cards from ones that nobody noted."""

    TYPE = "marias.dealt"
    seen: bool
    cards: tuple[tuple[Card, ...], ...] | None

    def as_action(self) -> Action:
        return Deal(self.cards)

    def concealed(self) -> "MariasDealt":
        return replace(self, cards=None)


class ChoosingOpened(Event, frozen=True):
    """Forhont is the first to call."""

    TYPE = "marias.choosing_opened"
    seat: int


class TrumpChosen(Event, frozen=True):
    """Forhont laid a card aside for its suit to be trumps."""

    TYPE = "marias.trump_chosen"
    seat: int
    card: Card | None
    blind: bool

    def as_action(self) -> Action:
        if self.card is None:
            return actions.ConcealedChooseTrump(self.seat, None, self.blind)
        return actions.ChooseTrump(self.seat, self.card, self.blind)

    def concealed(self) -> "TrumpChosen":
        return replace(self, card=None)


class TalonDiscarded(Event, frozen=True):
    """The declarer put two cards away."""

    TYPE = "marias.talon_discarded"
    seat: int
    cards: tuple[Card, ...] | None

    def as_action(self) -> Action:
        if self.cards is None:
            return actions.ConcealedDiscard(self.seat, None)
        return actions.Discard(self.seat, self.cards)

    def concealed(self) -> "TalonDiscarded":
        return replace(self, cards=None)


class BarvaAsked(Event, frozen=True):
    """Forhont asked whether he may play a trump game."""

    TYPE = "marias.barva_asked"
    seat: int

    def as_action(self) -> Action:
        return actions.Ask(self.seat)


class CallAnswered(Event, frozen=True):
    """A seat said `dobra` or `spatna`."""

    TYPE = "marias.call_answered"
    seat: int
    word: actions.Word

    def as_action(self) -> Action:
        return actions.Answer(self.seat, self.word)


class BarvaAccepted(Event, frozen=True):
    """Both said `dobra`, so the seat that asked names his trump game."""

    TYPE = "marias.barva_accepted"
    seat: int


class TakenOver(Event, frozen=True):
    """A seat took the talon and became the declarer."""

    TYPE = "marias.taken_over"
    seat: int


class BiddingOpened(Event, frozen=True):
    """Two seats face each other in the auction, and `turn` speaks next."""

    TYPE = "marias.bidding_opened"
    bidder: int
    holder: int
    turn: int


class RungBid(Event, frozen=True):
    """The bidder offered a rung."""

    TYPE = "marias.rung_bid"
    seat: int
    rung: int

    def as_action(self) -> Action:
        return actions.Bid(self.seat, self.rung)


class RungHeld(Event, frozen=True):
    """The holder matched the last bid."""

    TYPE = "marias.rung_held"
    seat: int

    def as_action(self) -> Action:
        return actions.Hold(self.seat)


class BiddingPassed(Event, frozen=True):
    """A seat left the auction."""

    TYPE = "marias.bidding_passed"
    seat: int

    def as_action(self) -> Action:
        return actions.Pass(self.seat)


class AuctionWon(Event, frozen=True):
    """The last seat in the auction took the talon, to declare at this rung or higher."""

    TYPE = "marias.auction_won"
    seat: int
    rung: int


class OmylFolded(Event, frozen=True):
    """The winner of the auction gave up."""

    TYPE = "marias.omyl_folded"
    seat: int

    def as_action(self) -> Action:
        return actions.Fold(self.seat)


class ContractDeclared(Event, frozen=True):
    """The declarer named his contract."""

    TYPE = "marias.contract_declared"
    seat: int
    parts: Parts
    trump: Suit | None
    helper: Suit | None

    def as_action(self) -> Action:
        return actions.Declare(self.seat, self.parts, self.trump, self.helper)


class DoublingRoundOpened(Event, frozen=True):
    """A side may double `parts`, and `turn` speaks first. The round before is over."""

    TYPE = "marias.doubling_round_opened"
    side: Side
    parts: Parts
    turn: int


class PartsDoubled(Event, frozen=True):
    """A seat doubled parts, each given with the fleks it then stood at, or announced proti."""

    TYPE = "marias.parts_doubled"
    seat: int
    parts: tuple[PartFleks, ...]
    proti: tuple[Proti, ...]

    def as_action(self) -> Action:
        return actions.Double(self.seat, tuple(raised.part for raised in self.parts), self.proti)


class DoublingPassed(Event, frozen=True):
    """A seat doubled nothing in this round."""

    TYPE = "marias.doubling_passed"
    seat: int

    def as_action(self) -> Action:
        return actions.Pass(self.seat)


class DoublingEnded(Event, frozen=True):
    """No part is open any more."""

    TYPE = "marias.doubling_ended"
    both_doubled: bool


class PlaySkipped(Event, frozen=True):
    """The hand is not played: the declarer loses the parts in `lost` and wins the rest."""

    TYPE = "marias.play_skipped"
    lost: Parts


class PlayBegan(Event, frozen=True):
    """The first trick is to be led."""

    TYPE = "marias.play_began"
    leader: int


class MariasCardPlayed(Event, frozen=True):
    """A card fell."""

    TYPE = "marias.card_played"
    seat: int
    card: Card
    marriage: bool

    def as_action(self) -> Action:
        return Play(self.seat, self.card, self.marriage)


class MarriageScored(Event, frozen=True):
    """An announced marriage counts for the seat's side."""

    TYPE = "marias.marriage_scored"
    seat: int
    suit: Suit
    points: MarriagePoints


class MariasTrickTaken(Event, frozen=True):
    """A seat took the trick. `card_points` include the last trick's ten; 0 without trumps."""

    TYPE = "marias.trick_taken"
    seat: int
    card_points: int


class PlayEnded(Event, frozen=True):
    """The cards have decided the hand."""

    TYPE = "marias.play_ended"
    outcome: MariasOutcome


class OutcomeAgreed(Event, frozen=True):
    """The table agreed on the outcome without playing to the end."""

    TYPE = "marias.outcome_agreed"
    outcome: MariasOutcome

    def as_action(self) -> Action:
        return actions.Agree(actions.StatedOutcome.of(self.outcome))


class ResultRecorded(Event, frozen=True):
    """A whole hand was noted at once. One that was not played has no outcome."""

    TYPE = "marias.result_recorded"
    declarer: int
    parts: tuple[PartFleks, ...]
    trump: Suit | None
    both_doubled: bool
    outcome: MariasOutcome | None

    def as_action(self) -> Action:
        parts = actions.ResultParts(**{each.part: each.fleks for each in self.parts})
        outcome = actions.StatedOutcome.of(self.outcome) if self.outcome else None
        return actions.Result(self.declarer, parts, self.trump, self.both_doubled, outcome)


class OmylRecorded(Event, frozen=True):
    """A hand that ended in an omyl was noted at once."""

    TYPE = "marias.omyl_recorded"
    declarer: int

    def as_action(self) -> Action:
        return actions.Result(self.declarer, actions.ResultParts(omyl=0))


class FoulCommitted(Event, frozen=True):
    """A renonc or a misdeal ended the hand."""

    TYPE = "marias.foul_committed"
    seat: int
    card: Card | None

    def as_action(self) -> Action:
        return actions.Foul(self.seat, self.card)
