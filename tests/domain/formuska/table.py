"""A table of Formuška for tests, and seeded hands under random house rules."""

import random

import msgspec

from tacek_domain.actions import Deal
from tacek_domain.cards import listed
from tacek_domain.formuska import FORMUSKA
from tacek_domain.formuska.rules import FormuskaOverrides
from tacek_domain.games import set_up
from tests.domain.table import AnyHand

REMOVABLE = [["7D", "8D"], ["AS", "KS"], ["7C", "AC"], ["7S", "AD"]]


class Hand(AnyHand):
    def __init__(self, seats=4, dealer=None, stake=1, **rules):
        setup = set_up(FORMUSKA, None, msgspec.convert(rules, FormuskaOverrides))
        setup.check_seats(seats)
        super().__init__(FORMUSKA, setup.rules, seats, dealer, stake)


def random_table(rng):
    seats = rng.choice((3, 4))
    sizes = {"tricks": 32 // seats, "hearts": 8, "queens": 4, "king": 1}
    penalties = {part: rng.choice((0, 1, 3, 10_000)) for part in sizes}
    pot = sum(sizes[part] * penalties[part] for part in sizes)
    cuts = sorted(rng.randint(0, pot) for _ in range(seats - 1))
    prizes = [high - low for low, high in zip([0, *cuts], [*cuts, pot], strict=True)]
    return Hand(
        seats,
        rng.randrange(seats),
        rng.choice((1, 25)),
        penalties=penalties,
        removed=rng.choice(REMOVABLE),
        **{"prizes_for_four" if seats == 4 else "prizes_for_three": prizes},
    )


def random_deal(rng, hand):
    pack, seats = listed(hand.state.pack), hand.table.seats
    cards = rng.sample(pack, len(pack))
    return Deal(tuple(tuple(cards[seat::seats]) for seat in range(seats)))


def random_hand(seed):
    """A finished hand of seen deals, which now and then leaves free tricks unplayed."""
    rng = random.Random(seed)
    hand = random_table(rng)
    for _ in range(300):
        if hand.payout:
            return hand
        deal = hand.turn is None or (hand.state.next_part and rng.random() < 0.1)
        hand.do(random_deal(rng, hand) if deal else rng.choice(hand.legal))
    raise AssertionError(f"hand {seed} does not end")
