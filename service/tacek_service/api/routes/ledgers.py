"""What everyone has won and is owed."""

from uuid import UUID

from msgspec import Struct

from tacek_service.api.access import Role
from tacek_service.api.call import Call
from tacek_service.api.operations import CLUB, Routes
from tacek_service.api.paging import DatedPaging, Page, Paging
from tacek_service.api.routes.players import PLAYER
from tacek_service.projections import ledger
from tacek_service.projections.ledger import LedgerEntry
from tacek_service.store import people

routes = Routes("ledgers", "Balances, and every movement of money behind them.")


class Balance(Struct, frozen=True):
    """`winnings` is what a player won at cards. `balance` is what he is still owed."""

    player: UUID
    name: str
    winnings: int
    balance: int


@routes("GET", f"{CLUB}/balances", Role.VIEWER)
async def list_balances(call: Call, query: Paging) -> Page[Balance]:
    """List everyone's winnings and balance.

    A club's balances always sum to zero. A merged player counts under the one he was merged into.
    """
    async with call.read() as view:
        roster = await view.roster()
        totals = await ledger.totals(view)
        ids, following = query.slice(list(totals), lambda player: roster.player(player).number)
        persons = await people.of(view, ids)
    return Page(
        [Balance(one, persons[one].name, totals[one].winnings, totals[one].balance) for one in ids],
        following,
    )


@routes("GET", f"{PLAYER}/ledger", Role.VIEWER)
async def list_ledger(call: Call, player: UUID, query: DatedPaging) -> Page[LedgerEntry]:
    """List a player's ledger.

    It is in the log's order, and a correction shows as a reversal followed by the new amount.
    A hand that cost the player nothing has no entry.
    """
    async with call.read() as view:
        entries = await ledger.page(view, player, query.window())
    return Page(*query.cut(entries, lambda entry: entry.position))
