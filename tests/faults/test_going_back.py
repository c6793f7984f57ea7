"""The database goes back to an earlier moment under a running service."""

from urllib.parse import urlsplit

from tests.client import admin_of, amounts, ok
from tests.postgres import query
from tests.service import Service
from tests.waiting import wait_until


def test_a_worker_forgets_what_the_log_has_lost(http, databases, database_url):
    def rename(old, new):
        query(databases.server_url, f"ALTER DATABASE {old} RENAME TO {new}")

    def admit(allowed):
        query(databases.server_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS {allowed}")
        if not allowed:
            kick = "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = %s"
            wait_until(lambda: not query(databases.server_url, kick, [name]))

    def settle(*money):
        wait_until(lambda: club.get("balances").is_success)
        wait_until(lambda: club.act(hand, amounts(*money), key=str(money)).is_success)

    name = urlsplit(database_url).path[1:]
    with Service(database_url) as service:
        club = admin_of(http, service).found()
        hand = ok(club.start(club.sitting()))
        admit(False)
        with databases.copy_of(database_url) as earlier:
            admit(True)
            settle(500, -500, 0)
            admit(False)
            copy = urlsplit(earlier).path[1:]
            rename(name, f"{copy}_lost")
            rename(copy, name)
            rename(f"{copy}_lost", copy)
        settle(-200, 0, 200)
        assert ok(club.get(f"hands/{hand['id']}"))["settlement"]["amounts"] == [-200, 0, 200]
