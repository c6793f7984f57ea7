"""Which rows of a long list are wanted."""

from datetime import date

from msgspec import Struct


class Window(Struct, frozen=True):
    """Up to `limit` rows that follow the one keyed `after`, within the given days."""

    limit: int
    after: int | None = None
    descending: bool = False
    first_day: date | None = None
    last_day: date | None = None

    @property
    def beyond(self) -> str:
        return "<" if self.descending else ">"

    @property
    def direction(self) -> str:
        return "DESC" if self.descending else "ASC"

    @property
    def start(self) -> int:
        if self.after is not None:
            return self.after
        return 2**63 - 1 if self.descending else 0

    @property
    def days(self) -> tuple[date, date]:
        return self.first_day or date.min, self.last_day or date.max
