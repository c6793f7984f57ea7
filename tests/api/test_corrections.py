import random
from collections import Counter

import pytest

from tests.client import BETL_WON, amounts, cases, ok, problem

ALL_CASES = [case for game in ("marias", "marias_auction", "formuska") for case in cases(game)]


def ledger(club, player):
    rows = club.all(f"players/{player}/ledger")
    return [(row["amount"], row["reversal"], row["balance"]) for row in rows]


@pytest.mark.parametrize("game", ["marias", "marias_auction", "formuska"])
def test_undoing_the_last_action_reopens_the_hand_as_it_stood(club, game):
    case = cases(game)[0]
    before = club.hand(club.sitting_for(case), *case["actions"][:-1], dealer=case["dealer"])
    settled = ok(club.act(before, case["actions"][-1]))
    reopened = ok(club.amend(settled, "undo"), 200)
    assert reopened["version"] > settled["version"]
    assert reopened | {"version": before["version"]} == before
    assert set(club.balances().values()) == {0}
    assert ok(club.act(reopened, case["actions"][-1]))["settlement"] == settled["settlement"]


def test_an_early_hand_is_corrected_after_the_sitting_closed(club):
    sitting = club.sitting(preset="pub")
    first, *_ = (club.hand(sitting, BETL_WON) for _ in range(4))
    ok(club.post(f"sittings/{sitting['id']}/close"))
    scorer = club.as_role("scorer", name="Anna's phone")
    lost = BETL_WON | {"outcome": {"won": False}}
    corrected = ok(scorer.amend(first, "correct", actions=[lost], reason="He took the ninth"))
    assert (corrected["number"], corrected["actions"]) == (1, [lost])
    assert ledger(club, sitting["seats"][0])[3:] == [
        (1000, False, 4000),
        (-1000, True, 3000),
        (-1000, False, 2000),
    ]
    history = club.all(f"hands/{first['id']}/history", limit=2)
    assert [(entry["kind"], entry["actor_name"], entry["reason"]) for entry in history] == [
        ("started", "Owner", None),
        ("settled", "Owner", None),
        ("corrected", "Anna's phone", "He took the ninth"),
        ("reversed", "Anna's phone", "He took the ninth"),
        ("settled", "Anna's phone", None),
    ]
    assert history[2]["retracted"] == [BETL_WON]
    assert history[3]["amounts"] == [-1000, 500, 500]
    assert ok(club.get(f"hands/{first['id']}", version=first["version"])) == first


def test_a_correction_of_the_seats_repays_those_first_charged(club):
    a, b, c, d = club.players(4)
    hand = club.hand(club.sitting(seats=[a, b, c], preset="pub"), BETL_WON)
    ok(club.amend(hand, "correct", actions=[BETL_WON], seats=[d, b, c], stake=200))
    assert club.balances() == {a: 0, b: -1000, c: -1000, d: 2000}
    moved = club.all(f"hands/{hand['id']}/history")[-2]
    assert (moved["kind"], moved["seats"], moved["stake"]) == ("table_corrected", [d, b, c], 200)
    assert len(club.all("sittings", player=d)) == 1
    ok(club.amend(ok(club.get(f"hands/{hand['id']}")), "correct", actions=[], seats=[a, b, c]))
    assert club.all("sittings", player=d) == []


def test_a_refused_correction_leaves_the_hand_alone(club):
    hand = club.hand(club.sitting(), BETL_WON)
    position = club.position()
    problem(club.amend(hand, "correct", actions=[amounts(1, 1, 1)]), 422, "amounts_not_zero")
    problem(club.amend(hand, "undo", count=2), 422, "nothing_to_undo")
    problem(club.amend(hand | {"version": 1}, "void"), 409, "version_conflict")
    assert (club.position(), ok(club.get(f"hands/{hand['id']}"))) == (position, hand)


def test_void_is_final_and_frees_the_number(club):
    sitting = club.sitting()
    club.hand(sitting, BETL_WON)
    void = ok(club.amend(club.hand(sitting, BETL_WON), "void", reason="Entered twice"))
    assert (void["status"], void["settlement"], void["turn"]) == ("void", None, None)
    for verb, fields in (("void", {}), ("undo", {}), ("correct", {"actions": []})):
        problem(club.amend(void, verb, **fields), 422, "hand_void")
    problem(club.act(void, BETL_WON), 422, "hand_void")
    again = club.hand(sitting)
    assert (again["number"], again["dealer"]) == (2, 1)


def test_an_abandoned_formuska_costs_nobody_anything(club):
    case = cases("formuska")[0]
    hand = club.hand(club.sitting_for(case), *case["summary"][:3])
    assert hand["state"]["pot"] == 40
    ok(club.amend(hand, "void"))
    assert all(ledger(club, player) == [] for player in hand["seats"])


@pytest.mark.parametrize("seed", range(4))
def test_after_any_corrections_the_money_is_that_of_the_final_truth(admin, club, seed):
    dice = random.Random(seed)
    players, truths = club.players(5), []
    for case in dice.sample(ALL_CASES, 5) + cases("formuska")[seed : seed + 1]:
        seats = dice.sample(players, case["seats"])
        hand = club.hand(club.sitting_for(case, seats), *case["summary"], dealer=case["dealer"])
        for _ in range(6):
            hand = _amend_at_random(club, hand, case, players, dice)
        if dice.random() < 0.2:
            ok(club.amend(hand, "void"))
        else:
            truths.append((case, hand))

    clean = admin.found()
    for player in players:
        ok(clean.post("players", {"id": player, "name": player}))
    for case, hand in truths:
        table = {name: hand[name] for name in ("seats", "dealer", "stake")}
        clean.hand(clean.sitting_for(case, hand["seats"]), *hand["actions"], **table)
    assert club.balances() == clean.balances()
    for player in players:
        assert sum(row[0] for row in ledger(club, player)) == clean.balances()[player]


def _amend_at_random(club, hand, case, players, dice):
    if hand["actions"] and dice.random() < 0.3:
        return ok(club.amend(hand, "undo", count=dice.randint(1, min(3, len(hand["actions"])))))
    if hand["status"] == "open":
        money = [dice.randint(-99, 99) for _ in hand["seats"][1:]]
        return ok(club.act(hand, amounts(*money, -sum(money))))
    table = {"seats": dice.sample(players, case["seats"]), "stake": dice.randint(1, 500)}
    actions = case[dice.choice(["actions", "summary"])]
    return ok(club.amend(hand, "correct", actions=actions, **table))


def test_every_case_pays_the_same_at_all_three_depths(club):
    players, expected = club.players(4), Counter()
    for case in ALL_CASES:
        sitting = club.sitting_for(case, players[: case["seats"]])
        unseen = [
            {"type": "deal"} if action["type"] == "deal" else action
            for action in case["actions"]
            if action["type"] not in ("choose_trump", "discard")
        ]
        for actions in (case["actions"], unseen, case["summary"]):
            hand = club.hand(sitting, *actions, dealer=case["dealer"])
            assert hand["settlement"]["amounts"] == case["amounts"]
            expected.update(dict(zip(players, case["amounts"], strict=False)))
    assert club.balances() == dict(expected)
