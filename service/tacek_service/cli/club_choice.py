"""The club that a command is about: the one named, or else the only one."""

from uuid import UUID

import click

from tacek_service.settings import SetupError
from tacek_service.store import log
from tacek_service.store.store import Store

club_option = click.option("--club", type=click.UUID, help="Needed if there are several.")


async def only_club(store: Store) -> UUID:
    async with store.database.connection() as connection:
        clubs = await log.clubs(connection, limit=2)
    if not clubs:
        raise SetupError("There are no clubs in this database.")
    if len(clubs) > 1:
        raise SetupError("There are several clubs: name one with --club; `tacek token` lists them.")
    return clubs[0]
