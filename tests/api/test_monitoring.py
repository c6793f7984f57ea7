import json

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.client import BETL_WON, Client, admin_of, connect, ok, problem
from tests.postgres import query
from tests.service import Service


@pytest.fixture(scope="module")
def watched(databases):
    env = {"TACEK_LOG_LEVEL": "info"}
    with databases.migrated() as url, Service(url, workers=2, env=env) as service:
        yield service


def samples(admin):
    families = text_string_to_metric_families(admin.get("/metrics").text)
    return {
        (one.name, *one.labels.values()): one.value for family in families for one in family.samples
    }


def logged(service, answer):
    lines = (json.loads(line) for line in service.output.splitlines() if line.startswith("{"))
    return [line for line in lines if line.get("request_id") == answer.headers["request-id"]]


def test_metrics_count_for_all_workers(watched, http):
    admin = admin_of(http, watched)
    club = admin.found()
    sitting = club.sitting()
    ok(club.post("webhooks", {"url": "https://receiver.invalid/"}))
    before, position = samples(admin), club.position()
    for number in range(1, 11):
        with connect() as fresh:
            phone = Client(fresh, club.url, club.token, club.id)
            phone.hand(sitting, BETL_WON, number=number)
            problem(phone.start(sitting, number=number), 409, "hand_number_taken")
    after = samples(admin)
    grown = {key: value - before.get(key, 0) for key, value in after.items()}
    assert (
        grown["tacek_appends_total",] == grown["tacek_conflicts_total", "hand_number_taken"] == 10
    )
    assert grown["tacek_request_seconds_count", "start_hand", "201"] == 10
    assert grown["tacek_appended_events_total",] == club.position() - position
    assert grown["tacek_webhook_backlog_events",] == club.position() - position
    assert 0 <= after["tacek_projection_lag_events",] <= club.position()
    assert after["tacek_database_up",] == 1


def test_the_log_has_request_ids_but_no_names_or_tokens(watched, http):
    club = admin_of(http, watched).found(name="Xaverius's club")
    ok(club.post("players", {"name": "Xaverius"}))
    refused = club.post("players", {"name": "Xaverius"})
    (line,) = logged(watched, refused)
    assert (line["operation"], line["status"], line["code"]) == ("add_player", 409, "name_taken")
    assert line["club"] == club.id

    query(watched.database_url, "ALTER TABLE players ADD CHECK (name <> 'Xaverius II')")
    failed = club.post("players", {"name": "Xaverius II"})
    problem(failed, 500, "internal_error")
    assert logged(watched, failed)[0]["error"] == "CheckViolationError"
    club.get("texts", containing="Xaverius")
    club.using(club.token + "x").get(f"/v1/clubs/{club.token}")
    for secret in ("Xaverius", club.token, watched.admin_token):
        assert secret not in watched.output
