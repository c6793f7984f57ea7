"""Bad input gets a problem document that names the cause."""

import socket
from contextlib import suppress

import pytest

from tests.client import amounts, new_id, ok, problem


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({}, "/name"),
        ({"name": "A", "nick": "B"}, "/nick"),
        ({"name": 1}, "/name"),
        ({"name": "  "}, "/name"),
        ({"name": "A\x00"}, "/name"),
        ({"name": "A" * 101}, "/name"),
        ({"name": "A", "id": "1"}, "/id"),
        ([], ""),
    ],
)
def test_a_malformed_body_is_pointed_at(club, body, pointer):
    (error,) = problem(club.post("players", body), 400, "invalid_request")["errors"]
    assert error["pointer"] == pointer


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"stake": "1"}, "/stake"),
        ({"stake": 1.0}, "/stake"),
        ({"stake": 10**30}, "/stake"),
        ({"preset": "mine"}, "/preset"),
        ({"rules": {"tariff": {"hra": -1}}}, "/rules/tariff/hra"),
        ({"played_at": "2026-01-01T20:00:00"}, "/played_at"),
        ({"game": "poker"}, "/game"),
    ],
)
def test_types_are_strict(club, fields, pointer):
    body = {"game": "marias", "seats": [new_id()] * 3} | fields
    (error,) = problem(club.post("sittings", body), 400, "invalid_request")["errors"]
    assert error["pointer"] == pointer


@pytest.mark.parametrize(
    "content", [b"{", b"\xff", b'{"name": "\\ud800"}', b'{"name": "\xff"}', b"[" * 100_000]
)
def test_what_is_not_json_is_no_server_error(club, content):
    problem(club.post("sittings", content=content), 400, "invalid_request")
    problem(club.post("players", content=content), 400, "invalid_request")


def test_deep_nesting_before_the_tag_is_no_server_error(club):
    content = b'{"rules": ' + b"[" * 100_000 + b"]" * 100_000 + b', "game": "marias"}'
    problem(club.post("sittings", content=content, key="k"), 400, "invalid_request")


def test_a_request_carries_up_to_500_actions(club):
    hand = club.hand(club.sitting())
    problem(club.act(hand, *[amounts(0, 0, 0)] * 501), 400, "invalid_request")
    assert problem(club.act(hand, *[amounts(0, 0, 0)] * 500), 422, "hand_settled")["index"] == 1


def test_a_body_beyond_a_megabyte_is_too_large(club):
    problem(club.post("players", content=b" " * (2**20 + 1)), 413, "too_large")
    problem(club.post("players", content=iter([b" " * 2**19] * 3)), 413, "too_large")


@pytest.mark.parametrize("query", ["limit=0", "limit=1001", "after=x", "lmit=1", "limit=1&limit=2"])
def test_a_query_is_strict(club, query):
    problem(club.get(f"players?{query}"), 400, "invalid_request")


def test_every_path_answers_with_a_problem(club):
    problem(club.get("/nowhere"), 404, "not_found")
    problem(club.get("hands/not-an-id"), 404, "not_found")
    problem(club.get("/v1/clubs/%00/balances"), 404, "not_found")
    wrong = club.send("PUT", "players")
    problem(wrong, 405, "method_not_allowed")
    assert "POST" in wrong.headers["allow"]


def test_a_position_beyond_the_head_is_refused(club):
    assert problem(club.get("events", after=2), 409, "position_ahead")["head"] == 1
    assert ok(club.get("events", after=1)) == {"items": [], "next": None}


@pytest.mark.parametrize("fields", [{"time_zone": "../../x"}, {"currency": "ABC"}])
def test_a_club_needs_a_real_zone_and_currency(admin, fields):
    refused = problem(admin.post("/v1/clubs", {"name": "A"} | fields), 400, "invalid_request")
    assert refused["errors"][0]["pointer"] == "/" + next(iter(fields))


def test_a_date_that_no_calendar_holds_is_refused(club):
    body = {"game": "marias", "seats": club.players(3), "played_at": "0001-01-01T00:00:00+14:00"}
    problem(club.post("sittings", body), 422, "date_out_of_range")


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (b"NOT HTTP\r\n\r\n", b"invalid_request"),
        (b"GET / HTTP/1.1\r\nHost: u tygra\r\n\r\n", b"invalid_request"),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 66_000, b"too_large"),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 66_000 + b"\r\n\r\n", b"too_large"),
        (b"GET /" + b"x" * 66_000 + b" HTTP/1.1\r\n\r\n", b"too_large"),
        (
            b"POST /v1/clubs HTTP/1.1\r\nAuthorization: Bearer TOKEN\r\n"
            b"Transfer-Encoding: chunked\r\n\r\n0\r\nX: " + b"x" * 66_000 + b"\r\n\r\n",
            b"too_large",
        ),
    ],
    ids=["broken", "host", "endless", "long header", "long url", "trailers"],
)
def test_broken_or_endless_http_gets_a_problem_too(service, sent, code):
    with socket.create_connection(("127.0.0.1", service.port), timeout=60) as connection:
        with suppress(ConnectionError):
            connection.sendall(sent.replace(b"TOKEN", service.admin_token.encode()))
        answer = connection.recv(4096)
    assert b"application/problem+json" in answer
    assert b'"code":"%s"' % code in answer


def test_an_offer_to_upgrade_does_not_cost_the_body(club):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    path, body = f"sittings/{club.sitting()['id']}/hands", {"actions": [amounts(1, -1, 0)]}
    for _ in range(2):
        assert ok(club.post(path, body, headers=offer), 201)["status"] == "settled"


def test_pipelined_answers_arrive_whole_and_in_order(service):
    """The answer to HEAD has no body for its head to leave with."""
    with socket.create_connection(("127.0.0.1", service.port), timeout=60) as connection:
        connection.sendall(
            b"HEAD / HTTP/1.1\r\n\r\nGET /health/live HTTP/1.1\r\n\r\n"
            b"HEAD /health/live HTTP/1.1\r\nConnection: close\r\n\r\n"
        )
        answers = connection.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
    assert [(one[:3], one[-1:]) for one in answers] == [
        (b"200", b"\n"),
        (b"200", b"}"),
        (b"200", b"\n"),
    ]


def test_a_padded_length_is_read(service):
    with socket.create_connection(("127.0.0.1", service.port), timeout=60) as connection:
        connection.sendall(
            b"POST /v1/clubs HTTP/1.1\r\nAuthorization: Bearer %s\r\nContent-Length: %s2\r\n\r\n{}"
            % (service.admin_token.encode(), b"0" * 5000)
        )
        assert connection.recv(12) == b"HTTP/1.1 400"
