"""Hands recorded over HTTP, on two workers."""

from collections import Counter

import pytest

from tests.client import admin_of, amounts, cases, connect, new_id, ok, problem
from tests.service import Service

LONG = next(case for case in cases("marias") if len(case["actions"]) > 38)


@pytest.mark.parametrize("game", ["marias", "marias_auction", "formuska"])
def test_every_case_pays_its_amounts_action_by_action(club, game):
    players, expected = club.players(4), Counter()
    for case in cases(game):
        sitting = club.sitting_for(case, players[: case["seats"]])
        hand = club.hand(sitting, dealer=case["dealer"])
        for action, count in zip(case["actions"], case["legal_counts"], strict=True):
            if count is not None:
                assert (len(hand["legal"]), hand["turn"]) == (count, action["seat"])
            hand = ok(club.act(hand, action), 200)
        assert (hand["status"], hand["turn"], hand["legal"]) == ("settled", None, [])
        assert hand["settlement"]["amounts"] == case["amounts"]
        assert len(hand["actions"]) == len(case["actions"])
        expected.update(dict(zip(players, case["amounts"], strict=False)))
    assert club.balances() == club.balances("winnings") == {one: expected[one] for one in players}
    for player in players:
        running = 0
        for entry in club.all(f"players/{player}/ledger", limit=7):
            running += entry["amount"]
            assert (entry["kind"], entry["balance"]) == ("hand", running)
        assert running == expected[player]
    events = club.all("events")
    assert [event["position"] for event in events] == list(range(1, club.position() + 1))


def test_an_illegal_action_names_its_place_and_stores_nothing(club):
    hand = club.hand(club.sitting_for(LONG), dealer=LONG["dealer"])
    before = club.position()
    actions = LONG["actions"][:20]
    refused = club.act(hand, *actions, actions[-1])
    assert refused.status_code == 422
    assert refused.json()["index"] == 20
    assert int(refused.headers["club-position"]) == club.position() == before
    assert ok(club.get(f"hands/{hand['id']}")) == hand


def test_a_refusal_speaks_czech_on_request(club):
    hand = club.hand(club.sitting())
    body = {"expected_version": hand["version"], "actions": [amounts(1, 1, 1)]}
    for language, word in (("cs-CZ,en;q=0.8", "Součet"), ("de,en;q=0.9,cs;q=0.1", "sum")):
        refused = club.post(
            f"hands/{hand['id']}/actions", body, headers={"Accept-Language": language}
        )
        assert word in problem(refused, 422, "amounts_not_zero")["detail"]


def test_a_hand_can_be_read_as_it_stood(club):
    hand = club.hand(club.sitting_for(LONG), dealer=LONG["dealer"])
    history = [hand]
    for action in LONG["actions"]:
        history.append(ok(club.act(history[-1], action)))
    for then in history:
        assert ok(club.get(f"hands/{hand['id']}", version=then["version"])) == then
    whole = {then["version"] for then in history}
    for version in range(1, history[-1]["version"]):
        assert ok(club.get(f"hands/{hand['id']}", version=version))["version"] in whole
    for never in (0, history[-1]["version"] + 1):
        problem(club.get(f"hands/{hand['id']}", version=never), 404, "not_found")


def test_the_version_is_mandatory_and_must_be_current(club):
    hand = club.hand(club.sitting_for(LONG), dealer=LONG["dealer"])
    missing = club.post(f"hands/{hand['id']}/actions", {"actions": LONG["actions"][:1]})
    assert problem(missing, 400, "invalid_request")["errors"][0]["pointer"] == "/expected_version"
    moved = ok(club.act(hand, LONG["actions"][0]))
    stale = problem(club.act(hand, LONG["actions"][1]), 409, "version_conflict")
    assert stale["version"] == moved["version"]


def test_a_settled_hand_takes_no_more_actions(club):
    hand = club.hand(club.sitting(), amounts(2, -1, -1))
    problem(club.act(hand, amounts(0, 0, 0)), 422, "hand_settled")


def test_numbers_and_dealers_move_on_by_themselves(club):
    sitting = club.sitting(seats=4)
    hands = [club.hand(sitting) for _ in range(5)]
    assert [(hand["number"], hand["dealer"]) for hand in hands] == [
        (1, 0), (2, 1), (3, 2), (4, 3), (5, 0),
    ]  # fmt: skip
    club.hand(sitting, number=9, dealer=2)
    following = club.hand(sitting)
    assert (following["number"], following["dealer"]) == (10, 3)
    assert club.hand(sitting, number=6)["dealer"] == 1


def test_two_phones_entering_one_line_charge_it_once(club):
    sitting = club.sitting()
    first = club.hand(sitting, amounts(2, -1, -1), number=1)
    second = club.start(sitting, amounts(2, -1, -1), number=1)
    assert problem(second, 409, "hand_number_taken")["hand"] == first["id"]
    assert sorted(club.balances().values()) == [-1, -1, 2]


def test_an_id_is_used_once_whatever_its_kind(club):
    sitting = club.sitting(id=new_id())
    hand = club.hand(sitting, id=new_id())
    for taken in (hand["id"], sitting["id"], club.id, hand["seats"][0]):
        problem(club.post("players", {"id": taken, "name": "A"}), 409, "already_exists")
        problem(club.start(sitting, id=taken), 409, "already_exists")
    problem(club.get(f"hands/{sitting['id']}"), 404, "not_found")
    problem(club.act(sitting, amounts(0, 0, 0)), 404, "not_found")


def test_a_hand_beyond_the_largest_amount_is_refused(club):
    case = next(case for case in cases("marias") if max(case["amounts"]) > 2 * case["stake"])
    sitting = club.sitting_for(case | {"stake": 10**12})
    problem(club.start(sitting, *case["actions"], dealer=case["dealer"]), 422, "amount_too_large")
    assert club.all("hands") == []


def test_a_restart_loses_nothing(database_url):
    with Service(database_url) as service, connect() as http:
        club = admin_of(http, service).found()
        hand = club.hand(club.sitting_for(LONG), dealer=LONG["dealer"])
        halfway = ok(club.act(hand, *LONG["actions"][:20], key="first half"))
        events = club.all("events")
        service.kill()
        service.start()
        assert club.all("events") == events
        assert ok(club.get(f"hands/{hand['id']}")) == halfway
        assert ok(club.act(hand, *LONG["actions"][:20], key="first half")) == halfway
        done = ok(club.act(halfway, *LONG["actions"][20:]))
        assert done["settlement"]["amounts"] == LONG["amounts"]
