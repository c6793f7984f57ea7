"""A service that is told to stop answers the requests that it has taken."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.client import ok, problem
from tests.faults.rig import Rig
from tests.postgres import query
from tests.service import Service
from tests.waiting import PATIENCE_SECONDS, wait_until

WAITING = """SELECT 1 FROM pg_stat_activity
             WHERE datname = current_database() AND wait_event_type = 'Lock'"""


@pytest.mark.parametrize("workers", [1, 2])
def test_requests_in_flight_are_answered(http, database_url, workers):
    with Service(database_url, workers=workers) as service, ThreadPoolExecutor() as threads:
        rig = Rig(http, service, database_url)
        club = rig.admin.found()
        with rig.holding("LOCK TABLE webhooks"):
            stuck = threads.submit(club.get, "webhooks")
            with (
                rig.holding_club(club),
                http.stream(
                    "GET",
                    club.address("events/stream"),
                    headers={"authorization": f"Bearer {club.token}"},
                ) as stream,
            ):
                assert stream.status_code == 200
                slow = threads.submit(club.post, "players", {"name": "Example"})
                wait_until(lambda: len(query(database_url, WAITING)) == 2)
                service.process.send_signal(signal.SIGTERM)
                stream.read()  # It ends when the shutdown has begun.
            player = ok(slow.result(), 201)["id"]
            problem(stuck.result(), 503, "unavailable")
            assert service.process.wait(PATIENCE_SECONDS) == 0
        assert '"level":"error"' not in service.output
    assert query(database_url, "SELECT 1 FROM events WHERE strpos(data, %s) > 0", [player])
