import pytest
from standardwebhooks import WebhookVerificationError

from tacek_service.commands.webhooks import MAX_WEBHOOKS
from tests.client import new_id, ok, problem
from tests.waiting import wait_until
from tests.webhooks.hook import Hook


def test_a_secret_is_shown_once(club, receive):
    body = {"url": receive().url}
    made = ok(club.post("webhooks", body, key="k"), 201)
    assert ok(club.post("webhooks", body, key="k"), 201) == made | {"secret": None}
    assert made.pop("secret").startswith("whsec_")
    path = f"webhooks/{made['id']}"
    assert club.all("webhooks") == [ok(club.get(path))] == [made]

    ok(club.send("DELETE", path), 204)
    assert ok(club.post("webhooks", body, key="k"), 201)["status"] == "deleted"
    assert club.all("webhooks") == []
    for gone in (club.get(path), club.post(f"{path}/ping"), club.patch(path, {"enabled": True})):
        problem(gone, 404, "not_found")


def test_what_cannot_be_registered(club, receive):
    url, taken = receive().url, new_id()

    def create(**fields):
        return club.post("webhooks", {"url": url} | fields)

    ok(create(id=taken))
    problem(create(id=taken), 409, "already_exists")
    problem(create(after=99), 409, "position_ahead")
    problem(create(event_types=["hand.eaten"]), 400, "invalid_request")
    problem(create(event_types=[]), 400, "invalid_request")
    problem(create(url=url.replace("//", "//me:pw@")), 422, "invalid_url")
    problem(club.patch(f"webhooks/{taken}", {"url": "http:///hook"}), 422, "invalid_url")
    problem(club.as_role("scorer").get("webhooks"), 403, "forbidden")
    for _ in range(MAX_WEBHOOKS - 1):
        ok(create())
    problem(create(), 422, "limit_reached")


def test_both_secrets_sign_until_the_overlap_ends(club, receive):
    receiver = receive()
    hook = Hook(club, receiver)
    second = ok(club.post(f"{hook.path}/rotate", key="k"))["secret"]
    assert ok(club.post(f"{hook.path}/rotate", key="k"))["secret"] is None
    hook.ping()
    assert receiver.received[0].verify(hook.secret) == receiver.received[0].verify(second)

    third = ok(club.post(f"{hook.path}/rotate", {"overlap_seconds": 1}))["secret"]
    wait_until(lambda: hook.read()["old_secret_until"] is None)
    hook.ping()
    assert receiver.received[1].verify(third)["data"] == {"webhook": hook.id}
    for old in (hook.secret, second):
        with pytest.raises(WebhookVerificationError):
            receiver.received[1].verify(old)


def test_a_disabled_webhook_takes_pings_and_later_catches_up(club, receive):
    receiver = receive(500)
    hook = Hook(club, receiver)
    assert hook.change(enabled=False)["status"] == "disabled"
    club.players(2)
    assert [hook.ping()["status"] for _ in range(2)] == [500, 204]
    assert [one.json["type"] for one in receiver.received] == ["webhook.ping"] * 2
    hook.change(enabled=True)
    hook.catch_up()
    assert [one.json["position"] for one in receiver.received[2:]] == [2, 3]
    assert club.all(f"{hook.path}/deliveries", limit=3) == hook.log()[::-1]
