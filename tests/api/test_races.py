"""Many clients at once, spread over two workers."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.client import amounts, cases, ok, problem

WRITERS = 16
CASE = cases("marias")[0]


def at_once(send):
    barrier = Barrier(WRITERS)

    def writer(number):
        barrier.wait()
        return send(number)

    with ThreadPoolExecutor(WRITERS) as pool:
        return list(pool.map(writer, range(WRITERS)))


def test_sixteen_writers_at_one_version_give_one_winner(club):
    sitting = club.sitting()
    total = 0
    for _ in range(5):
        hand = club.hand(sitting)
        answers = at_once(lambda n, hand=hand: club.act(hand, amounts(n + 1, -n - 1, 0)))
        (winner,) = (answer.json() for answer in answers if answer.is_success)
        for answer in answers:
            if not answer.is_success:
                assert problem(answer, 409, "version_conflict")["version"] == winner["version"]
        total += winner["settlement"]["amounts"][0]
    assert club.balances()[sitting["seats"][0]] == total


def test_one_key_sixteen_times_gives_one_write_and_equal_answers(club):
    hand = club.hand(club.sitting_for(CASE), dealer=CASE["dealer"])
    for number, action in enumerate(CASE["actions"]):
        before = club.position()
        answers = at_once(lambda _, h=hand, a=action, n=number: club.act(h, a, key=f"card {n}"))
        assert len({(a.status_code, a.text, a.headers["club-position"]) for a in answers}) == 1
        moved = ok(answers[0], 200)
        assert club.position() - before == moved["version"] - hand["version"]
        hand = moved
    assert hand["settlement"]["amounts"] == CASE["amounts"]


def test_one_key_starts_one_hand(club):
    sitting = club.sitting()
    answers = at_once(lambda _: club.start(sitting, amounts(2, -1, -1), key="one"))
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert club.all("hands") == [ok(answers[0], 201)]


def test_one_key_founds_one_club_and_shows_its_token_once(admin):
    answers = at_once(lambda _: ok(admin.post("/v1/clubs", {"name": "Race"}, key="found"), 201))
    assert len({answer["id"] for answer in answers}) == 1
    assert sum(answer["token"] is not None for answer in answers) == 1


@pytest.mark.parametrize(("number", "stored"), [(None, WRITERS), (1, 1)])
def test_a_number_is_given_out_once(club, number, stored):
    sitting = club.sitting()
    at_once(lambda _: club.start(sitting, amounts(2, -1, -1), number=number))
    assert sorted(hand["number"] for hand in club.all("hands")) == list(range(1, stored + 1))


def test_totals_fed_by_many_hands_lose_nothing_and_a_reader_skips_nothing(club):
    sitting = club.sitting()

    def work(number):
        if number:
            return [ok(club.act(club.hand(sitting), amounts(2, -1, -1))) for _ in range(4)]
        seen = []
        while sum(event["type"] == "hand.settled" for event in seen) < 4 * (WRITERS - 1):
            seen += ok(club.get("events", after=seen[-1]["position"] if seen else 0))["items"]
        return seen

    seen = at_once(work)[0]
    assert [event["position"] for event in seen] == list(range(1, club.position() + 1))
    assert list(club.balances().values()) == [120, -60, -60]
