"""Recorded hands, on which two independent implementations of the rules agree."""

import pytest

from tests.domain.marias.table import CASES, Hand, as_a_bystander_sees

pytestmark = pytest.mark.parametrize(
    "case", CASES, ids=[f"{case['game']}-{n}" for n, case in enumerate(CASES)]
)


def test_a_seen_deal_offers_the_recorded_choices_and_pays_the_recorded_amounts(case):
    assert Hand.of(case).follow(case).amounts == case["amounts"]


def test_an_unseen_deal_pays_the_same(case):
    assert Hand.of(case).do(*as_a_bystander_sees(case["actions"])).amounts == case["amounts"]


def test_a_result_pays_the_same(case):
    assert Hand.of(case).do(*case["summary"]).amounts == case["amounts"]
