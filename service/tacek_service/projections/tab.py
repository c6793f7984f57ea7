"""A sitting's tab: a column for each player, a line for each hand, and running totals."""

from collections import Counter
from uuid import UUID

from msgspec import Struct

from tacek_domain.games import AnyLine
from tacek_domain.hand import HandStatus
from tacek_domain.sitting import MAX_HAND_NUMBER, Sitting
from tacek_service.projections import hands
from tacek_service.projections.window import Window
from tacek_service.store import people
from tacek_service.store.session import Reading


class TabColumn(Struct, frozen=True):
    """A player with his total for the whole sitting. `seat` is null if he is not seated now."""

    player: UUID
    name: str
    seat: int | None
    total: int


class TabLine(Struct, frozen=True):
    """A hand. `amounts` and the running `totals` go by column; `dealer` and `lines` by `seats`.

    An amount is null if the player was not seated, or if the hand is still open.
    """

    hand: UUID
    number: int
    status: HandStatus
    seats: list[UUID]
    dealer: int
    stake: int
    amounts: list[int | None]
    totals: list[int]
    lines: tuple[AnyLine, ...]


async def totals(view: Reading, sitting: UUID, up_to: int = MAX_HAND_NUMBER) -> Counter[UUID]:
    """What each person won in the hands up to that number, in the order of first sitting down."""
    resolve = (await view.roster()).resolve
    won: Counter[UUID] = Counter()
    for player, total in (await hands.totals(view, sitting, up_to)).items():
        won[resolve(player)] += total
    return won


async def columns(view: Reading, sitting: Sitting) -> list[TabColumn]:
    seats = list(map((await view.roster()).resolve, sitting.seats))
    won = await totals(view, sitting.id)
    persons = await people.of(view, dict.fromkeys([*won, *seats]))
    return [
        TabColumn(
            player, person.name, seats.index(player) if player in seats else None, won[player]
        )
        for player, person in persons.items()
    ]


async def lines(view: Reading, sitting: UUID, players: list[UUID], window: Window) -> list[TabLine]:
    resolve = (await view.roster()).resolve
    running = await totals(view, sitting, window.start)
    made = []
    for row in await hands.on_tab(view, sitting, window):
        paid = dict(zip(map(resolve, row.seats), row.amounts or (), strict=False))
        running.update(paid)
        made.append(
            TabLine(
                hand=row.id,
                number=row.number,
                status=row.status,
                seats=row.seats,
                dealer=row.dealer,
                stake=row.stake,
                amounts=[paid.get(player) for player in players],
                totals=[running[player] for player in players],
                lines=row.lines,
            )
        )
    return made
