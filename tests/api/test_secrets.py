"""Two open hands that differ only in hidden cards look the same to a viewer."""

import json
import re

import pytest

from tacek_service.api.catalogue import OPERATIONS
from tests.client import amounts, cases, new_id, ok
from tests.listening import listening

CALL = [
    {"type": "declare", "seat": 0, "parts": ["hra"], "trump": "spades"},
    {"type": "answer", "seat": 1, "word": "dobra"},
    {"type": "answer", "seat": 2, "word": "dobra"},
    {"type": "double", "seat": 1, "parts": ["hra"]},
    {"type": "pass", "seat": 2},
    {"type": "pass", "seat": 0},
    {"type": "play", "seat": 0, "card": "AS"},
]
FORHONT, *OTHERS = map(
    str.split,
    (
        "7S 8S 9S JS QS KS TS AS 7H 8H 9H JH",
        "QH KH TH AH 7D 8D 9D JD QD KD",
        "TD AD 7C 8C 9C JC QC KC TC AC",
    ),
)


def marias(twin):
    chosen, talon = (("7S", ["7H", "8H"]), ("KS", ["9H", "JH"]))[twin]
    return [
        {"type": "deal", "cards": [FORHONT, OTHERS[twin], OTHERS[1 - twin]]},
        {"type": "choose_trump", "seat": 0, "card": chosen},
        {"type": "discard", "seat": 0, "cards": talon},
        *CALL,
    ]


def auction(twin):
    return [
        {"type": "deal", "cards": [FORHONT[:10], OTHERS[twin], OTHERS[1 - twin]]},
        {"type": "pass", "seat": 2},
        {"type": "pass", "seat": 1},
        {"type": "discard", "seat": 0, "cards": [["7H", "8H"], ["9H", "JH"]][twin]},
    ]


def formuska(twin):
    first, *rest = cases("formuska")[2]["actions"][0]["cards"][:4]
    hands = [first, *(rest[::-1] if twin else rest)]
    return [{"type": "deal", "cards": hands}, {"type": "play", "seat": 0, "card": first[0]}]


GAMES = {"marias": marias, "marias_auction": auction, "formuska": formuska}


def record(club, game, twin, ids):
    """With an undo, a correction, and a settlement that is taken back."""
    actions = GAMES[game](twin)
    count = len(actions[0]["cards"])
    for number, player in enumerate(ids["players"][:count]):
        ok(club.post("players", {"id": player, "name": f"Example {number}"}))
    sitting = club.sitting(game, ids["players"][:count], id=ids["sitting"])
    hand = club.hand(sitting, *actions, id=ids["hand"], dealer=count - 1)
    hand = ok(club.amend(hand, "undo", count=len(actions) - 1))
    hand = ok(club.amend(hand, "correct", actions=[*actions, amounts(*[0] * count)]))
    return ok(club.amend(hand, "undo"))


def all_that_a_viewer_sees(club, hand, ids):
    viewer = club.as_role("viewer")
    names = {
        "club": club.id,
        "hand": hand["id"],
        "sitting": ids["sitting"],
        "player": ids["players"][0],
    }
    seen = {}
    for operation in OPERATIONS:
        wanted = set(re.findall(r"{(\w+)}", operation.path))
        # Ratings are computed behind the log, so they state a position of their own.
        if (
            operation.method == "GET"
            and wanted <= set(names)
            and "rating" not in operation.id
            and operation.id != "stream_events"
        ):
            answer = viewer.get(operation.path.format(**names))
            seen[operation.id] = (
                answer.status_code,
                answer.headers.get("club-position"),
                answer.text,
            )
    for version in range(1, hand["version"] + 1):
        seen[f"version {version}"] = ok(viewer.get(f"hands/{hand['id']}", version=version))
    with listening(viewer) as stream:
        seen["stream"] = stream.up_to(club.position())
    text = json.dumps(seen, indent=1)
    for own in (club.id, ok(club.get("/v1/me"))["id"], ok(viewer.get("/v1/me"))["id"]):
        text = text.replace(own, "ID")
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "TIME", text)


@pytest.mark.parametrize("game", GAMES)
def test_a_viewer_cannot_tell_two_deals_apart_until_they_are_over(admin, game):
    ids = {"players": [new_id() for _ in range(4)], "sitting": new_id(), "hand": new_id()}
    clubs = [admin.found(), admin.found()]
    hands = [record(club, game, twin, ids) for twin, club in enumerate(clubs)]
    assert hands[0] != hands[1]
    first, second = (all_that_a_viewer_sees(*pair, ids) for pair in zip(clubs, hands, strict=True))
    assert first == second
    assert '"legal": null' in first

    hands = [ok(club.amend(hand, "void")) for club, hand in zip(clubs, hands, strict=True)]
    first, second = (all_that_a_viewer_sees(*pair, ids) for pair in zip(clubs, hands, strict=True))
    assert first != second


def test_a_live_viewer_gets_the_deal_without_its_cards(club):
    sitting = club.sitting()
    after = club.position()
    with (
        listening(club.as_role("viewer"), after=after) as viewer,
        listening(club, after=after) as scorer,
    ):
        club.hand(sitting, *marias(0), dealer=2)
        head = club.position()
        assert viewer.up_to(head)[1]["data"]["cards"] is None
        assert scorer.up_to(head)[1]["data"]["cards"][0] == FORHONT
