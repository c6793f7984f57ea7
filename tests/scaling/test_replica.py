"""A streaming replica serves statistics only while it has the club as the primary has."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from tests.client import amounts, new_id, ok, problem
from tests.postgres import query
from tests.scaling.evening import await_ratings
from tests.scaling.servers import Standby
from tests.service import Service
from tests.upkeep.running import tacek
from tests.waiting import wait_until


@pytest.fixture(scope="module")
def standby(folder, primary):
    with primary.migrated() as url:
        standby = Standby(folder / "standby", url)
        try:
            standby.start()
            yield standby
        finally:
            standby.stop()


@pytest.fixture(scope="module")
def service(standby):
    with Service(standby.primary_url, env={"TACEK_REPLICA_URL": standby.url}) as service:
        yield service


class Table:
    """A club with one hand, and a way to tell who answered."""

    def __init__(self, admin):
        self.admin, self.club = admin, admin.found()
        self.sitting = self.club.sitting()
        self.winner, self.loser, _ = self.sitting["seats"]
        self.win()
        await_ratings(self.club)

    def win(self):
        self.club.hand(self.sitting, amounts(2, -1, -1))

    def read(self, path):
        """The answer, and what became of the attempt on the replica."""
        before = self._counts()
        answer = self.club.get(path)
        assert int(answer.headers["club-position"]) == self.club.position()
        [(outcome, _)] = self._counts() - before
        return ok(answer), outcome

    def winnings(self):
        standings, outcome = self.read("standings")
        return standings["items"][0]["winnings"], outcome

    def await_replica(self):
        wait_until(lambda: self.winnings()[1] == "served")

    def _counts(self):
        text = self.admin.get("/metrics").text
        return set(re.findall(r'tacek_replica_reads_total\{outcome="(\w+)"\} (\S+)', text))


@pytest.fixture
def table(admin):
    table = Table(admin)
    table.await_replica()
    return table


@contextmanager
def stuck(standby):
    """The replica is left holding a lock that the primary has given up, so statistics wait."""
    with ExitStack() as stack:
        with psycopg.connect(standby.primary_url) as connection:
            connection.execute("LOCK player_periods, player_stretches")
            stack.enter_context(standby.paused())
        yield


def test_the_replica_gives_the_answers_that_the_primary_would(table, standby):
    player = f"players/{table.winner}"
    paths = [f"{player}/statistics", f"{player}/winnings", f"{player}/head-to-head/{table.loser}"]
    paths += ["standings", "standings?by=rating&game=marias", "records"]
    served = [table.read(path) for path in paths]
    assert {outcome for _, outcome in served} == {"served"}
    problem(table.club.get(f"players/{new_id()}/statistics"), 404, "not_found")
    with standby.paused():
        # Behind the service's back, so that only the replica still has the true figure.
        change = "UPDATE player_periods SET winnings = -winnings WHERE club = %s"
        query(standby.primary_url, change, [table.club.id])
        assert table.winnings() == (2, "served")
        query(standby.primary_url, change, [table.club.id])
        table.club.players(1)
        for path, (answer, _) in zip(paths, served, strict=True):
            again, outcome = table.read(path)
            assert outcome == "behind"
            assert again | {"ratings_position": 0} == answer | {"ratings_position": 0}


def test_a_client_always_reads_its_own_write(table):
    for hands in range(2, 22):
        table.win()
        assert ok(table.club.get("standings"))["items"][0]["winnings"] == 2 * hands


def test_a_lagging_replica_is_passed_over_for_the_club_that_moved(admin, table, standby):
    quiet = Table(admin)
    with standby.paused():
        table.win()
        assert table.winnings() == (4, "behind")
        assert quiet.winnings() == (2, "served")
    table.await_replica()
    assert table.winnings() == (4, "served")


def test_a_new_name_counts_as_a_write(table, standby):
    with standby.paused():
        ok(table.club.patch(f"players/{table.winner}", {"name": "Example renamed"}))
        standings, outcome = table.read("standings")
    assert (standings["items"][0]["name"], outcome) == ("Example renamed", "behind")


def test_a_club_that_the_replica_has_never_seen(admin, standby, table):
    with standby.paused():
        assert Table(admin).winnings() == (2, "behind")


def test_a_query_that_is_cut_off_is_run_again_on_the_primary(table, standby):
    cut = "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted"
    with stuck(standby), ThreadPoolExecutor() as pool:
        reading = pool.submit(table.winnings)
        wait_until(lambda: query(standby.url, cut) or reading.done())
        assert reading.result() == (2, "away")


def test_a_query_that_hangs_is_run_again_on_the_primary(table, standby):
    with stuck(standby):
        assert table.winnings() == (2, "away")


def test_a_dead_replica_is_passed_over_until_it_is_back(table, standby):
    standby.crash()
    try:
        assert table.winnings() == (2, "away")
        table.win()
        assert table.winnings() == (4, "away")
        ok(table.admin.get("/health/ready"))
    finally:
        standby.start()
    table.await_replica()
    assert table.winnings() == (4, "served")


def test_a_malformed_url_is_refused_at_the_start(tmp_path):
    refused = tacek("serve", "--port", 0, TACEK_REPLICA_URL="replica", TACEK_DATA_DIR=tmp_path)
    assert (refused.returncode, "TACEK_REPLICA_URL must look like" in refused.stderr) == (1, True)
