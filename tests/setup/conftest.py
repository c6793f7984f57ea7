import tempfile
from pathlib import Path

import pytest

from tacek_service.store.cluster import postmaster_of


@pytest.fixture
def data_dir():
    """Short enough to hold the socket. A cluster that a failing test leaves in it is stopped."""
    with tempfile.TemporaryDirectory(prefix="tacek-", dir="/tmp") as folder:
        yield Path(folder)
        for cluster in Path(folder).rglob("postgresql/data"):
            postmaster_of(cluster.parent.parent).stop()
