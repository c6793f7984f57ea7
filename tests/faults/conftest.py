"""Faults strike only servers of their own, never the one that the other tests share."""

import tempfile
from pathlib import Path

import pytest

from tacek_service.store.cluster import postmaster_of


@pytest.fixture(scope="module")
def folder():
    """Short enough to hold the socket."""
    with tempfile.TemporaryDirectory(prefix="tacek-", dir="/tmp") as name:
        yield Path(name)
        postmaster_of(Path(name)).stop()
