"""Finding the row of names below whatever titles a sheet begins with."""

from collections.abc import Sequence

from msgspec import Struct

from tacek_service.sheets.amounts import is_amount, is_unit, is_vacant
from tacek_service.sheets.cells import Row, Unusable

# How many rows that are not empty are searched.
TOP = 100


class Header(Struct, frozen=True):
    """`covers` counts its names that have an amount below them in the first row of amounts."""

    index: int
    covers: int


def find_header(rows: Sequence[Row]) -> Header | None:
    """Of the rows above the first amounts, the one that names most of them; on a tie the last."""
    above: list[set[int]] = []
    for row in rows[:TOP]:
        amounts = {
            at for at, cell in enumerate(row.cells) if isinstance(cell, Unusable) or is_amount(cell)
        }
        covers, index = max(
            ((len(names & amounts), index) for index, names in enumerate(above)), default=(0, 0)
        )
        if covers >= 2:
            return Header(index, covers)
        texts = {at for at, cell in enumerate(row.cells) if cell and isinstance(cell, str)}
        # A row of units or dashes may lie between the names and the amounts.
        filler = all(is_vacant(row.at(at)) or is_unit(row.at(at)) for at in texts)
        above.append(set() if filler else texts - amounts)
    return None
