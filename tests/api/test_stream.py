import random
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import islice

import pytest

from tacek_service.api.feed import MAX_STREAMS_PER_TOKEN
from tests.client import BETL_WON, Client, admin_of, cases, connect, ok, problem
from tests.listening import listening
from tests.service import Service
from tests.waiting import PATIENCE_SECONDS, wait_until

LONG = cases("formuska")[0]


@pytest.fixture(scope="module")
def lone(databases):
    """One worker, with quick heartbeats."""
    env = {"TACEK_HEARTBEAT_SECONDS": "0.2"}
    with databases.migrated() as url, Service(url, env=env) as service:
        yield service


def raw_listener(service, club, receive_buffer=None):
    connection = socket.socket()
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.settimeout(PATIENCE_SECONDS)
    connection.connect(("127.0.0.1", service.port))
    connection.sendall(
        f"GET /v1/clubs/{club.id}/events/stream HTTP/1.1\r\nHost: test\r\n"
        f"Authorization: Bearer {club.token}\r\n\r\n".encode()
    )
    return connection


def test_reconnecting_during_writes_misses_and_repeats_nothing(club):
    sitting, dice = club.sitting_for(LONG), random.Random(1)

    def write(_):
        with connect() as http:
            writer = Client(http, club.url, club.token, club.id)
            hand = writer.hand(sitting, dealer=LONG["dealer"])
            for start in range(0, len(LONG["actions"]), 7):
                hand = ok(writer.act(hand, *LONG["actions"][start : start + 7]))

    seen = []
    with ThreadPoolExecutor(4) as pool:
        writing = pool.map(write, range(4))
        while sum(event["type"] == "hand.settled" for event in seen) < 4:
            last = {"Last-Event-ID": str(len(seen))}
            with (
                connect() as http,
                listening(Client(http, club.url, club.token, club.id), last, after=1) as stream,
            ):
                for event in islice(filter(None, stream), dice.randint(1, 120)):
                    seen.append(event)
                    if event["type"] == "hand.settled":
                        break
        list(writing)
    assert seen == club.all("events")


def test_an_event_written_by_another_process_arrives(lone, http):
    club = admin_of(http, lone).found()
    with Service(lone.database_url) as other, listening(club, after=1) as stream:
        (player,) = Client(http, other.url, club.token, club.id).players(1)
        assert stream.up_to(2)[0]["data"]["player"] == player


def test_a_sittings_stream_has_only_its_events(club):
    ours, theirs = club.sitting(), club.sitting()
    club.hand(ours, BETL_WON)
    watcher = club.as_role("viewer", sitting=ours["id"])
    with listening(watcher) as confined, listening(club, sitting=ours["id"]) as chosen:
        club.hand(theirs, BETL_WON)
        club.hand(ours, BETL_WON)
        expected = [event for event in club.all("events") if event["sitting"] == ours["id"]]
        assert confined.up_to(club.position()) == chosen.up_to(club.position()) == expected
    assert watcher.all("events") == expected
    problem(watcher.get("events/stream", sitting=theirs["id"]), 404, "not_found")


def test_a_wrong_start_is_refused(club):
    assert problem(club.get("events/stream", after=9), 409, "position_ahead")["head"] == 1
    wrong = club.send("GET", "events/stream", headers={"Last-Event-ID": "x"})
    problem(wrong, 400, "invalid_request")


def test_a_quiet_stream_has_heartbeats(lone, http):
    with listening(admin_of(http, lone).found(), after=1) as stream:
        assert list(islice(stream, 3)) == [None] * 3


def test_a_revoked_token_ends_its_stream(club):
    issued = ok(club.post("tokens", {"role": "viewer", "name": "Screen"}))
    with listening(club.using(issued["token"]), after=1) as stream:
        ok(club.send("DELETE", f"tokens/{issued['id']}"))
        assert list(islice(stream, 3)) in ([None], [None, None])


def test_a_listener_that_reads_nothing_is_dropped(lone, http):
    club = admin_of(http, lone).found()
    sitting = club.sitting_for(LONG)
    with raw_listener(lone, club, receive_buffer=2048) as stalled:
        for _ in range(200):
            club.hand(sitting, *LONG["actions"], dealer=LONG["dealer"])
            if "without completing" in lone.output:
                break
        wait_until(lambda: "without completing" in lone.output)
        received = b""
        with suppress(ConnectionResetError):
            while chunk := stalled.recv(1 << 20):
                received += chunk
    assert 0 < received.count(b"\ndata: ") < club.position()


def test_a_token_has_a_limit_of_streams_and_they_need_no_connections(lone, http):
    club = admin_of(http, lone).found()
    with ExitStack() as stack:
        for _ in range(MAX_STREAMS_PER_TOKEN):
            assert stack.enter_context(raw_listener(lone, club)).recv(12) == b"HTTP/1.1 200"
        assert problem(club.get("events/stream"), 429, "rate_limited")["retry_after"]
        with listening(club.as_role("viewer")) as stream:
            assert stream.up_to(1)


def test_a_shutdown_ends_streams_in_good_order(database_url, http):
    with Service(database_url, workers=2) as service:
        with listening(admin_of(http, service).found(), after=1) as stream:
            service.stop()
            assert list(stream) == [None]
        assert "timeout graceful shutdown" not in service.output
