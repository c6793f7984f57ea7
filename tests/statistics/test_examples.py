"""Worked examples: days, the interval, ties, unknowns and bad queries."""

import pytest

from tacek_domain.statistics import UNIT, Average
from tests.client import BETL_WON, amounts, new_id, ok, problem
from tests.waiting import wait_until


def figures(club, player, **query):
    return ok(club.get(f"players/{player}/statistics", **query))


def test_a_hand_counts_on_the_local_day_across_midnight_months_and_summer_time(club):
    seats = club.players(2)
    days = {
        "2023-12-31T22:59:59Z": "2023-12-31",
        "2023-12-31T23:00:00Z": "2024-01-01",
        "2024-03-30T23:00:00Z": "2024-03-31",
        "2024-03-31T21:59:59Z": "2024-03-31",
        "2024-03-31T22:00:00Z": "2024-04-01",
        "2024-10-26T22:00:00Z": "2024-10-27",
        "2024-10-27T22:59:59Z": "2024-10-27",
        "2024-12-31T23:00:00Z": "2025-01-01",
    }
    for power, moment in enumerate(days):
        club.hand(club.sitting("other", seats, played_at=moment), amounts(2**power, -(2**power)))
    edges = {*days.values(), "0001-01-01", "2024-03-01", "2024-12-31", "9999-12-31"}
    for first in edges:
        for last in edges:
            expected = sum(2**n for n, day in enumerate(days.values()) if first <= day <= last)
            assert figures(club, seats[0], **{"from": first, "to": last})["winnings"] == expected
    season = ok(club.post("seasons", {"name": "Spring", "from": "2024-03-01", "to": "2024-03-31"}))
    assert figures(club, seats[0], season=season["id"])["winnings"] == 4 + 8


def test_the_average_is_in_units_of_each_hands_own_stake(club):
    sitting = club.sitting("other", 2)
    for money, stake in ((100, 100), (100, 50), (60, 10)):
        club.hand(sitting, amounts(money, -money), stake=stake)
    margin = 4.302653 * (7 / 3) ** 0.5
    assert figures(club, sitting["seats"][0])["average"] == pytest.approx(
        {"hands": 3, "units": 3, "low": 3 - margin, "high": 3 + margin}
    )


@pytest.mark.parametrize(("hands", "t"), [(2, 12.7062), (10, 2.2622), (30, 2.0452), (1000, 1.9623)])
def test_the_interval_uses_students_t(hands, t):
    half_won_one_and_half_lost_one = Average.of(hands, 0, hands * UNIT**2)
    assert half_won_one_and_half_lost_one.high * (hands - 1) ** 0.5 == pytest.approx(t, abs=2e-4)


def test_the_largest_amounts_at_the_smallest_stake_add_up_and_are_taken_back(club):
    sitting = club.sitting("other", 2, stake=1, played_at="1900-01-01T12:00:00Z")
    hands = [club.hand(sitting, amounts(10**12, -(10**12))) for _ in range(3)]
    ok(club.amend(hands[1], "void"))
    average = figures(club, sitting["seats"][0])["average"]
    assert average == {"hands": 2, "units": 1e12, "low": 1e12, "high": 1e12}


def test_what_is_not_known_is_null(club):
    sitting = club.sitting()
    defender = sitting["seats"][1]
    assert figures(club, defender)["average"]["units"] is None
    assert set(ok(club.get("records")).values()) == {None}
    club.hand(sitting, amounts(2, -1, -1))
    assert figures(club, defender)["marias"] is None
    club.hand(sitting, BETL_WON | {"parts": {"betl": 1}})
    marias = figures(club, defender)["marias"]
    assert marias["fleks"]["given"] == {"hands": 0, "count": None, "rate": None}
    assert marias["side_fleks"]["given"] == {"hands": 1, "count": 1, "rate": 1}


def test_ties_are_broken_as_stated_and_full_ties_share_a_rank(club):
    a, b, c, d = club.players(4)
    club.hand(club.sitting("other", [a, d]), amounts(100, -100))
    club.hand(club.sitting("other", [a, b, c, d]), amounts(0, 100, 100, -200))
    lines = club.all("standings", limit=1)
    assert [(one["rank"], one["player"]) for one in lines] == [(1, b), (1, c), (3, a), (4, d)]
    assert [one["player"] for one in club.all("standings", min_hands=2)] == [a, d]
    assert ok(club.get("standings"))["order"] == ["winnings", "average", "hands"]
    assert ok(club.get("records"))["best_hand"]["player"] == a


def test_standings_by_rating_state_the_position_that_they_reflect(club):
    sitting = club.sitting("marias")
    club.hand(sitting, amounts(-100, 300, -200))
    position = club.position()

    def caught_up():
        standings = ok(club.get("standings", by="rating", game="marias"))
        return standings["ratings_position"] >= position and standings["items"]

    lines = wait_until(caught_up)
    assert [one["player"] for one in lines] == [sitting["seats"][seat] for seat in (1, 0, 2)]


def test_bad_queries_are_refused(club):
    (player,) = club.players(1)
    problem(club.get("standings", by="rating"), 400, "invalid_request")
    problem(club.get("records", season=new_id(), to="2024-01-01"), 400, "invalid_request")
    problem(club.get("records", season=new_id()), 404, "not_found")
    problem(club.get(f"players/{new_id()}/statistics"), 404, "not_found")
    problem(club.get(f"players/{player}/head-to-head/{player}"), 422, "same_player")


def test_a_tied_record_is_that_of_the_sitting_opened_first(club):
    first, second = (club.sitting("other", 2, played_at="2026-01-01T20:00:00Z") for _ in range(2))
    club.hand(second, amounts(9, -9))
    hand = club.hand(first, amounts(9, -9), number=2)
    assert ok(club.get("records"))["best_hand"]["hand"] == hand["id"]
