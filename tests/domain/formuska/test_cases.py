"""Recorded hands of Formuška at each of the three depths."""

import pytest

from tests.domain.formuska.table import Hand
from tests.domain.table import cases_of


@pytest.mark.parametrize("case", cases_of("formuska"))
def test_every_depth_pays_the_recorded_amounts(case):
    hand = Hand(case["seats"], case["dealer"], case["stake"], **case["rules"]).follow(case)
    unseen = hand.again().do(*(action.concealed() for action in hand.actions))
    summary = hand.again().do(*case["summary"])
    assert hand.amounts == unseen.amounts == summary.amounts == case["amounts"]
