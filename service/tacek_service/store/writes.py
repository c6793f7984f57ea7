"""Small writes that travel as one statement, since a round trip costs more than they do."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import msgspec

from tacek_service.store.database import Connection
from tacek_service.store.shared_connection import SharedConnection

_PARAMETER = re.compile(r"\$(\d+)")
# Characters of JSON: some fifty hands.
_LARGE = 50_000
_encode = msgspec.json.Encoder(order="deterministic").encode

_Rows = tuple[str, Sequence[object]]


class Writes:
    """Until `send` nothing may depend on them, and no two of them may change the same row."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._held: list[tuple[str, int]] = []
        self._arguments: list[object] = []
        self._pooled: list[_Rows] = []

    def add(self, statement: str, *arguments: object) -> None:
        """An INSERT, UPDATE or DELETE in which `$` begins nothing but parameters."""
        self._held.append((statement, len(self._arguments)))
        self._arguments += arguments

    def add_rows(self, statement: str, rows: Sequence[object]) -> None:
        """Its `$1` is the rows as JSON. In a convoy, other clubs' rows are among them."""
        if isinstance(self.connection, SharedConnection):
            self._pooled.append((statement, rows))
        else:
            self.add(statement, as_json(rows))

    async def add_each(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        """Several rows are worth a round trip of their own, and go at once."""
        if len(rows) == 1:
            self.add(statement, *rows[0])
        elif rows:
            await self.connection.executemany(statement, rows)

    async def give_way(self) -> None:
        """To other requests, and to the writes behind. A convoy's members must stay in step."""
        if not isinstance(self.connection, SharedConnection):
            await asyncio.sleep(0)

    async def send_if_large(self) -> None:
        """Before computing more. Behind a long job, PostgreSQL then stores these meanwhile."""
        if sum(len(one) for one in self._arguments if isinstance(one, str)) > _LARGE:
            await self.send()

    async def send(self) -> None:
        if self._held:
            await self.connection.execute(_as_one(tuple(self._held)), *self._arguments)
            self._held, self._arguments = [], []
        if self._pooled and isinstance(self.connection, SharedConnection):
            await self.connection.pool(_send_pooled, self._pooled)
            self._pooled = []


async def _send_pooled(connection: Connection, pooled: Sequence[_Rows]) -> Sequence[None]:
    gathered: defaultdict[str, list[object]] = defaultdict(list)
    for statement, rows in pooled:
        gathered[statement] += rows
    writes = Writes(connection)
    for statement, rows in gathered.items():
        writes.add_rows(statement, rows)
    await writes.send()
    return ()


def as_json(rows: object) -> str:
    """An argument for `json_populate_recordset`."""
    return _encode(rows).decode()


@cache
def _as_one(held: tuple[tuple[str, int], ...]) -> str:
    parts = (f"write_{n} AS ({_renumbered(*one)})" for n, one in enumerate(held))
    return f"WITH {', '.join(parts)} SELECT 1"


def _renumbered(statement: str, offset: int) -> str:
    return _PARAMETER.sub(lambda number: f"${int(number[1]) + offset}", statement)
