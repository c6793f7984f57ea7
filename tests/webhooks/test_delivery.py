from concurrent.futures import ThreadPoolExecutor

import psycopg

from tacek_service.api.deliverer import MOST_FAILURES, back_off, status_after
from tacek_service.sender import Reply
from tacek_service.store.webhook_leases import KEPT_DELIVERIES
from tests.client import BETL_WON, cases, ok
from tests.receiver import HANG
from tests.waiting import wait_until
from tests.webhooks.hook import Hook


def positions(receiver):
    return [one.json["position"] for one in receiver.received]


def test_two_workers_send_the_viewers_feed_once_and_in_order(club, receive):
    receiver = receive()
    hook = Hook(club, receiver, after=0)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: club.hand(club.sitting(), BETL_WON), range(6)))
    hook.catch_up()
    assert [one.verify(hook.secret) for one in receiver.received] == [
        event | {"club": club.id, "timestamp": event["recorded_at"]}
        for event in club.as_role("viewer").all("events")
    ]
    assert [one["message"] for one in hook.log()] == [one.id for one in receiver.received]


def test_it_starts_at_the_head_and_sends_only_chosen_types(club, receive):
    sitting, receiver = club.sitting(), receive()
    club.hand(sitting, BETL_WON)
    hook = Hook(club, receiver, event_types=["hand.settled"])
    hand = club.hand(sitting, BETL_WON)
    club.players(1)
    hook.catch_up()
    sent = [(one.json["type"], one.json["stream"]) for one in receiver.received]
    assert sent == [("hand.settled", hand["id"])]


def test_a_failure_is_retried_under_one_id_and_holds_back_later_events(club, receive):
    elsewhere = receive()
    receiver = receive(500, 307, headers={"location": elsewhere.url})
    club.players(1)
    hook = Hook(club, receiver, after=0)
    hook.catch_up()
    assert positions(receiver) == [1, 1, 1, 2]
    assert len({one.id for one in receiver.received[:3]}) == 1
    assert [one["status"] for one in hook.log()] == [500, 307, 204, 204]
    assert hook.read()["failures"] == 0
    assert elsewhere.received == []


def test_the_wait_doubles_to_an_hour_and_ends_in_giving_up():
    assert [back_off(5, failures) for failures in (1, 2, 3, 11, 79)] == [5, 10, 20, 3600, 3600]
    assert [back_off(5, 1, asked) for asked in (1, 60, 10**9)] == [5, 60, 3600]
    assert status_after(Reply("timed_out"), MOST_FAILURES - 1) == "active"
    assert status_after(Reply("timed_out"), MOST_FAILURES) == "abandoned"


def test_410_stops_a_webhook_until_it_is_enabled(club, receive):
    receiver = receive(410)
    hook = Hook(club, receiver, after=0)
    wait_until(lambda: hook.read()["status"] == "gone")
    hook.change(enabled=True)
    hook.catch_up()
    assert positions(receiver) == [1, 1]


def test_a_hanging_receiver_delays_nobody_else(club, receive):
    hanging, sound = receive(status=HANG), receive()
    stuck = [Hook(club, hanging, after=0) for _ in range(5)]
    hanging.wait_for(5)
    hook = Hook(club, sound)
    club.players(2)
    hook.catch_up()
    assert positions(sound) == [2, 3]
    assert positions(hanging) == [1] * 5
    assert not any(one.log() for one in stuck)


def test_an_attempt_under_way_does_not_undo_a_moved_checkpoint(club, receive):
    receiver = receive(HANG)
    club.players(3)
    hook = Hook(club, receiver, after=0)
    receiver.wait_for(1)
    hook.change(after=3)
    receiver.resume()
    hook.catch_up()
    assert positions(receiver) == [1, 4]


def test_the_log_drops_its_oldest_attempts(club, receive, delivering):
    hook = Hook(club, receive())
    hook.ping()
    second = hook.ping()
    with psycopg.connect(delivering.database_url) as connection:
        connection.execute(
            "UPDATE webhooks SET attempts = %s WHERE club = %s", [KEPT_DELIVERIES, club.id]
        )
    last = hook.ping()
    assert hook.log() == [second, last]


def test_open_hands_that_differ_in_hidden_cards_look_the_same(club, receive):
    case = cases("marias")[0]
    deal, choice, discard = case["actions"][:3]
    first, second, third, *rest = deal["cards"]
    other = [
        deal | {"cards": [first, third, second, *rest]},
        choice | {"card": first[3]},
        discard | {"cards": first[-3:-1]},
    ]
    sitting, receiver = club.sitting_for(case), receive()
    hook = Hook(club, receiver)
    hands = [
        club.hand(sitting, *actions, dealer=case["dealer"])
        for actions in ([deal, choice, discard], other)
    ]
    for hand in hands:
        ok(club.amend(hand, "undo"))
    hook.catch_up()
    one, another = (
        [
            (sent.json["type"], sent.json["data"])
            for sent in receiver.received
            if sent.json["stream"] == hand["id"] and sent.json["type"] != "hand.started"
        ]
        for hand in hands
    )
    assert one == another
    assert dict(one)["marias.talon_discarded"]["cards"] is None


def test_cards_are_shown_by_the_hands_status_at_the_moment_of_sending(club, receive):
    case, receiver = cases("marias")[0], receive()
    hand = club.hand(club.sitting_for(case), *case["actions"], dealer=case["dealer"])
    hook = Hook(club, receiver, after=0, event_types=["marias.dealt"])
    hook.catch_up()
    ok(club.amend(hand, "undo"))
    hook.change(after=0)
    settled, reopened = receiver.wait_for(2)
    assert settled.json["data"]["cards"]
    assert reopened.json["data"]["cards"] is None
