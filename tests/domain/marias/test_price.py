"""Prices worked out on paper, and faults that other scorers have had."""

import pytest

from tacek_domain.marias.lines import (
    FoulLine,
    LimitLine,
    OmylLine,
    PartLine,
    QuietSevenLine,
    ShareLine,
)
from tests.domain.marias.table import Hand


def result(parts, points=None, ours=(), theirs=(), *, trump=None, both=False, **outcome):
    if points is not None:
        outcome |= {"card_points": points, "declarer_marriages": ours, "defence_marriages": theirs}
    stated = {"parts": parts, "trump": trump, "both_doubled": both, "outcome": outcome or None}
    return {"type": "result", "declarer": 0, **stated}


@pytest.mark.parametrize(
    ("hand", "amounts"),
    [
        (result({"hra": 0}), (1, 2, 2)),
        (result({"hra": 1}, won=False), (-2, -4, -4)),
        (result({"hra": 2, "sedma": 1}, 60, trump="hearts", seven="declarer_lost"), (4, 0, 0)),
        (result({"sto": 0}, 80, [40]), (2, 32, 24)),
        (result({"sto": 0}, 50, [20, 40], [20]), (2, -32, -40)),
        (result({"hra": 2}, 70, [40], seven="defence_lost"), (4, 34, 34)),
        (result({"hra": 1, "sto_proti": 0}, 20, [], [40]), (-4, -20, -20)),
        (result({"betl": 1}, won=True), (10, 20, 60)),
    ],
)
def test_the_worked_prices(hand, amounts):
    presets = ("family", "pub", "association")
    assert tuple(Hand(preset, stake=100).do(hand).amounts[0] / 100 for preset in presets) == amounts


@pytest.mark.parametrize(
    ("seven", "won"),
    [
        ("declarer_won", True),
        ("declarer_lost", False),
        ("defence_won", False),
        ("defence_lost", True),
    ],
)
def test_a_killed_seven_is_charged_to_the_side_that_played_it(seven, won):
    hand = Hand("pub").do(result({"hra": 3}, 50, trump="hearts", seven=seven))
    assert hand.payout.lines[1] == QuietSevenLine(0, seven, 1, True, won, 2 if won else -2)


def test_each_flek_doubles_the_price_once():
    prices = [Hand("pub").do(result({"betl": n}, won=True)).amounts[0] for n in range(5)]
    assert prices == [10, 20, 40, 80, 160]


def test_sto_proti_has_its_own_tariff_and_fleks():
    hand = Hand("pub").do(result({"hra": 3, "sto_proti": 1}, 30, [], [40], trump="spades"))
    assert hand.payout.lines == (
        PartLine("hra", 0, "spades", 1, 3, False, 1, 100, False, -8),
        PartLine("sto_proti", 0, "spades", 4, 1, False, 1, 100, False, -8),
        ShareLine(0, (1, 2), "each", -16, -16),
    )


def test_a_quiet_hundred_counts_every_marriage():
    [hra, _] = Hand("association").do(result({"hra": 2}, 50, [20, 40])).payout.lines
    assert (hra.points, hra.scale) == (110, 4)


def test_won_alone_gives_no_quiet_hundred():
    assert Hand("pub").do(result({"hra": 1}, won=True)).amounts == [4, -2, -2]


@pytest.mark.parametrize(
    ("rules", "amounts"),
    [
        ({"sitter_pays": True}, [-99, 33, 33, 33]),
        ({"sitter_pays": True, "defenders": "each"}, [-300, 100, 100, 100]),
        ({}, [-100, 50, 50, 0]),
    ],
)
def test_one_against_three_sums_to_zero(rules, amounts):
    assert Hand(seats=4, stake=100, **rules).do(result({"hra": 0}, won=False)).amounts == amounts


@pytest.mark.parametrize(("both", "limit"), [(False, 500), (True, 750)])
def test_the_limit_is_a_line_of_its_own(both, limit):
    hand = Hand("association", max_fleks=5).do(result({"durch": 5}, both=both, won=False))
    assert hand.payout.lines[1] == LimitLine(limit, both, 960 - limit)
    assert hand.amounts == [-2 * limit, limit, limit]


def test_hra_with_a_flek_and_no_re_is_lost_unplayed_while_its_seven_is_won():
    [hra, sedma, _] = Hand("association").do(result({"hra": 1, "sedma": 0})).payout.lines
    assert (hra.units, sedma.units) == (-2, 2)


def test_omyl_is_shared_like_any_loss():
    hand = Hand(game="marias_auction").do(result({"omyl": 0}))
    assert (hand.amounts, hand.payout.lines[0]) == ([-4, 2, 2], OmylLine(0, -4))


@pytest.mark.parametrize(
    ("seat", "sitter_pays", "amounts"),
    [(1, False, [5, -10, 5, 0]), (1, True, [5, -15, 5, 5]), (3, False, [5, 5, 5, -15])],
)
def test_a_foul_is_paid_to_each_and_never_split_or_limited(seat, sitter_pays, amounts):
    hand = Hand(seats=4, sitter_pays=sitter_pays, limit=1).do({"type": "foul", "seat": seat})
    payees = tuple(n for n, amount in enumerate(amounts) if amount > 0)
    assert (hand.amounts, hand.payout.lines) == (amounts, (FoulLine(seat, payees, 5),))
