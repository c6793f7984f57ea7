"""The deal, the chosen card and the talon."""

from itertools import combinations

from tacek_domain.actions import Deal
from tacek_domain.cards import PACK, Card, Cards, listed, of_ranks, set_of, spelled
from tacek_domain.game import Action, Event
from tacek_domain.marias.actions import ChooseTrump, Discard
from tacek_domain.marias.events import MariasDealt, TalonDiscarded, TrumpChosen
from tacek_domain.marias.state import MOST_SEATS, State
from tacek_domain.referee import check_deal, check_held
from tacek_domain.refusal import Refusal

SHARP = of_ranks("AT")

_DISCARDS = [
    {pair: Discard(seat, pair) for pair in combinations(listed(PACK), 2)}
    for seat in range(MOST_SEATS)
]


def dealt(state: State, action: Deal) -> MariasDealt:
    if action.cards is not None:
        _check_deal(state, action.cards)
    return MariasDealt(action.cards is not None, action.cards)


def _check_deal(state: State, cards: tuple[tuple[Card, ...], ...]) -> None:
    due = [10 if seat in state.circles else 0 for seat in range(state.table.seats)]
    if not state.auction:
        due[state.forhont] = 12
    check_deal(cards, due)


def choices(state: State, seat: int) -> list[Action]:
    unseen_five = state.held[seat] & ~state.first_seven if state.rules.blind_trump else 0
    return [
        *(ChooseTrump(seat, card) for card in listed(state.first_seven)),
        *(ChooseTrump(seat, card, blind=True) for card in listed(unseen_five)),
    ]


def choose_trump(state: State, action: ChooseTrump) -> list[Event]:
    check_held(state.held, action.seat, action.card.bit)
    if action.blind and not state.rules.blind_trump:
        raise Refusal(
            "blind_not_allowed",
            "The house rules do not allow choosing trumps blind",
            "Pravidla stolu nedovolují volit z lidu",
        )
    among = state.held[action.seat] & ~state.first_seven if action.blind else state.first_seven
    if not action.card.bit & among:
        raise Refusal(
            "wrong_trump_card",
            f"Must choose {'blind ' if action.blind else ''}from {spelled(among)}",
            f"Musí volit {'z lidu ' if action.blind else ''}z karet {spelled(among)}",
        )
    return [TrumpChosen(action.seat, action.card, action.blind)]


def discards(state: State, seat: int) -> list[Discard]:
    return list(map(_DISCARDS[seat].__getitem__, combinations(listed(state.held[seat]), 2)))


def discard(state: State, action: Discard) -> list[Event]:
    talon = set_of(action.cards)
    if talon.bit_count() != 2:
        raise Refusal(
            "card_repeated",
            "The talon takes two different cards",
            "Do talonu patří dvě různé karty",
        )
    check_held(state.held, action.seat, talon)
    return [TalonDiscarded(action.seat, listed(talon))]


def barred_from_talon(state: State) -> Cards:
    """The cards that no trump game allows in the talon."""
    return 0 if state.rules.sharp_in_talon else SHARP


def check_no_sharp_in_talon(state: State) -> None:
    if sharp := state.talon & barred_from_talon(state):
        raise Refusal(
            "sharp_in_talon",
            f"No trump game with an ace or a ten in the talon: it holds {spelled(sharp)}",
            f"S esem či desítkou v talonu nelze hrát barvu: je v něm {spelled(sharp)}",
        )
