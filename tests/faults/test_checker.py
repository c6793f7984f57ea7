"""The checker is worth only what it catches."""

from tests.client import admin_of
from tests.faults.checker import findings
from tests.faults.scorers import Evening
from tests.postgres import query
from tests.service import Service


def test_it_catches_a_doubling_and_a_loss(http, database_url):
    def harms():
        return sorted(sentence.partition(":")[0] for sentence in findings(evening, database_url))

    with Service(database_url) as service:
        with Evening(admin_of(http, service), "checker") as evening:
            evening.goes_on()
        assert harms() == []

        # What a repeat would do if its key were ignored. The log itself stays sound.
        scorer = evening.scorers[0]
        first = scorer.club.get(f"hands/{next(iter(scorer.acknowledged))}").json()
        scorer.club.hand(scorer.sitting, first["actions"][0], dealer=first["dealer"])
        assert harms() == ["doubled"]

    query(database_url, "ALTER TABLE events DISABLE TRIGGER append_only")
    query(
        database_url,
        "DELETE FROM events WHERE (club, position) = (SELECT club, position FROM clubs "
        "WHERE club = %s)",
        [evening.clubs[1].id],
    )
    assert harms() == ["doubled", "lost", "unsound"]
