"""Everything through PgBouncer in transaction mode, with no setting but the URL."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.client import admin_of, ok
from tests.postgres import query
from tests.scaling.evening import play_and_check
from tests.scaling.servers import pgbouncer
from tests.service import Service
from tests.upkeep.running import tacek, with_store

pytestmark = pytest.mark.needs("pgbouncer")

SERVER_CONNECTIONS = 2


@pytest.fixture(scope="module")
def direct_url(primary):
    with primary.empty() as url:
        yield url


@pytest.fixture(scope="module")
def pooled(folder, direct_url):
    """A service that migrates an empty database and makes its admin token, all through it."""
    with (
        pgbouncer(folder / "pgbouncer", direct_url, SERVER_CONNECTIONS) as url,
        Service(url, env={"TACEK_ADMIN_TOKEN": None}) as service,
    ):
        yield service


def test_clubs_play_at_once_then_are_verified_and_moved(http, pooled, primary, folder, tmp_path):
    def evening(number):
        club = admin_of(http, pooled).found()
        play_and_check(club, number)
        export = club.get("export")
        assert export.status_code == 200
        return club, export.content

    def run(*words, url=pooled.database_url):
        done = tacek(*words, TACEK_DATABASE_URL=url)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with ThreadPoolExecutor() as pool:
        (club, export), *_ = pool.map(evening, range(2 * SERVER_CONNECTIONS))
    run("rebuild")
    assert run("verify").count("is sound") == 2 * SERVER_CONNECTIONS
    assert "error" not in pooled.output
    for _ in range(SERVER_CONNECTIONS):
        assert query(pooled.database_url, "SELECT name FROM pg_prepared_statements") == []

    (tmp_path / "club").write_bytes(export)
    with primary.empty() as url, pgbouncer(folder / "second", url, 1) as other:
        run("restore", tmp_path / "club", url=other)
        assert query(url, "SELECT position FROM clubs") == [(club.position(),)]


def test_a_backup_is_refused_and_the_service_goes_on(http, pooled, tmp_path):
    refused = tacek("backup", tmp_path / "backup", TACEK_DATABASE_URL=pooled.database_url)
    assert (refused.returncode, "server's own address" in refused.stderr) == (1, True)
    assert ok(admin_of(http, pooled).get("/v1/clubs"))


def test_statements_stay_prepared_only_without_a_pooler(pooled, direct_url):
    async def prepared(store):
        async with store.database.connection() as connection:
            return await connection.fetchval("SELECT count(*) FROM pg_prepared_statements")

    assert with_store(direct_url, prepared) == 1
    assert with_store(pooled.database_url, prepared) == 0
