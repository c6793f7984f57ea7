"""The roster."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from msgspec import Struct

from tacek_domain.club import Player, PlayerKind
from tacek_service.api.access import Role
from tacek_service.api.call import Call
from tacek_service.api.fields import Name, NewId, Request
from tacek_service.api.operations import CLUB, Routes
from tacek_service.api.paging import Page, Paging
from tacek_service.commands import players
from tacek_service.projections import sittings
from tacek_service.store import people
from tacek_service.store.people import Person
from tacek_service.store.session import Reading, not_found

PLAYER = f"{CLUB}/players/{{player}}"

routes = Routes("players", "The people of a club, and its funds.")


class NewPlayer(Request, frozen=True, kw_only=True):
    """A person, or a `fund` such as the beer kitty, which holds money but cannot play."""

    id: NewId = None
    name: Name
    kind: PlayerKind = "person"


class PlayerView(Struct, frozen=True):
    """An entry of the roster. An erased player has a placeholder name."""

    id: UUID
    name: str
    kind: PlayerKind
    retired: bool
    merged_into: UUID | None
    erased: bool


async def _show_all(view: Reading, entries: Sequence[Player]) -> list[PlayerView]:
    persons = await people.of(view, (entry.id for entry in entries))
    return [
        PlayerView(one.id, persons[one.id].name, one.kind, one.retired, one.merged_into, one.erased)
        for one in entries
    ]


async def _show(view: Reading, player: UUID) -> PlayerView:
    return (await _show_all(view, [(await view.roster()).player(player)]))[0]


async def _within_reach(view: Reading) -> list[Player]:
    roster = await view.roster()
    if view.caller.sitting is None:
        return list(roster.players.values())
    seated = await sittings.players_of(view, view.caller.sitting)
    known = {*seated, *map(roster.resolve, seated)}
    return [entry for entry in roster.players.values() if entry.id in known]


@routes("POST", f"{CLUB}/players", Role.SCORER, status=201)
async def add_player(call: Call, body: NewPlayer) -> PlayerView:
    """Add a player.

    Names are compared without regard to case, Unicode form or extra spaces; accents count.
    """
    person = Person(body.name)
    return await call.write(
        lambda tx: players.add(tx, body.id or uuid4(), person, body.kind), _show
    )


@routes("GET", f"{CLUB}/players", Role.VIEWER, confined=True)
async def list_players(call: Call, query: Paging) -> Page[PlayerView]:
    """List the roster, in the order of joining."""
    async with call.read() as view:
        entries, following = query.slice(await _within_reach(view), lambda entry: entry.number)
        return Page(await _show_all(view, entries), following)


@routes("GET", PLAYER, Role.VIEWER, confined=True)
async def get_player(call: Call, player: UUID) -> PlayerView:
    """Read a player."""
    async with call.read() as view:
        if all(entry.id != player for entry in await _within_reach(view)):
            raise not_found(f"player {player}")
        return await _show(view, player)
