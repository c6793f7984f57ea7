"""Free text: titles, notes and reasons. It stays out of the log, so that it can be blanked."""

from collections.abc import Iterable
from uuid import UUID

from tacek_service.store.session import Reading, Writing

# The version under which a subject's own name, title or note stands.
OWN = 0


async def put(tx: Writing, subject: UUID, text: str | None, version: int = OWN) -> None:
    """Empty text removes what was there."""
    if text:
        await tx.connection.execute(
            """INSERT INTO texts (club, subject, version, text) VALUES ($1, $2, $3, $4)
               ON CONFLICT (club, subject, version) DO UPDATE SET text = excluded.text""",
            tx.club,
            subject,
            version,
            text,
        )
    else:
        await tx.connection.execute(
            "DELETE FROM texts WHERE club = $1 AND subject = $2 AND version = $3",
            tx.club,
            subject,
            version,
        )


async def of(view: Reading, subjects: Iterable[UUID]) -> dict[UUID, str]:
    """The subjects' own texts."""
    rows = await view.connection.fetch(
        "SELECT subject, text FROM texts WHERE club = $1 AND subject = ANY($2) AND version = 0",
        view.club,
        list(subjects),
    )
    return {row["subject"]: row["text"] for row in rows}


async def get(view: Reading, subject: UUID) -> str | None:
    return (await of(view, [subject])).get(subject)


async def reasons(view: Reading, subject: UUID) -> dict[int, str]:
    rows = await view.connection.fetch(
        "SELECT version, text FROM texts WHERE club = $1 AND subject = $2", view.club, subject
    )
    return {row["version"]: row["text"] for row in rows}
