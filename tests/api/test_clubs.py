"""Clubs, tokens and the roster."""

import pytest

from tests.client import new_id, ok, problem
from tests.waiting import wait_until


def test_health_and_games_need_no_token(admin):
    anyone = admin.using(None)
    assert ok(anyone.get("/health/live")) == ok(anyone.get("/health/ready")) == {"status": "ok"}
    assert "marias" in [game["game"] for game in anyone.all("/v1/games")]
    assert ok(anyone.get("/openapi.json"))["openapi"] == "3.1.0"


def test_a_token_knows_its_club_and_role(admin, club):
    me = ok(club.as_role("scorer").get("/v1/me"))
    assert (me["club"], me["role"], me["sitting"]) == (club.id, "scorer", None)
    assert ok(admin.get("/v1/me"))["role"] == "admin"
    assert club.all("/v1/clubs") == [ok(club.get(""))]
    assert ok(club.get("")) in admin.all("/v1/clubs", limit=3)


@pytest.mark.parametrize("token", [None, "x", "tacek_admin_x", f"tacek_{'0' * 32}_x"])
def test_a_wrong_token_is_unauthenticated(club, token):
    problem(club.using(token).get("balances"), 401, "unauthenticated")


def test_the_admin_can_issue_a_lost_owner_a_token_but_reads_nothing(admin, club):
    operator = club.using(admin.token)
    problem(operator.get("balances"), 403, "forbidden")
    assert operator.as_role("owner").balances() == {}
    problem(club.post("/v1/clubs", {"name": "A"}), 403, "forbidden")
    unknown = admin.post(f"/v1/clubs/{new_id()}/tokens", {"role": "owner", "name": "A"})
    problem(unknown, 404, "not_found")


def test_another_club_is_not_found(admin, club):
    other = admin.found()
    hand = other.hand(other.sitting())
    problem(other.using(club.token).get("balances"), 404, "not_found")
    problem(club.get(f"hands/{hand['id']}"), 404, "not_found")
    problem(club.post("sittings", {"game": "marias", "seats": hand["seats"]}), 404, "not_found")


def test_a_revoked_token_stops_working(club):
    issued = ok(club.post("tokens", {"role": "viewer", "name": "Screen"}))
    viewer = club.using(issued["token"])
    ok(viewer.get("balances"))
    assert ok(club.get(f"tokens/{issued['id']}"))["last_used_at"]
    ok(club.send("DELETE", f"tokens/{issued['id']}"), 204)
    wait_until(lambda: viewer.get("balances").status_code == 401)
    assert [token["name"] for token in club.all("tokens")] == ["Owner"]
    assert club.all("tokens", revoked=True)[1]["revoked_at"]


@pytest.mark.parametrize(
    "twin", ["pépa novák", "Pépa Novák\u200b", " PÉPA \t Novák ", "Pe\u0301pa\u00a0Nova\u0301k"]
)
def test_names_are_compared_without_case_form_or_spaces(club, twin):
    first = ok(club.post("players", {"name": "Pépa  Novák"}))
    assert first["name"] == "Pépa Novák"
    assert problem(club.post("players", {"name": twin}), 409, "name_taken")["player"] == first["id"]
    ok(club.post("players", {"name": "Pepa Novak"}))


def test_a_list_pages_to_its_end(club):
    players = club.players(5)
    assert [player["id"] for player in club.all("players", limit=2)] == players
    assert ok(club.get("players", limit=5))["next"] is None


def test_the_log_holds_no_names_or_titles(club):
    seats = [ok(club.post("players", {"name": f"Secret {n}"}))["id"] for n in range(3)]
    assert club.sitting(seats=seats, title="Secret evening")["title"] == "Secret evening"
    assert "Secret" not in club.get("events").text


def test_a_sitting_resolves_its_rules(club):
    sitting = club.sitting(preset="association", rules={"limit": None, "tariff": {"betl": 7}})
    rules = sitting["rules"]
    assert (rules["limit"], rules["limit_both_doubled"]) == (None, 750)
    assert (rules["tariff"]["betl"], rules["tariff"]["durch"]) == (7, 30)
    assert club.sitting(rules=rules)["rules"] == rules
    assert ok(club.get(f"sittings/{sitting['id']}")) == sitting


def test_impossible_seating_is_refused(club):
    a, b, c = club.players(3)
    kitty = ok(club.post("players", {"name": "Kitty", "kind": "fund"}))["id"]
    for seats, code in (
        ([a, b], "wrong_seat_count"),
        ([a, b, a], "seated_twice"),
        ([a, b, kitty], "fund_cannot_sit"),
    ):
        problem(club.post("sittings", {"game": "marias", "seats": seats}), 422, code)
        problem(club.start(club.sitting(seats=[a, b, c]), seats=seats), 422, code)
    problem(club.start(club.sitting(), dealer=3), 422, "no_such_seat")


def test_an_invisible_name_is_refused(club):
    problem(club.post("players", {"name": "\u200b"}), 422, "name_blank")
