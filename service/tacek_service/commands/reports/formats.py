"""Writing a report as CSV or xlsx. Numbers stay exact, and text never becomes a formula."""

import io
import re
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from tacek_service.commands.reports.report import Cell, Report

Format = Literal["csv", "czech_csv", "xlsx"]

# A spreadsheet keeps no more digits of a number.
_EXACT_DIGITS = 15
_FORMULA = re.compile(r"\s*[=+\-@]|['\t\r]")
# Both delimiters, since whoever opens the file may guess the other.
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')
# What XML cannot hold, and what a spreadsheet would take for the escape of such a character.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def written(report: Report, form: Format) -> bytes:
    """Slow for a large report, so not for the event loop."""
    if form == "xlsx":
        return _workbook(report)
    czech = form == "czech_csv"
    join = (";" if czech else ",").join
    text = "".join(join(_field(cell, czech) for cell in line) + "\r\n" for line in report.lines())
    return text.encode("utf-8-sig" if czech else "utf-8")


def _field(cell: Cell, czech: bool) -> str:
    match cell:
        case None:
            return ""
        case str():
            text = f"'{cell}" if _FORMULA.match(cell) else cell
            return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
        case Decimal():
            return f"{cell:f}".replace(".", "," if czech else ".")
        case date() if czech:
            return f"{cell:%d.%m.%Y}"
    return str(cell)


def _workbook(report: Report) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet(report.title)
    sheet.freeze_panes = "A2"
    for column, header in enumerate(report.headers, 1):
        sheet.column_dimensions[get_column_letter(column)].width = min(max(len(header) + 2, 16), 40)
    for line in report.lines():
        sheet.append([_cell(sheet, cell) for cell in line])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _cell(sheet: Any, value: Cell) -> object:
    """The types are set by hand: openpyxl takes `=1+1` for a formula, and a Decimal for a float."""
    if isinstance(value, Decimal):
        digits = f"{value:f}"
        cell = WriteOnlyCell(sheet, digits)
        if len(value.normalize().as_tuple().digits) <= _EXACT_DIGITS:
            cell.data_type = "n"
            cell.number_format = "#,##" + f"{0:.{len(digits.partition('.')[2])}f}"
        return cell
    if isinstance(value, str):
        cell = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(lambda bad: f"_x{ord(bad[0]):04X}_", value))
        cell.data_type = "s"
        cell.number_format = "@"
        return cell
    return value
