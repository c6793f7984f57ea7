from datetime import date

import pytest

from tacek_service.commands.demo import season
from tests.upkeep.running import with_store


@pytest.fixture(scope="package")
def example(databases):
    """The URL of a database with no service, and its club of six example evenings."""
    with databases.migrated() as url, pytest.MonkeyPatch.context() as patch:
        patch.setattr(season, "WEEKS", 6)
        club, _ = with_store(url, lambda store: season.fill(store, 1, date(2026, 1, 1)))
        patch.undo()
        yield url, club
