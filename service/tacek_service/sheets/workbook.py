"""xlsx: the one worksheet that holds a score sheet, with the values that its cells show."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from typing import Any

import openpyxl

from tacek_domain.names import name_key
from tacek_domain.refusal import Refusal
from tacek_service.sheets.cells import TIME, Cell, Row, Unusable, gather, quoted, tidy
from tacek_service.sheets.findings import Findings, ambiguous, too_large, unreadable
from tacek_service.sheets.header import TOP, find_header
from tacek_service.sheets.options import MAX_UNPACKED

MAX_WORKSHEETS = 200

_UNCOMPUTED = Unusable(
    "holds a formula with no saved value; open the workbook in a spreadsheet and save it",
    "obsahuje vzorec bez uložené hodnoty; otevřete sešit v tabulkovém programu a uložte ho",
)
_PERCENT = Unusable("is formatted as a percentage", "má formát procent")
_LITERALS = re.compile(r'"[^"]*"|\\.')

# They tell of styles and extensions that would be lost on saving, and nothing is saved here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read_workbook(data: bytes, wanted: str | None, remarks: Findings) -> tuple[str, list[Row]]:
    """The worksheet's name and its rows."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than an entry declares.
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
                raise too_large(MAX_UNPACKED, "bytes when unpacked", "bajtů po rozbalení")
        with closing(_open(data, values=False)) as book:
            name = _choose(book, wanted, remarks)
            return name, gather(_lines(data, book[name]))
    except Refusal:
        raise
    except Exception as error:  # openpyxl fails on a damaged file in any number of ways.
        raise unreadable(
            "",
            "The file is a damaged workbook, or not xlsx; save it again as xlsx or CSV",
            "Soubor je poškozený sešit, nebo to není xlsx; uložte ho znovu jako xlsx či CSV",
        ) from error


def _open(data: bytes, *, values: bool) -> Any:
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=values, keep_links=False
    )
    for sheet in book.worksheets:
        # Some programs declare fewer rows than they write.
        sheet.reset_dimensions()
    return book


def _choose(book: Any, wanted: str | None, remarks: Findings) -> str:
    if len(book.worksheets) > MAX_WORKSHEETS:
        raise too_large(MAX_WORKSHEETS, "worksheets", "listů")
    sheets = book.worksheets
    if wanted is not None:
        chosen = [one for one in sheets if name_key(one.title) == name_key(wanted)]
    else:
        visible = [one for one in sheets if one.sheet_state == "visible"]
        chosen = visible if len(visible) == 1 else list(filter(_has_table, visible)) or visible[:1]
    if len(chosen) != 1:
        names = ", ".join(quoted(one.title) for one in chosen or sheets)
        raise ambiguous(
            "worksheet",
            f"Choose one of the worksheets {names} with worksheet=NAME",
            f"Vyberte jeden z listů {names} volbou worksheet=NÁZEV",
        )
    for other in sheets:
        if other is not chosen[0]:
            name = quoted(other.title)
            remarks.add("", f"The worksheet {name} was passed over", f"List {name} byl vynechán")
    return str(chosen[0].title)


def _has_table(sheet: Any) -> bool:
    top = (
        [Decimal(0) if cell.data_type == "f" else _value(cell) for cell in cells]
        for cells in islice(sheet.iter_rows(), TOP)
    )
    return find_header(gather(top)) is not None


def _lines(data: bytes, sheet: Any) -> Iterator[list[Cell]]:
    """openpyxl gives formulas or their values, so from the first formula on it reads both."""
    saved: Iterator[Any] | None = None
    for index, cells in enumerate(sheet.iter_rows()):
        if saved is None and any(cell.data_type == "f" for cell in cells):
            saved = islice(_open(data, values=True)[sheet.title].iter_rows(), index, None)
        yield [
            _UNCOMPUTED
            if cell.data_type == "f" and shown.value is None and shown.data_type != "str"
            else _value(shown)
            for cell, shown in zip(cells, next(saved) if saved else cells, strict=True)
        ]


def _value(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str | bool):
        return tidy(str(value))
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if not isinstance(value, int | float):
        return TIME
    if "%" in cell.number_format and "%" in _LITERALS.sub("", cell.number_format):
        return _PERCENT
    if isinstance(value, int):
        return Decimal(value)
    # Binary noise: beyond a spreadsheet's 15 digits, or left over where large sums cancelled.
    return Decimal(f"{round(value, 7):.15g}")
