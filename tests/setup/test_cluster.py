import asyncio
import os
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import asyncpg
import pytest
from psycopg.conninfo import conninfo_to_dict

from tacek_service.settings import SetupError
from tacek_service.store.cluster import private_cluster
from tests.postgres import query
from tests.setup.processes import family, living, only_as_root, postmaster_pid
from tests.waiting import wait_until


async def one_by_asyncpg(url):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval("SELECT 1")
    finally:
        await connection.close()


@pytest.mark.parametrize("name", ["plain", "U Tygra, stůl 'č. 1' & 100%/" + "x" * 120])
def test_it_is_durable_private_and_open_to_both_drivers(data_dir, name):
    with private_cluster(data_dir / name) as url:
        settings = dict(query(url, "SELECT name, setting FROM pg_settings"))
        assert settings["server_encoding"] == "UTF8"
        assert settings["fsync"] == settings["synchronous_commit"] == "on"
        assert settings["listen_addresses"] == ""
        assert stat.S_IMODE(Path(conninfo_to_dict(url)["host"]).stat().st_mode) == 0o700
        assert asyncio.run(one_by_asyncpg(url)) == 1


def test_the_last_to_leave_stops_it(data_dir):
    with ExitStack() as second:
        with private_cluster(data_dir) as url:
            server = postmaster_pid(data_dir)
            assert second.enter_context(private_cluster(data_dir)) == url
        assert query(url, "SELECT 1") == [(1,)]
        assert postmaster_pid(data_dir) == server
        processes = family(server)
    assert not living(processes)


def test_many_may_come_at_once_to_a_new_folder(data_dir):
    def visit(_):
        with private_cluster(data_dir) as url:
            return query(url, "SELECT system_identifier FROM pg_control_system()")[0]

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(visit, range(4)))) == 1


def test_what_was_committed_survives_a_kill(data_dir):
    with private_cluster(data_dir) as url:
        query(url, "CREATE TABLE kept AS SELECT 'flek' AS call")
        processes = family(postmaster_pid(data_dir))
        # Not yet reaped, its process id still looks alive to PostgreSQL.
        os.kill(postmaster_pid(data_dir), signal.SIGKILL)
        wait_until(lambda: not living(processes))
        with private_cluster(data_dir) as again:
            assert query(again, "SELECT call FROM kept") == [("flek",)]


def test_a_first_start_that_was_cut_short_is_begun_again(data_dir):
    (data_dir / "postgresql/draft").mkdir(parents=True)
    (data_dir / "postgresql/draft/PG_VERSION").write_text("15\n")
    with private_cluster(data_dir) as url:
        assert query(url, "SELECT 1") == [(1,)]


def test_data_of_another_major_version_says_what_to_install(data_dir):
    (data_dir / "postgresql/data").mkdir(parents=True)
    (data_dir / "postgresql/data/PG_VERSION").write_text("99\n")
    with pytest.raises(SetupError, match="PostgreSQL 99"), private_cluster(data_dir):
        pass


def test_a_server_that_will_not_start_says_why(data_dir):
    with private_cluster(data_dir):
        (data_dir / "postgresql/data/postgresql.auto.conf").write_text("flek = on\n")
    with (
        pytest.raises(SetupError, match=r"could not start \(configuration file .*server\.log"),
        private_cluster(data_dir),
    ):
        pass


@only_as_root
def test_the_cluster_of_another_user_is_left_alone(data_dir):
    (data_dir / "postgresql").mkdir()
    os.chown(data_dir / "postgresql", 12345, 12345)
    with pytest.raises(SetupError, match="belongs to another user"), private_cluster(data_dir):
        pass
    assert (data_dir / "postgresql").stat().st_uid == 12345
