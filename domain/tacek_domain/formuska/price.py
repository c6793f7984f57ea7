"""The price of a hand: each seat gets its prize, less what it paid into the pot."""

from tacek_domain.formuska.parts import PenaltyPart
from tacek_domain.formuska.state import FormuskaState
from tacek_domain.game import Line, Payout


class PotPaymentLine(Line, frozen=True, tag="pot_payment"):
    """In one part the seat paid `units` into the pot: count * penalty."""

    part: PenaltyPart
    seat: int
    count: int
    penalty: int
    units: int


class PrizeLine(Line, frozen=True, tag="prize"):
    """The seat took `units` from the pot for its place, counted from 1."""

    place: int
    seat: int
    units: int


def price(state: FormuskaState) -> Payout:
    table = state.table
    payments = [
        PotPaymentLine(record.part, seat, count, table.rules.penalties.of(record.part), units)
        for record in state.parts
        for seat, (count, units) in enumerate(zip(record.counts, state.paid(record), strict=True))
        if count
    ]
    won = dict(zip(state.places, table.rules.prizes(table.seats), strict=True))
    prizes = [PrizeLine(place, seat, won[seat]) for place, seat in enumerate(won, start=1)]
    amounts = [(won[seat] - paid) * table.stake for seat, paid in enumerate(state.paid_in_all())]
    return Payout(tuple(amounts), (*payments, *prizes))
