"""A server of these tests' own, which a replica and PgBouncer can reach without a password."""

import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tacek_service.store.postmaster import Postmaster
from tests.postgres import Databases


@pytest.fixture(scope="package")
def folder():
    with tempfile.TemporaryDirectory(prefix="tacek-scaling-") as name:
        # Under root the servers run as another user, who must get through to their sockets.
        Path(name).chmod(0o711)
        yield Path(name)


@pytest.fixture(scope="package")
def primary(folder):
    server = Postmaster(folder / "primary")
    try:
        server.start()
        with closing(Databases(server.url("postgres"))) as databases:
            yield databases
    finally:
        server.stop()
