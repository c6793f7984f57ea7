"""Who pays whom, so that everyone is square.

Of all plans with the fewest payments we take the one that puts the most money on the earliest
pair of debtor and creditor, then on the next pair, and so on. Taking one payment out of two plans
cannot change which of them ranks first, so making a payment leaves the rest of the plan as it was.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from uuid import UUID

from msgspec import Struct

# Finding the fewest payments is NP-hard: beyond this many open balances they are not searched for.
EXACT_UP_TO = 12

# The places of the payer and the payee, and the amount negated, so that the best plan sorts first.
_Move = tuple[int, int, int]


class Debt(Struct, frozen=True):
    payer: UUID
    payee: UUID
    amount: int


def settle_up(balances: Mapping[UUID, int]) -> list[Debt]:
    """The balances must sum to zero, and come in an order that does not change, as a roster's."""
    players = [player for player, balance in balances.items() if balance]
    owed = [balances[player] for player in players]
    moves = _fewest(owed) if len(owed) <= EXACT_UP_TO else _in_order(owed, range(len(owed)))
    return [Debt(players[payer], players[payee], -amount) for payer, payee, amount in moves]


def _in_order(owed: Sequence[int], group: Sequence[int]) -> list[_Move]:
    """Each debtor in turn pays the first creditor who is still owed: at most n - 1 payments."""
    left = {place: owed[place] for place in group}
    creditors = [place for place in reversed(group) if left[place] > 0]
    moves = []
    for debtor in group:
        while left[debtor] < 0:
            creditor = creditors[-1]
            amount = min(-left[debtor], left[creditor])
            moves.append((debtor, creditor, -amount))
            left[debtor] += amount
            left[creditor] -= amount
            if not left[creditor]:
                creditors.pop()
    return moves


def _fewest(owed: Sequence[int]) -> list[_Move]:
    """Every group that is square within itself saves one payment, so find the most such groups."""
    sums = [0]
    for balance in owed:
        sums += [total + balance for total in sums]
    # Sets of places are bit masks. Only groups that hold no smaller one are worth trying.
    groups: dict[int, list[_Move]] = {}
    for group in range(1, len(sums)):
        if sums[group] == 0 and all(smaller & ~group for smaller in groups):
            groups[group] = _in_order(owed, [n for n in range(len(owed)) if group >> n & 1])

    @cache
    def best(rest: int) -> list[_Move]:
        first = rest & -rest
        plans = (
            sorted(moves + best(rest ^ group))
            for group, moves in groups.items()
            if group & first and not group & ~rest
        )
        return min(plans, key=lambda plan: (len(plan), plan), default=[])

    return best(len(sums) - 1)
