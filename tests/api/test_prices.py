"""The list of prices says what a hand then costs, whoever deals."""

import random

import pytest

from tests.client import ok, problem


def prices(client, sitting, **query):
    return client.get(f"sittings/{sitting['id']}/prices", **query)


@pytest.mark.parametrize("game", ["marias", "marias_auction"])
@pytest.mark.parametrize(("preset", "seats"), [("family", 3), ("family", 4), ("association", 4)])
def test_listed_results_cost_what_is_listed(club, game, preset, seats):
    sitting = club.sitting(game, seats, preset=preset)
    listed = ok(prices(club, sitting, stake=33))
    assert (listed["forhont"], listed["sitter"]) == (1, 0 if seats == 4 else None)
    chance = random.Random(1)
    for result in chance.sample(listed["results"], 20):
        action, dealer = result["action"], chance.randrange(seats)
        who = "seat" if action["type"] == "foul" else "declarer"
        turned = action | {who: (action[who] + dealer) % seats}
        paid = club.hand(sitting, turned, dealer=dealer, stake=33)["settlement"]["amounts"]
        assert paid[dealer:] + paid[:dealer] == result["amounts"]


def test_a_hundred_needs_points_where_they_scale_it(club):
    def needing(preset):
        contracts = ok(prices(club, club.sitting(preset=preset)))["contracts"]
        return [one["parts"] for one in contracts if one["needs_points"]]

    assert needing("family") == []
    assert needing("pub") == [["sto"], ["sto", "sedma"]]


def test_formuska_lists_its_pot_for_another_number_of_seats(club):
    sitting = club.sitting("formuska", 4, stake=50)
    listed = ok(prices(club.as_role("viewer", sitting=sitting["id"]), sitting, seats=3))
    assert [(one["count"], one["each"]) for one in listed["tallies"]] == [
        (10, 50),
        (8, 100),
        (4, 200),
        (1, 400),
    ]
    assert listed["prizes"] == [1500, 1000, 0]
    problem(prices(club, sitting, seats=5), 422, "wrong_seat_count")
