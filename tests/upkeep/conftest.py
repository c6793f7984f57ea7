from datetime import date

import pytest

from tacek_service.commands import ratings
from tacek_service.commands.demo import season
from tests.upkeep.running import tacek, with_store


@pytest.fixture(scope="package")
def example(databases, tmp_path_factory):
    """The URL of a database with no service, and its club of six example evenings and a sheet."""
    with databases.migrated() as url, pytest.MonkeyPatch.context() as patch:
        patch.setattr(season, "WEEKS", 6)
        club, _ = with_store(url, lambda store: season.fill(store, 1, date(2026, 1, 1)))
        patch.undo()
        sheet = tmp_path_factory.mktemp("sheet") / "old.csv"
        sheet.write_text("Date,Example A,Example B\n2020-01-01,1,-1\n")
        tacek("import", sheet, "--club", club, TACEK_DATABASE_URL=url).check_returncode()
        with_store(url, lambda store: ratings.catch_up(store, club))
        yield url, club
