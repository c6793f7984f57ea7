"""Players' names and bank accounts. They stay out of the log, so that a person can be erased."""

from collections.abc import Iterable
from uuid import UUID

from msgspec import Struct

from tacek_domain.names import name_key, tidy_name
from tacek_service.store.session import Reading, Writing


class Person(Struct, frozen=True):
    name: str
    account: str | None = None


async def of(view: Reading, players: Iterable[UUID]) -> dict[UUID, Person]:
    """An erased player has no row, and gets a placeholder that reads in Czech and English."""
    players = list(players)
    rows = await view.connection.fetch(
        "SELECT player, name, account FROM players WHERE club = $1 AND player = ANY($2)",
        view.club,
        players,
    )
    known = {row["player"]: Person(row["name"], row["account"]) for row in rows}
    roster = await view.roster()
    return {
        player: known.get(player) or Person(f"Anonym {roster.player(player).number}")
        for player in players
    }


async def named(view: Reading, name: str) -> UUID | None:
    player: UUID | None = await view.connection.fetchval(
        "SELECT player FROM players WHERE club = $1 AND name_key = $2", view.club, name_key(name)
    )
    return player


async def put(tx: Writing, player: UUID, person: Person) -> None:
    await tx.connection.execute(
        """INSERT INTO players (club, player, name, name_key, account) VALUES ($1, $2, $3, $4, $5)
           ON CONFLICT (club, player) DO UPDATE
           SET name = excluded.name, name_key = excluded.name_key, account = excluded.account""",
        tx.club,
        player,
        tidy_name(person.name),
        name_key(person.name),
        person.account,
    )
