import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import psycopg
import pytest

from tacek_migrations import Migration, migrations
from tacek_service.settings import SetupError
from tacek_service.store.migrate import check_server, migrate
from tests.postgres import query
from tests.waiting import wait_until

FIRST = Migration(1, "0001_a.sql", "CREATE TABLE a (x text); INSERT INTO a VALUES ('100% Tácek')")
SECOND = Migration(2, "0002_b.sql", "CREATE TABLE b ()")


def tables(url):
    rows = query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return {name for (name,) in rows}


def test_the_files_are_numbered_from_one_without_gaps_or_repeats():
    numbers = [migration.number for migration in migrations()]
    assert numbers
    assert numbers == list(range(1, len(numbers) + 1))


def test_only_what_is_missing_is_applied(empty_database_url):
    assert migrate(empty_database_url, [FIRST]) == [FIRST]
    assert migrate(empty_database_url, [FIRST, SECOND]) == [SECOND]
    assert migrate(empty_database_url, [FIRST, SECOND]) == []
    assert query(empty_database_url, "SELECT x FROM a") == [("100% Tácek",)]


@pytest.mark.parametrize("isolation", ["read committed", "serializable"])
def test_of_many_that_start_at_once_one_migrates(empty_database_url, isolation):
    [(name,)] = query(empty_database_url, "SELECT current_database()")
    setting = f"default_transaction_isolation = '{isolation}'"
    query(empty_database_url, f"ALTER DATABASE {name} SET {setting}")
    together = Barrier(8)

    def start(_):
        together.wait()
        return migrate(empty_database_url)

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(start, range(8))) == [[]] * 7 + [migrations()]


def test_a_failing_migration_leaves_nothing(empty_database_url):
    with pytest.raises(SetupError, match="Cannot migrate the database: division by zero"):
        migrate(empty_database_url, [FIRST, Migration(2, "0002_bad.sql", "SELECT 1 / 0")])
    assert tables(empty_database_url) == set()


def test_a_killed_migration_leaves_nothing_and_blocks_nobody(empty_database_url):
    url = empty_database_url
    stuck = Migration(2, "0002_stuck.sql", "SELECT pg_advisory_xact_lock(1)")
    victim = multiprocessing.get_context("spawn").Process(
        target=migrate, args=(url, [FIRST, stuck])
    )
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = %s"
    with psycopg.connect(url) as gate:
        gate.execute(stuck.sql)
        victim.start()
        wait_until(lambda: query(url, waiting, [gate.info.dbname]))
        victim.kill()
        victim.join()
    assert tables(url) == set()
    assert migrate(url, [FIRST, SECOND]) == [FIRST, SECOND]


def test_a_database_newer_than_the_code_is_refused(empty_database_url):
    migrate(empty_database_url, [FIRST, SECOND])
    with pytest.raises(SetupError, match=r"newer than this Tácek \(it has migration 2\)"):
        migrate(empty_database_url, [FIRST])


def test_a_database_that_cannot_hold_czech_is_refused(databases):
    with databases.empty("ENCODING 'LATIN1' LOCALE 'C'") as url:
        with pytest.raises(SetupError, match="is in LATIN1"):
            migrate(url)
        assert tables(url) == set()


def test_the_oldest_server_is_15():
    check_server(15, "UTF8")
    with pytest.raises(SetupError, match="PostgreSQL 14; Tácek needs 15 or newer"):
        check_server(14, "UTF8")
