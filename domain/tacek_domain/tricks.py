"""Which card beats which: what all trick-taking games have in common."""

from collections.abc import Sequence

from tacek_domain.cards import Card, Cards, Suit, set_of


class Ranking:
    """The order of the cards in one deal: ranks from low to high, and the trumps if any."""

    def __init__(self, ranks: str, trump: Suit | None = None) -> None:
        self.trumps: Cards = trump.cards if trump else 0
        self._beaters = {
            card: set_of(card.suit.card(rank) for rank in ranks[ranks.index(card.rank) + 1 :])
            | (0 if card.suit is trump else self.trumps)
            for card in Card
        }

    def best(self, trick: Sequence[Card]) -> Card:
        """The card that holds the trick so far."""
        best = trick[0]
        for card in trick:
            if card.bit & self._beaters[best]:
                best = card
        return best

    def beating(self, trick: Sequence[Card]) -> Cards:
        """All the cards that would beat the trick so far."""
        return self._beaters[self.best(trick)]
