"""A table on its way into a file, and how large it may be."""

from collections.abc import Container, Iterator
from datetime import date
from decimal import Decimal

from tacek_domain.refusal import Refusal

MAX_ROWS = 100_000
MAX_CELLS = 1_000_000

Cell = str | int | Decimal | date | None


class Report:
    """In the `money` columns an integer is in minor units, of which 10^`decimals` make a major."""

    def __init__(
        self, title: str, subject: str, headers: list[str], money: Container[int], decimals: int
    ) -> None:
        self.title = title
        self.subject = subject
        self.headers = headers
        self.footer: list[Cell] | None = None
        self._money = money
        self._decimals = decimals
        self._rows: list[list[Cell]] = []

    def add(self, row: list[Cell]) -> None:
        """Raises Refusal beyond the limits."""
        if len(self._rows) >= min(MAX_ROWS, MAX_CELLS // len(self.headers)):
            raise Refusal(
                "limit_reached",
                f"A file can have at most {MAX_ROWS} rows and {MAX_CELLS} cells; "
                "ask for fewer days, or export the whole club",
                f"Soubor může mít nejvýše {MAX_ROWS} řádků a {MAX_CELLS} buněk; "
                "zvolte kratší období, nebo exportujte celý klub",
            )
        self._rows.append(row)

    def lines(self) -> Iterator[list[Cell]]:
        """The headers, the rows and the footer, with money in the major unit."""
        yield list(self.headers)
        for row in [*self._rows, self.footer] if self.footer else self._rows:
            yield [
                Decimal(cell).scaleb(-self._decimals)
                if isinstance(cell, int) and column in self._money
                else cell
                for column, cell in enumerate(row)
            ]
