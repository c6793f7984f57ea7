"""A page costs what it holds, whatever the planner has seen of the club. Rows are counted."""

from datetime import date, timedelta
from uuid import UUID

import pytest

from tacek_service.commands.rebuild import refill
from tacek_service.projections import hands, ledger
from tacek_service.projections.window import Window
from tacek_service.store import log
from tacek_service.store.session import Caller
from tests.client import admin_of, ok
from tests.postgres import query
from tests.service import Service
from tests.upkeep.running import with_store

PAGE, HANDS = 20, 1500
_ROWS_READ = "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables"
_ALL = {"players": None, "game": None, "status": None}
PAGES = {
    "ledger": lambda view, player, _: ledger.page(view, player, Window(PAGE, descending=True)),
    "events": lambda view, *_: log.page(view.connection, view.club, 100, PAGE),
    "hands": lambda view, *_: hands.page(view, Window(PAGE), sitting=None, **_ALL),
    "a sitting": lambda view, _, sitting: hands.page(view, Window(PAGE), sitting=sitting, **_ALL),
}


def imported(admin, count):
    days = (date(2020, 1, 1) + timedelta(number // PAGE) for number in range(count))
    sheet = "Date;A;B\n" + "".join(f"{day};1;-1\n" for day in days)
    club = admin.found()
    ok(club.post("imports/sheet", content=sheet, params={"totals": "per_hand"}), 201)
    return club


@pytest.fixture(scope="module")
def newcomer(http, databases):
    """A club that came after the planner's last sample."""
    with databases.migrated() as url:
        with Service(url) as service:
            imported(admin_of(http, service), HANDS // 3)
            query(url, "ANALYZE")
            club = imported(admin_of(http, service), HANDS)
            ids = club.id, club.all("players")[0]["id"], club.all("sittings")[0]["id"]
        yield url, *map(UUID, ids)


@pytest.mark.parametrize("sampled", [False, True])
def test_a_page_reads_only_its_own_rows(newcomer, sampled):
    url, club, player, sitting = newcomer
    if sampled:
        query(url, "ANALYZE")

    async def costs(store):
        found = {}
        for name, page in PAGES.items():
            async with store.read(Caller(club)) as view:
                await view.roster()
                before = await view.connection.fetchval(_ROWS_READ)
                assert len(await page(view, player, sitting)) == PAGE
                found[name] = await view.connection.fetchval(_ROWS_READ) - before
        return found

    found = with_store(url, costs)
    assert all(PAGE <= rows <= 10 * PAGE for rows in found.values()), found


def test_a_long_job_tells_the_planner_of_its_rows(newcomer):
    url, club, *_ = newcomer
    query(url, "UPDATE pg_class SET reltuples = 0 WHERE oid = 'hands'::regclass")

    async def believed(store):
        async with store.database.transaction() as connection:
            await refill(connection, club)
            return await connection.fetchval(
                "SELECT reltuples FROM pg_class WHERE oid = 'hands'::regclass"
            )

    assert with_store(url, believed) > HANDS / 2


def test_no_table_is_sampled_by_club(database_url):
    assert not query(
        database_url,
        """SELECT relname FROM pg_class JOIN pg_attribute ON attrelid = oid AND attname = 'club'
           WHERE relkind = 'r' AND attstattarget IS DISTINCT FROM 0""",
    )
