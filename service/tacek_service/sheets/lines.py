"""The rows below the header as numbers: each with its day, its note, and whether it is a total."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from typing import TypeVar

from msgspec import Struct

from tacek_service.sheets import amounts, dates
from tacek_service.sheets.amounts import BadCellError, is_unit, is_vacant
from tacek_service.sheets.cells import Cell, Row, Unusable, plain, quoted, text_of
from tacek_service.sheets.columns import Columns, is_ordinal
from tacek_service.sheets.findings import Findings, ambiguous
from tacek_service.sheets.options import MAX_NOTE, Options

T = TypeVar("T")

_LABEL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|balance|result|final(?: score)?|[σ∑=]|celkem|celkove"
    r"|dohromady|(?:mezi|celkovy )?soucet|suma|vysledek|bilance|zustatek|(?:konecny )?stav)"
    r"(?:[ :.(].*)?"
)
_PLAIN_LABEL = re.compile(r"(?:(?:grand |sub-?)?total|celkem|(?:mezi)?soucet|suma?)s?[:.]?")
_DATE_LIKE = re.compile(r"\d[-./] ?\d")


class Line(Struct, frozen=True, gc=False):
    """`values` go by column. `marked` says that it has a date or a number of its own."""

    row: Row
    day: date
    values: dict[int, int]
    note: str
    marked: bool
    labelled: bool
    # Some cell could not be read, so its sums mean nothing.
    broken: bool


class LineReader:
    def __init__(
        self, header: Row, body: Sequence[Row], columns: Columns, options: Options
    ) -> None:
        self.faults = Findings()
        self._header, self._body, self._columns, self._options = header, body, columns, options
        money = {cell for row in body for at, cell in enumerate(row.cells) if at in columns.players}
        mark = options.decimal or amounts.evident_mark(money)
        order = options.date_order or dates.evident_order({row.at(columns.date) for row in body})
        self.currencies = {
            form.currency for cell in money if (form := amounts.written(cell)) and form.currency
        }
        self._amount = cache(lambda cell: amounts.minor_units(cell, mark, options.decimals))
        self._day_of = cache(lambda cell: dates.day_of(cell, order, options.time_zone))
        self._day: date | None = options.played_on if columns.date is None else None

    def read(self, remarks: Findings) -> list[Line]:
        """Raises SheetRefusal for what is ambiguous; other faults are gathered in `faults`."""
        lines = []
        for row in self._body:
            if line := self._line(row):
                lines.append(line)
            else:
                remarks.add(
                    row.place,
                    f"Row {row.line} was passed over: it has no amounts",
                    f"Řádek {row.line} byl vynechán: nemá částky",
                )
        return lines

    def _line(self, row: Row) -> Line | None:
        columns = self._columns
        cells = {
            at: cell
            for at, cell in enumerate(row.cells)
            if cell != "" and at in columns.players and not is_vacant(cell)
        }
        if cells and all(
            cell == self._header.at(at) or is_unit(cell) for at, cell in cells.items()
        ):
            return None
        dated = row.at(columns.date)
        if not cells or (len(cells) == 1 and _is_remark(*cells.values())):
            # A date on a row of its own heads the rows below it.
            if dates.readings(dated) or _DATE_LIKE.match(text_of(dated)):
                self._take_day(row)
            return None
        numbered = is_ordinal(row.at(columns.number))
        marked = numbered or bool(dates.readings(dated))
        labelled = not numbered and self._is_labelled(row, marked=marked)
        before = len(self.faults)
        if labelled:
            # Totals are only checked, so a formula that was never computed does no harm.
            cells = {at: cell for at, cell in cells.items() if not isinstance(cell, Unusable)}
        elif dated != "":
            self._take_day(row)
        elif self._day is None and columns.date is not None:
            cell = row.address(columns.date)
            self.faults.add(
                cell,
                f"Cell {cell} has no date, and there is none above it",
                f"Buňka {cell} nemá datum a není ani nad ní",
            )
        values = {
            at: value for at in cells if (value := self._read(row, at, self._amount)) is not None
        }
        day, broken = self._day or self._options.played_on, len(self.faults) > before
        return Line(row, day, values, self._note(row), marked, labelled, broken)

    def _is_labelled(self, row: Row, *, marked: bool) -> bool:
        for at, cell in enumerate(row.cells):
            if cell and isinstance(cell, str) and at not in self._columns.players:
                # A note may well begin with such a word.
                in_note = at in self._columns.notes
                if (_PLAIN_LABEL if in_note or marked else _LABEL).fullmatch(plain(cell[:100])):
                    return True
        return False

    def _take_day(self, row: Row) -> None:
        assert self._columns.date is not None
        day = self._read(row, self._columns.date, self._day_of)
        self._day = day or self._day or self._options.played_on

    def _note(self, row: Row) -> str:
        note = "; ".join(filter(None, (text_of(row.at(at)) for at in self._columns.notes)))
        if len(note) > MAX_NOTE:
            cell = row.address(self._columns.notes[0])
            self.faults.add(
                cell,
                f"The note in {cell} ({quoted(note)}) is longer than {MAX_NOTE} characters",
                f"Poznámka v {cell} ({quoted(note)}) je delší než {MAX_NOTE} znaků",
            )
        return note

    def _read(self, row: Row, at: int, convert: Callable[[Cell], T]) -> T | None:
        try:
            return convert(row.at(at))
        except BadCellError as error:
            cell = row.address(at)
            english, czech = f"Cell {cell} {error.english}", f"Buňka {cell} {error.czech}"
            if error.ambiguous:
                raise ambiguous(cell, english, czech) from None
            self.faults.add(
                cell,
                f"{english} (skip={row.line} leaves the row out)",
                f"{czech} (skip={row.line} řádek vynechá)",
            )
            return None


def _is_remark(cell: Cell) -> bool:
    """Words with no figure, such as "a break", that stand alone in a player's column."""
    return isinstance(cell, str) and not re.search(r"\d|^#", cell)
