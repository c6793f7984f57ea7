"""Noticing a pooler, such as PgBouncer, between us and PostgreSQL.

A pooler may give each transaction another server process, so the process id with which it greets
a client is made up. Taking some other proxy for a pooler costs only speed.
"""

from typing import Any

import asyncpg
import psycopg


def _probe(greeted_as: int) -> str:
    """Without parameters it goes as plain text, and leaves no prepared statement behind."""
    return f"SELECT 1 WHERE pg_backend_pid() = {greeted_as}"


async def connect(dsn: str | None = None, **options: Any) -> "asyncpg.Connection[Any]":
    """A connection that keeps prepared statements only if it has a server process to itself."""
    connection: asyncpg.Connection[Any] = await asyncpg.connect(dsn, **options)
    try:
        if await connection.execute(_probe(connection.get_server_pid())) == "SELECT 1":
            return connection
    except BaseException:
        connection.terminate()
        raise
    connection.terminate()
    pooled: asyncpg.Connection[Any] = await asyncpg.connect(dsn, **options, statement_cache_size=0)
    return pooled


def is_pooled(connection: psycopg.Connection[Any]) -> bool:
    return not connection.execute(_probe(connection.info.backend_pid).encode()).rowcount
