import random
from itertools import combinations
from uuid import UUID

import pytest

from tacek_domain.settle_up import EXACT_UP_TO, settle_up


def balances_of(*amounts):
    return {UUID(int=number): amount for number, amount in enumerate(amounts)}


def random_balances(dice, count):
    """Small amounts, so that groups that are square among themselves are common."""
    spread = dice.choice([2, 5, 20, 5000])
    amounts = [dice.randint(-spread, spread) for _ in range(count - 1)]
    return balances_of(*amounts, -sum(amounts))


def after(balances, debt):
    return balances | {
        debt.payer: balances[debt.payer] + debt.amount,
        debt.payee: balances[debt.payee] - debt.amount,
    }


def open_count(balances):
    return sum(map(bool, balances.values()))


def most_square_groups(amounts):
    if not amounts:
        return 0
    first, *rest = amounts
    return 1 + max(
        most_square_groups([amount for n, amount in enumerate(rest) if n not in others])
        for size in range(1, len(rest) + 1)
        for others in combinations(range(len(rest)), size)
        if first + sum(rest[n] for n in others) == 0
    )


def test_two_pairs_settle_in_two_payments():
    assert [debt.amount for debt in settle_up(balances_of(-3, -5, 5, 0, 3))] == [3, 5]


@pytest.mark.parametrize("seed", range(150))
def test_the_payments_are_the_fewest(seed):
    dice = random.Random(seed)
    balances = random_balances(dice, dice.randint(2, 9))
    amounts = [amount for amount in balances.values() if amount]
    assert len(settle_up(balances)) == len(amounts) - most_square_groups(amounts)


@pytest.mark.parametrize("seed", range(150))
def test_paying_in_any_order_leaves_the_rest_and_ends_square(seed):
    dice = random.Random(seed)
    balances = random_balances(dice, dice.choice([5, 8, 12, 12, 13, 30]))
    plan = settle_up(balances)
    assert len(plan) <= max(open_count(balances) - 1, 0)
    while plan:
        debt = plan.pop(dice.randrange(len(plan)))
        assert balances[debt.payer] <= -debt.amount < 0 < debt.amount <= balances[debt.payee]
        was_beyond = open_count(balances) > EXACT_UP_TO
        balances = after(balances, debt)
        fresh = settle_up(balances)
        became_exact = was_beyond and open_count(balances) <= EXACT_UP_TO
        assert fresh == plan or (became_exact and len(fresh) < len(plan))
        plan = fresh
    assert open_count(balances) == 0
