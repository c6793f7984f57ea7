"""An evening that touches most of the service, for any arrangement of servers."""

from collections import Counter

from tests.client import amounts, cases, new_id, ok
from tests.listening import listening
from tests.waiting import wait_until


def await_ratings(club):
    def current():
        page = ok(club.get("ratings", game="marias"))
        return page if page["position"] == page["head"] else None

    return wait_until(current)["items"]


def play_and_check(club, case_number=0):
    """A hand card by card with each request sent twice, a correction, and all that reads them."""
    case = cases("marias")[case_number]
    sitting = club.sitting_for(case)
    seats = sitting["seats"]
    with listening(club, after=0) as stream:
        hand = club.hand(sitting, dealer=case["dealer"])
        for action in case["actions"]:
            key, before = new_id(), hand
            hand = ok(club.act(before, action, key=key))
            assert ok(club.act(before, action, key=key)) == hand
        assert ok(club.get(f"hands/{hand['id']}"))["version"] == hand["version"]
        mistake = club.hand(sitting, amounts(5, -5, *[0] * (len(seats) - 2)))
        ok(club.amend(mistake, "void"))
        events = club.all("events")
        assert stream.up_to(events[-1]["position"]) == events

    won = dict(zip(seats, case["amounts"], strict=True))
    assert Counter(club.balances()) == Counter(won)
    assert {line["player"]: line["winnings"] for line in club.all("standings")} == won
    for player in seats:
        assert ok(club.get(f"players/{player}/statistics"))["winnings"] == won[player]
    assert ok(club.get("records"))
    assert {one["player"] for one in await_ratings(club)} == set(seats)
