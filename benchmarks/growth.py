"""Appending to a log of 5 million events against one of 500,000, and the disk that it takes."""

from contextlib import ExitStack, closing

import click

from benchmarks import load
from tests.client import admin_of, connect
from tests.postgres import Databases, query
from tests.service import Service

SIZES = (500_000, 5_000_000)
ROUNDS = 7

# Rows of the real size, with random ids and keys, so that the indexes are as a real log's. Only
# their place in the tables matters here: no chain links them, and nothing ever reads them.
_BALLAST = """
    WITH made AS (
        INSERT INTO events
        SELECT club, position + n, now(), md5(club::text || n / 50)::uuid,
               n %% 50 + 1, n %% 50 + 1, 1,
               club, club, 'marias.card_played', '{"seat":1,"card":"QH","marriage":false}', hash
        FROM clubs, generate_series(1, %(each)s) AS n
        RETURNING club, position, stream, version
    ), kept AS (
        INSERT INTO receipts
        SELECT club, position, stream, uuid_send(gen_random_uuid()), uuid_send(stream)
        FROM made WHERE version %% 4 > 0
    ), rated AS (
        UPDATE rating_checkpoints SET position = (SELECT max(position) FROM made)
    )
    UPDATE clubs SET position = position + %(each)s"""
_BYTES = """SELECT sum(pg_total_relation_size(oid)) FROM pg_class
            WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace"""


def _table(stack, http, url):
    service = stack.enter_context(Service(url, env=load.DEPLOYED))
    admin = admin_of(http, service)
    return service.port, load.tables_in([admin.found() for _ in range(load.CONNECTIONS)])


def main(url):
    with connect() as http, ExitStack() as stack:
        load.drive(*_table(stack, http, url), seconds=120, count=40_000)
        ((events,),), ((size,),) = query(url, "SELECT count(*) FROM events"), query(url, _BYTES)
        click.echo(
            f"disk: {size / events:.0f} bytes an event, all tables and indexes, {events:,} events"
        )

    with connect() as http, closing(Databases(url)) as databases, ExitStack() as stack:
        contestants = {}
        for size in SIZES:
            own = stack.enter_context(databases.migrated())
            contestants[size] = _table(stack, http, own)
            query(own, _BALLAST, {"each": size // load.CONNECTIONS})
            query(own, "VACUUM ANALYZE")
        query(url, "CHECKPOINT")
        runs = load.interleaved(contestants, ROUNDS, 4)
    for size, own in runs.items():
        click.echo(f"{size:,} events: {load.spread([run.rate for run in own])} actions/s")
    ratios = [large.rate / small.rate for small, large in zip(*runs.values(), strict=True)]
    click.echo(f"large to small: {load.spread(ratios, 2)}; the target is at least 0.8")
