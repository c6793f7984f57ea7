"""A real PgBouncer and a real streaming replica, both on Unix sockets."""

import os
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from psycopg import pq
from psycopg.conninfo import conninfo_to_dict

from tacek_service.store.binaries import as_server, require_client, server_account
from tacek_service.store.postmaster import Postmaster
from tests.postgres import query
from tests.programs import find_program
from tests.waiting import wait_until


def _make_for_server(folder):
    folder.mkdir(mode=0o700)
    if account := server_account():
        os.chown(folder, account.pw_uid, account.pw_gid)


@contextmanager
def pgbouncer(folder, database_url, server_connections):
    """Yield the database's URL through PgBouncer in transaction mode."""
    _make_for_server(folder)
    target = " ".join(f"{key}={value}" for key, value in conninfo_to_dict(database_url).items())
    settings = folder / "pgbouncer.ini"
    # Round robin sends a client's next transaction to another server connection.
    settings.write_text(
        f"[databases]\npooled = {target}\n"
        f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 6432\nauth_type = any\n"
        f"pool_mode = transaction\ndefault_pool_size = {server_connections}\n"
        "server_round_robin = 1\nlog_connections = 0\nlog_disconnections = 0\n"
    )
    settings.chmod(0o644)
    url = f"postgresql://tacek@/pooled?host={folder}&port=6432"

    def answers():
        assert process.poll() is None, "PgBouncer ended."
        return pq.PGconn.ping(url.encode()) == pq.Ping.OK

    with subprocess.Popen([find_program("pgbouncer"), settings], **as_server()) as process:
        try:
            wait_until(answers)
            yield url
        finally:
            process.kill()


class Standby:
    """A copy of the server that holds `primary_url`; `url` is the same database there."""

    def __init__(self, folder, primary_url):
        self.primary_url = primary_url
        self._data = folder / "data"
        self._server = Postmaster(folder)
        self.start, self.stop = self._server.start, self._server.stop
        self.url = self._server.url(urlsplit(primary_url).path[1:])
        [(version,)] = query(primary_url, "SHOW server_version_num")
        _make_for_server(folder)
        program = require_client("pg_basebackup", int(version) // 10_000)
        options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
        subprocess.run(
            [program, "-d", primary_url, "-D", self._data, *options], check=True, **as_server()
        )

    def crash(self):
        pid = int((self._data / "postmaster.pid").read_text().split()[0])
        os.kill(pid, signal.SIGQUIT)
        self.stop()

    def catch_up(self):
        # A commit flushes whatever was written before it.
        query(self.primary_url, "SELECT pg_logical_emit_message(true, 'test', '')")
        [(end,)] = query(self.primary_url, "SELECT pg_current_wal_flush_lsn()")
        wait_until(lambda: query(self.url, "SELECT pg_last_wal_replay_lsn() >= %s", [end])[0][0])

    @contextmanager
    def paused(self):
        self.catch_up()
        query(self.url, "SELECT pg_wal_replay_pause()")
        wait_until(
            lambda: query(self.url, "SELECT pg_get_wal_replay_pause_state()") == [("paused",)]
        )
        try:
            yield
        finally:
            query(self.url, "SELECT pg_wal_replay_resume()")
