"""Retries, tokens, names and sheets are known by what a release computed. Never change these."""

from tests.client import admin_of, ok
from tests.postgres import query

CLUB = "0b5e55ed-0000-4000-8000-000000000001"
TOKEN = "tacek_0b5e55ed000040008000000000000001_example-secret_of-32-characters1"
BODY = '{"name": "Bo\\u0159ek  Ukázkový", "id": "0B5E55ED-0000-4000-8000-000000000002"}'


def test_a_token_a_retry_and_a_name_of_an_earlier_release_are_known(http, service):
    admin = admin_of(http, service)
    ok(admin.post("/v1/clubs", {"id": CLUB, "name": "Example"}), 201)
    query(
        service.database_url,
        "UPDATE tokens SET hash = sha256(%s) WHERE club = %s",
        [TOKEN.encode(), CLUB],
    )
    club, players = admin.using(TOKEN), f"/v1/clubs/{CLUB.upper()}/players"
    ok(club.send("POST", players, key="Example key", content=BODY), 201)
    assert query(
        service.database_url,
        """SELECT encode(key, 'hex'), encode(request, 'hex'), name_key
           FROM receipts JOIN players USING (club) WHERE club = %s""",
        [CLUB],
    ) == [
        ("89f2e94f6667d1b5f704279facda7c24", "a7bfa3a11eb283090b3ef8338bcab992", "bořek ukázkový")
    ]


def test_a_sheet_that_an_earlier_release_imported_is_known(admin, service):
    club = admin.found(id="0b5e55ed-0000-4000-8000-000000000003")
    ok(club.post("imports/sheet", content=b"Datum;A;B\n1.3.2024;2;-2\n8.3.2024;-1;1\n"), 201)
    assert query(
        service.database_url, "SELECT fingerprint FROM imports WHERE club = %s", [club.id]
    ) == [("bd860585c19451863a41ee020b51be2924d5e6fb41ef39f920cf08f56cf8b20c",)]
