"""The duties of play: which of a seat's cards may go to a trick."""

from collections.abc import Sequence

from msgspec import Struct

from tacek_domain.cards import PACK, RANKS, Card, Cards, Suit, spelled
from tacek_domain.marias.state import TRICKS, State
from tacek_domain.refusal import Refusal
from tacek_domain.tricks import Ranking

# By the suit of trumps. The ten is high only where there are trumps.
RANKINGS = {None: Ranking(RANKS)} | {trump: Ranking("789JQKTA", trump) for trump in Suit}
# The other card of each marriage.
SPOUSES = {suit.card(one): suit.card(other) for suit in Suit for one, other in ("KQ", "QK")}

_CZECH = {
    Suit.HEARTS: "červené",
    Suit.SPADES: "zelené",
    Suit.DIAMONDS: "kule",
    Suit.CLUBS: "žaludy",
}


class Duty(Struct, frozen=True):
    """What one trick asks of one seat. The leader has no duty but to keep his sevens."""

    led: Cards
    trumps: Cards
    beating: Cards
    kept: Cards

    def allowed(self, held: Cards) -> Cards:
        """Follow suit, else trump; beat the trick if you can; and keep a seven if you can."""
        bound = held & self.led or held & self.trumps
        cards = bound & self.beating or bound or held
        return cards & ~self.kept or cards

    def denied_by(self, card: Card) -> Cards:
        """The cards that a seat says it lacks by playing `card`: any of them would forbid it."""
        led, trumps, beating = self.led, self.trumps, self.beating
        denied = 0
        for equals in (led & beating, led, trumps & beating, trumps, PACK):
            if card.bit & equals:
                return denied | equals & ~self.kept if card.bit & self.kept else denied
            denied |= equals
        raise AssertionError("every card is in the pack")

    def check(self, held: Cards, card: Card) -> None:
        """Refuse a card of those held by naming the duty that it breaks."""
        if card.bit & self.allowed(held):
            return
        bound = held & self.led or held & self.trumps
        if held & self.led and not card.bit & bound:
            suit = next(suit for suit in Suit if suit.cards == self.led)
            raise Refusal(
                "must_follow_suit",
                f"Must follow {suit}: holds {spelled(bound)}",
                f"Musí přiznat {_CZECH[suit]}: drží {spelled(bound)}",
            )
        if bound and not card.bit & bound:
            raise Refusal(
                "must_trump",
                f"Must play a trump: holds {spelled(bound)}",
                f"Musí dát trumf: drží {spelled(bound)}",
            )
        if (higher := bound & self.beating) and not card.bit & higher:
            raise Refusal(
                "must_beat",
                f"Must beat the trick: holds {spelled(higher)}",
                f"Musí přebít: drží {spelled(higher)}",
            )
        raise seven_kept(card)


def seven_kept(card: Card) -> Refusal:
    return Refusal(
        "must_keep_seven",
        f"Must keep {card} for the trick it was announced for",
        f"Hlášenou sedmu {card} si musí nechat na její zdvih",
    )


def duty(state: State, seat: int, trick: Sequence[Card], number: int) -> Duty:
    """The seat's duty to the cards before its own, in the trick of that number, from 1."""
    kept = _kept_sevens(state, seat, number) if state.rules.keep_seven else 0
    if not trick:
        return Duty(0, 0, 0, kept)
    ranking = RANKINGS[state.declared.trump]
    return Duty(trick[0].suit.cards, ranking.trumps, ranking.beating(trick), kept)


def duty_now(state: State, seat: int) -> Duty:
    return duty(state, seat, state.trick, len(state.tricks) + 1)


def _kept_sevens(state: State, seat: int, number: int) -> Cards:
    contract = state.declared
    kept = 0
    if contract.trump and number < TRICKS and contract.names_seven(contract.side(seat)):
        kept |= contract.trump.card("7").bit
    if contract.helper and number < TRICKS - 1 and seat == contract.declarer:
        kept |= contract.helper.card("7").bit
    return kept
