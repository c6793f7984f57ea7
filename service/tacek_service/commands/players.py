"""Changes to the roster."""

from uuid import UUID

from tacek_domain import club
from tacek_domain.club import PlayerKind
from tacek_domain.names import name_key, tidy_name
from tacek_domain.refusal import Refusal
from tacek_service.store import people
from tacek_service.store.people import Person
from tacek_service.store.session import Writing


async def add(tx: Writing, player: UUID, person: Person, kind: PlayerKind = "person") -> UUID:
    decision = club.add_player(await tx.roster(), player, kind)
    await tx.claim(player)
    await _check_name(tx, player, person.name)
    await tx.append(decision)
    await people.put(tx, player, person)
    return player


async def _check_name(tx: Writing, player: UUID, name: str) -> None:
    if not name_key(name):
        raise Refusal("name_blank", "The name has no visible letter", "Jméno nemá viditelný znak")
    holder = await people.named(tx, name)
    if holder is not None and holder != player:
        raise Refusal(
            "name_taken",
            f"The club already has a player called {tidy_name(name)}",
            f"V klubu už je hráč jménem {tidy_name(name)}",
            player=(await tx.roster()).resolve(holder),
        )
