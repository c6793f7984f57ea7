"""Two instances on one database."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from uuid import UUID

import pytest

from tests.client import BETL_WON, Client, admin_of, amounts, ok, problem
from tests.scaling.evening import play_and_check
from tests.service import Service
from tests.upkeep.running import verdict
from tests.waiting import wait_until


class Alternating(Client):
    def __init__(self, club, services):
        super().__init__(club.http, club.url, club.token, club.id)
        self._urls = cycle(service.url for service in services)

    def address(self, path):
        self.url = next(self._urls)
        return super().address(path)


@pytest.fixture(scope="module")
def both(service):
    with Service(service.database_url) as second:
        yield service, second


@pytest.fixture
def sides(both, club):
    return [Client(club.http, service.url, club.token, club.id) for service in both]


def test_requests_alternate_through_an_evening(http, both):
    club = Alternating(admin_of(http, both[1]).found(), both)
    play_and_check(club)
    assert not verdict(both[0].database_url, UUID(club.id)).differences


def test_an_instance_does_not_refuse_by_what_it_remembers(sides):
    here, there = sides
    hand = here.hand(here.sitting(), amounts(2, -1, -1))
    undone = ok(there.amend(hand, "undo"))
    ok(here.act(undone, BETL_WON))
    assert there.balances() == here.balances()
    assert there.act(undone, BETL_WON).status_code == 409


def test_a_race_between_instances_has_one_winner_and_a_repeat_one_effect(sides):
    club = sides[0]
    sitting = club.sitting()
    with ThreadPoolExecutor(6) as pool:
        for number in range(5):
            hand = club.hand(sitting)
            rivals = [pool.submit(one.act, hand, amounts(2, -1, -1)) for one in sides * 3]
            assert sorted(one.result().status_code for one in rivals) == [200] + [409] * 5
            repeats = [
                pool.submit(one.start, sitting, amounts(2, -1, -1), key=str(number))
                for one in sides * 3
            ]
            assert len({ok(one.result())["id"] for one in repeats}) == 1
    assert sorted(club.balances().values()) == [-10, -10, 20]


def test_a_revocation_reaches_the_other_instance(sides):
    here, there = sides
    issued = ok(here.post("tokens", {"role": "viewer", "name": "Screen"}))
    screen = there.using(issued["token"])
    ok(screen.get("balances"))
    ok(here.send("DELETE", f"tokens/{issued['id']}"))
    wait_until(lambda: not screen.get("balances").is_success)
    problem(screen.get("balances"), 401, "unauthenticated")
