"""Free text: titles, notes and reasons. It stays out of the log, so that it can be blanked."""

from collections.abc import Callable, Iterable
from uuid import UUID

from msgspec import Struct

from tacek_service.store.session import Reading, Writing

# The version under which a subject's own name, title or note stands.
OWN = 0


class FreeText(Struct, frozen=True):
    """The name, title or note of `subject`; or, with a `version` above 0, a reason given then."""

    subject: UUID
    version: int
    text: str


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


async def add(tx: Writing, new: Iterable[FreeText]) -> None:
    """Many at once, for subjects that have none yet."""
    await tx.connection.executemany(
        "INSERT INTO texts (club, subject, version, text) VALUES ($1, $2, $3, $4)",
        [(tx.club, one.subject, one.version, one.text) for one in new],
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


async def by_version(view: Reading, subject: UUID) -> dict[int, str]:
    rows = await view.connection.fetch(
        "SELECT version, text FROM texts WHERE club = $1 AND subject = $2", view.club, subject
    )
    return {row["version"]: row["text"] for row in rows}


async def containing(view: Reading, part: str) -> list[FreeText]:
    # Compared here, since PostgreSQL's idea of case depends on how the database was made.
    return [one for one in await _all(view) if part.casefold() in one.text.casefold()]


async def blank(tx: Writing, subject: UUID) -> bool:
    """Whether there was any text."""
    return bool(
        await tx.connection.fetchval(
            "DELETE FROM texts WHERE club = $1 AND subject = $2 RETURNING true", tx.club, subject
        )
    )


async def rewrite(tx: Writing, change: Callable[[str], str]) -> None:
    for one in await _all(tx):
        if (text := change(one.text)) != one.text:
            await put(tx, one.subject, text, one.version)


async def _all(view: Reading) -> list[FreeText]:
    rows = await view.connection.fetch(
        "SELECT subject, version, text FROM texts WHERE club = $1 ORDER BY subject, version",
        view.club,
    )
    return [FreeText(*row) for row in rows]
