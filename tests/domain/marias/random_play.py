"""Seeded hands under random house rules, and a wide choice of moves to try in them."""

import random
from itertools import combinations

from tacek_domain.actions import Deal, Play
from tacek_domain.cards import Card, Suit
from tacek_domain.marias import actions as act
from tacek_domain.marias.contract import PARTS, PROTI
from tests.domain.marias.table import GAMES, Hand

SWITCHES = [
    "red_doubles",
    "sitter_pays",
    "ask_first",
    "red_takeover",
    "blind_trump",
    "sharp_in_talon",
    "keep_seven",
    "quiet_bonuses",
]
CHOICES = dict.fromkeys(SWITCHES, (False, True)) | {
    "defenders": ("split", "each"),
    "max_fleks": (0, 1, 2, 4, 12),
    "unplayed": ("any", "hra", "hra_or_no_re", "never"),
    "sto_marriages": ("all", "highest", "first"),
    "sto_scale": ("flat", "linear", "doubling"),
    "limit": (None, 1, 20, 500),
    "limit_both_doubled": (None, 30, 750),
}


def random_table(rng):
    rules = {name: rng.choice(values) for name, values in CHOICES.items()}
    game, seats = rng.choice(list(GAMES)), rng.choice((3, 4))
    if game == "marias" and rules["ask_first"]:
        rules["red_takeover"] = False
    preset = rng.choice(list(GAMES[game].presets))
    dealer, stake = rng.randrange(seats), rng.choice((1, 25, 100))
    return Hand(preset, game=game, seats=seats, dealer=dealer, stake=stake, **rules)


def random_deal(rng, hand):
    pack = rng.sample(list(Card), 32)
    cards = [()] * hand.table.seats
    for step in (1, 2, 3):
        size = 12 if step == 1 and hand.game.name == "marias" else 10
        cards[(hand.table.dealer + step) % hand.table.seats] = tuple(pack[:size])
        del pack[:size]
    return Deal(tuple(cards))


def random_move(rng, hand):
    """Uniform choice would end nearly every hand in durch or at the top rung."""
    return rng.choices(hand.legal, [_weight(action) for action in hand.legal])[0]


def _weight(action):
    match action:
        case act.Answer(word="spatna") | act.Declare(trump=None):
            return 0.2
        case act.Bid(rung=rung):
            return 0.6 / rung
        case act.Declare(parts=parts) if "sedma" in parts:
            return 4
        case act.Pass():
            return 2
    return 1


def random_hand(seed):
    """A finished hand with a seen deal."""
    rng = random.Random(seed)
    hand = random_table(rng)
    hand.do(random_deal(rng, hand))
    for _ in range(200):
        if hand.payout:
            return hand
        hand.do(random_move(rng, hand))
    raise AssertionError(f"hand {seed} does not end")


def unseen_actions(hand):
    secret = (Deal, act.ChooseTrump, act.Discard)
    return [Deal(), *(action for action in hand.actions if not isinstance(action, secret))]


def _subsets(items, most):
    return [subset for size in range(most + 1) for subset in combinations(items, size)]


def every_move(seat):
    """By type, all that `legal` might offer the seat and much that it never does."""
    suits = (None, *Suit)
    return {
        act.ChooseTrump: [act.ChooseTrump(seat, c, b) for c in Card for b in (False, True)],
        act.Discard: [act.Discard(seat, pair) for pair in combinations(Card, 2)],
        act.Declare: [
            act.Declare(seat, parts, trump, helper)
            for parts in _subsets(PARTS[:-1], 2)
            for trump in suits
            for helper in suits
        ],
        act.Double: [
            act.Double(seat, parts, proti)
            for parts in _subsets(PARTS, 3)
            for proti in _subsets(PROTI, 2)
        ],
        Play: [Play(seat, card, marriage) for card in Card for marriage in (False, True)],
        act.Answer: [act.Answer(seat, "dobra"), act.Answer(seat, "spatna")],
        act.Bid: [act.Bid(seat, rung) for rung in range(1, 13)],
        **{kind: [kind(seat)] for kind in (act.Ask, act.Hold, act.Pass, act.Fold)},
    }
