from contextlib import ExitStack

import pytest

from tests.client import admin_of, ok
from tests.receiver import DELIVERING, Receiver
from tests.service import Service


@pytest.fixture(scope="package")
def delivering(databases):
    with databases.migrated() as url, Service(url, workers=2, env=DELIVERING) as service:
        yield service


@pytest.fixture
def receive():
    """Starts receivers that last as long as the test."""
    with ExitStack() as stack:
        yield lambda *answers, **options: stack.enter_context(Receiver(*answers, **options))


@pytest.fixture
def club(http, delivering, receive):
    """Its webhooks go before its receivers do, whose ports somebody else may get next."""
    club = admin_of(http, delivering).found()
    yield club
    for webhook in club.all("webhooks"):
        ok(club.send("DELETE", f"webhooks/{webhook['id']}"))
