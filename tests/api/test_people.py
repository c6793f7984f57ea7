import psycopg

from tests.api.test_money import ACCOUNT, IBAN, pay
from tests.client import amounts, ok, problem


def merge(club, player, into):
    return club.post(f"players/{player}/merge", {"into": into})


def test_a_player_is_renamed_and_retired(club):
    a, b = (ok(club.post("players", {"name": name}))["id"] for name in ("pepa", "Franta"))
    assert problem(club.patch(f"players/{a}", {"name": "franta"}), 409, "name_taken")["player"] == b
    changed = ok(club.patch(f"players/{a}", {"name": "Pepa", "retired": True}))
    assert (changed["name"], changed["retired"]) == ("Pepa", True)
    assert not ok(club.patch(f"players/{a}", {"retired": False}))["retired"]


def test_a_guest_who_came_back_is_merged_and_can_be_parted_again(club):
    guest, again, b, c = club.players(4)
    sitting = club.sitting(seats=[guest, b, c])
    club.hand(sitting, amounts(2, -1, -1))
    club.hand(sitting, amounts(20, -10, -10), seats=[again, b, c])
    apart = club.balances()

    assert ok(merge(club, again, guest), 200)["merged_into"] == guest
    queued = club.hand(sitting, amounts(200, -100, -100), seats=[again, b, c])
    assert club.balances() == {guest: 222, b: -111, c: -111}
    for either in (guest, again):
        rows = club.all(f"players/{either}/ledger", limit=2)
        assert [row["balance"] for row in rows] == [2, 22, 222]
        assert len(club.all("hands", player=either)) == 3
    tab = ok(club.get(f"sittings/{sitting['id']}/tab"))
    assert [column["total"] for column in tab["columns"]] == [222, -111, -111]
    problem(club.start(sitting, seats=[guest, again, c]), 422, "seated_twice")
    problem(pay(club, guest, again, 1), 422, "pays_himself")

    ok(club.amend(queued, "void"))
    assert ok(club.post(f"players/{again}/unmerge"), 200)["merged_into"] is None
    assert club.balances() == apart


def test_impossible_merges_are_refused(club):
    hand = club.hand(club.sitting())
    a, b, _ = hand["seats"]
    twin, other = club.players(2)
    kitty = ok(club.post("players", {"name": "Kitty", "kind": "fund"}))["id"]
    ok(merge(club, a, twin))
    assert problem(merge(club, twin, b), 422, "played_together")["hand"] == hand["id"]
    problem(merge(club, twin, a), 422, "already_merged")
    problem(merge(club, a, other), 422, "already_merged")
    problem(merge(club, other, kitty), 422, "kinds_differ")
    problem(club.post(f"players/{b}/unmerge"), 422, "not_merged")


def test_an_erased_person_leaves_no_trace_in_any_table(service, club):
    xaver, twin = (
        ok(club.post("players", {"name": n}, key=n))["id"] for n in ("Xaverius", "Qvido")
    )
    ok(club.patch(f"players/{xaver}", {"name": "Žibřid Wolný", "account": ACCOUNT}))
    ok(merge(club, twin, xaver))
    b, c = club.players(2)
    sitting = club.sitting(seats=[xaver, b, c], title="U XAVERIUSE")
    hand = club.hand(sitting, amounts(2, -1, -1))
    ok(club.amend(hand, "correct", actions=[amounts(4, -2, -2)], reason="Z\u030cibřid  Wolný says"))
    payment = ok(pay(club, b, xaver, 1, note=f"Sent to {ACCOUNT} for qvido"))
    club.as_role("scorer", name="Qvido's phone")
    before = club.balances()

    erased = ok(club.post(f"players/{twin}/erase"), 200)
    assert (erased["name"], erased["erased"]) == ("Anonym 2", True)
    assert club.balances() == before
    assert ok(club.get(f"payments/{payment['id']}"))["note"] == "Sent to Anonym 1 for Anonym 1"
    problem(club.patch(f"players/{xaver}", {"name": "Back"}), 422, "player_erased")
    with psycopg.connect(service.database_url) as connection:
        tables = connection.execute(
            """SELECT table_name FROM information_schema.columns
               WHERE table_schema = 'public' AND column_name = 'club'"""
        ).fetchall()
        dump = str(
            [
                connection.execute(
                    f"SELECT t::text FROM {name} t WHERE club = %s", [club.id]
                ).fetchall()
                for (name,) in tables
            ]
        ).lower()
    assert "anonym 1's phone" in dump.replace("\\'", "'")
    for trace in ("xaverius", "qvido", "ibřid", "wolný", IBAN.lower(), "2000145399"):
        assert trace not in dump


def test_an_owner_finds_and_blanks_free_text(club):
    sitting = club.sitting(title="U Čápa")
    (found,) = club.all("texts", containing="čáp")
    assert (found["subject"], found["text"]) == (sitting["id"], "U Čápa")
    ok(club.send("DELETE", f"texts/{sitting['id']}"), 204)
    assert ok(club.get(f"sittings/{sitting['id']}"))["title"] is None


def test_a_season_is_defined_changed_and_removed(club):
    body = {"name": "Winter", "from": "2026-01-01", "to": "2026-03-31"}
    season = ok(club.post("seasons", body), 201)
    path = f"seasons/{season['id']}"
    problem(club.patch(path, {"to": "2025-12-31"}), 422, "days_reversed")
    longer = ok(club.patch(path, {"to": "2026-04-30"}))
    assert club.all("seasons") == [longer] == [season | {"to": "2026-04-30"}]
    ok(club.send("DELETE", path), 204)
    problem(club.get(path), 404, "not_found")
    assert club.all("seasons") == []


def test_a_merged_id_changes_the_person_and_brings_its_account(club):
    main, twin, other = club.players(3)
    ok(club.patch(f"players/{twin}", {"account": ACCOUNT}))
    club.hand(club.sitting("other", [twin, other]), amounts(100, -100))
    ok(merge(club, twin, main))
    assert IBAN in club.all("settle-up")[0]["spayd"]
    assert ok(club.patch(f"players/{twin}", {"name": "New", "account": None}))["id"] == main
    assert club.all("balances")[0]["name"] == "New"
    assert club.all("settle-up")[0]["spayd"] is None


def test_a_mistaken_merge_sends_no_payment_to_another_account(club):
    main, twin, other = club.players(3)
    ok(club.patch(f"players/{twin}", {"name": "Twin", "account": ACCOUNT}))
    club.hand(club.sitting("other", [twin, other]), amounts(100, -100))
    ok(merge(club, twin, main))
    mains = ok(club.patch(f"players/{main}", {"account": "178124-4159/0710"}))["account"]
    assert mains in club.all("settle-up")[0]["spayd"]
    refused = problem(club.patch(f"players/{main}", {"name": "Twin"}), 409, "name_taken")
    assert "merge the other way" in refused["detail"]
    ok(club.post(f"players/{twin}/unmerge"))
    assert IBAN in club.all("settle-up")[0]["spayd"]


def test_nobody_takes_an_erased_players_placeholder(club):
    erased = ok(club.post(f"players/{club.players(1)[0]}/erase"))
    problem(club.post("players", {"name": erased["name"]}), 409, "name_taken")
