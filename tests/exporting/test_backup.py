"""A whole installation moves from one private cluster to another."""

import io
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tacek_service.settings import SetupError
from tacek_service.store import dumps
from tests.client import BETL_WON, Client, admin_of, ok
from tests.listening import listening
from tests.service import Service
from tests.upkeep.running import tacek

OWN_ADMIN_TOKEN = {"TACEK_ADMIN_TOKEN": None}


def test_a_backup_made_during_play_goes_on_in_a_new_cluster(http, data_dir):
    old, new, file, cut = (data_dir / name for name in ("old", "new", "backup", "cut"))
    with Service(data_dir=old, env=OWN_ADMIN_TOKEN) as first, ThreadPoolExecutor() as pool:
        club = admin_of(http, first).found()
        sitting = club.sitting()
        hand = club.hand(sitting, BETL_WON, key="queued")
        saving = pool.submit(tacek, "backup", file, TACEK_DATA_DIR=old)
        for _ in range(300):
            if not saving.done():
                club.hand(sitting, BETL_WON)
        assert saving.result().returncode == 0, saving.result().stderr
        events = club.all("events")
        refused = tacek("restore", "--backup", file, TACEK_DATA_DIR=old)
        assert (refused.returncode, "never been started" in refused.stderr) == (1, True)
    assert file.stat().st_mode & 0o777 == 0o600

    cut.write_bytes(file.read_bytes()[:-200])
    assert "pg_restore failed" in tacek("restore", "--backup", cut, TACEK_DATA_DIR=new).stderr
    done = tacek("restore", "--backup", file, TACEK_DATA_DIR=new)
    assert done.returncode == 0, done.stderr

    with Service(data_dir=new, env=OWN_ADMIN_TOKEN) as second:
        moved = Client(http, second.url, club.token, club.id)
        head = moved.position()
        assert moved.all("events") == events[:head]
        assert moved.hand(sitting, BETL_WON, key="queued")["id"] == hand["id"]
        with listening(moved, after=head - 1) as stream:
            moved.hand(sitting, BETL_WON)
            last = moved.position()
            heard = [event["position"] for event in stream.up_to(last)]
        assert (heard, last > head) == (list(range(head, last + 1)), True)
        assert ok(moved.using(first.admin_token).post("/v1/clubs", {"name": "Example"}))["token"]
        assert tacek("verify", TACEK_DATA_DIR=new).returncode == 0


def test_nothing_to_back_up_leaves_no_file(data_dir, empty_database_url):
    for where in ({"TACEK_DATA_DIR": data_dir}, {"TACEK_DATABASE_URL": empty_database_url}):
        done = tacek("backup", data_dir / "backup", **where)
        assert (done.returncode, "no installation" in done.stderr) == (1, True)
    assert list(data_dir.iterdir()) == []


def test_the_password_is_on_no_command_line(database_url, monkeypatch):
    started, start = [], subprocess.Popen

    def watched(command, **options):
        started.append((command, options.get("env")))
        return start(command, **options)

    # A server that trusts its user takes any password.
    password = conninfo_to_dict(database_url).get("password", "s3cret word")
    url = make_conninfo(database_url, password=password)
    monkeypatch.setattr(subprocess, "Popen", watched)
    dumps.save(url, file := io.BytesIO(), id)
    command, variables = started[-1]
    assert "password=" not in " ".join(command)
    assert (variables["PGPASSWORD"], file.getvalue()[:5]) == (password, b"PGDMP")


def test_a_missing_pg_dump_is_named(database_url, monkeypatch, tmp_path):
    monkeypatch.setenv("TACEK_POSTGRES_BIN", str(tmp_path))
    with pytest.raises(SetupError, match=r"pg_dump \d+ was not found"):
        dumps.save(database_url, io.BytesIO(), id)
