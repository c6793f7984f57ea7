from tests.client import amounts, cases, new_id, ok, problem

CASE = cases("marias")[0]


def test_a_repeat_gets_the_first_answer_though_the_hand_has_moved_on(club):
    sitting = club.sitting_for(CASE)
    started = club.start(sitting, dealer=CASE["dealer"], key="start")
    dealt = club.act(started.json(), CASE["actions"][0], key="deal")
    ok(club.act(dealt.json(), *CASE["actions"][1:]))
    head = club.position()
    for first, repeat in (
        (started, club.start(sitting, dealer=CASE["dealer"], key="start")),
        (dealt, club.act(started.json(), CASE["actions"][0], key="deal")),
    ):
        assert (repeat.status_code, repeat.json()) == (first.status_code, first.json())
        assert repeat.headers["club-position"] == first.headers["club-position"]
    assert club.position() == head


def test_a_key_serves_one_request(club):
    ok(club.post("players", {"name": "A"}, key="k"))
    problem(club.post("players", {"name": "B"}, key="k"), 422, "idempotency_key_reused")
    hand = club.hand(club.sitting())
    problem(club.act(hand, amounts(0, 0, 0), key="k"), 422, "idempotency_key_reused")
    assert ok(club.get(f"hands/{hand['id']}"))["status"] == "open"


def test_the_order_of_fields_does_not_make_another_request(club):
    first = ok(club.post("players", {"name": "A", "kind": "fund"}, key="k"))
    assert ok(club.post("players", {"kind": "fund", "name": "A"}, key="k"), 201) == first


def test_a_refusal_does_not_use_up_its_key(club):
    hand = club.hand(club.sitting())
    problem(club.act(hand, amounts(1, 0, 0), key="k"), 422, "amounts_not_zero")
    assert ok(club.act(hand, amounts(1, -1, 0), key="k"))["status"] == "settled"


def test_keys_belong_to_one_club(admin):
    made = [ok(admin.found().post("players", {"name": "A"}, key="k")) for _ in range(2)]
    assert made[0]["id"] != made[1]["id"]


def test_a_secret_is_shown_once(club):
    body = {"role": "viewer", "name": "Wall screen"}
    first = ok(club.post("tokens", body, key="k"), 201)
    assert first["token"]
    assert ok(club.post("tokens", body, key="k"), 201) == first | {"token": None}


def test_a_repeat_is_authorised_afresh(club):
    ok(club.post("players", {"name": "A"}, key="k"))
    problem(club.as_role("viewer").post("players", {"name": "A"}, key="k"), 403, "forbidden")


def test_a_chosen_id_without_a_key_is_refused_the_second_time(admin):
    club = admin.found(id=new_id())
    problem(admin.post("/v1/clubs", {"id": club.id, "name": "A"}), 409, "already_exists")
    body = {"id": new_id(), "name": "A"}
    assert ok(club.post("players", body))["id"] == body["id"]
    problem(club.post("players", body), 409, "already_exists")
