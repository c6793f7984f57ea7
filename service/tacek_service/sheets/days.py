"""The day of each row: its own date, the last one above it, or `played_on`."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache

from tacek_service.sheets import dates
from tacek_service.sheets.amounts import BadCellError, is_amount
from tacek_service.sheets.cells import Cell, Row, quoted, text_of
from tacek_service.sheets.columns import Columns
from tacek_service.sheets.options import Options

_DATE_LIKE = re.compile(r"\d[-./] ?\d")
_DATE_WITHIN = re.compile(r"\d\. ?\d\d?\.|\d([-/])\d\d?\1\d")
_HALF_A_YEAR = 183


class Days:
    """`current` is the day of the rows being read, if the sheet has told it."""

    def __init__(self, rows: Sequence[Row], columns: Columns, options: Options) -> None:
        self.current: date | None = None
        self._columns, self._options = columns, options
        bare = (row for row in rows if not any(map(is_amount, row.cells)))
        cells = {row.at(columns.date) for row in rows} | {one for row in bare for one in row.cells}
        order = options.date_order or dates.evident_order(cells)
        self._day_of = cache(lambda cell: dates.day_of(cell, order, options.time_zone))

    def heading(self, row: Row) -> int | None:
        """Where a row without amounts has a date, be it one that cannot be read."""
        if _DATE_LIKE.match(text_of(row.at(self._columns.date))):
            return self._columns.date
        for at, cell in enumerate(row.cells):
            if not is_amount(cell) and (
                dates.is_day(cell)
                or (at not in self._columns.notes and _DATE_WITHIN.search(text_of(cell)))
            ):
                return at
        return None

    def read(self, cell: Cell) -> date:
        """Raises BadCellError."""
        if not dates.lacks_year(cell):
            return self._day_of(cell)
        shown = quoted(cell)
        if not self._options.day_given:
            raise BadCellError(
                f"holds {shown}, which has no year; give played_on with any day of that year",
                f"obsahuje {shown} bez roku; zadejte played_on s kterýmkoli dnem toho roku",
                ambiguous=True,
            )
        day = self._day_of(f"{cell} {self._options.played_on.year}")
        if self.current and abs((day - self.current).days) > _HALF_A_YEAR:
            raise BadCellError(
                f"holds {shown}, which may be in another year than the date above; write the years",
                f"obsahuje {shown}, což může být v jiném roce než datum nad ní; doplňte roky",
            )
        return day
