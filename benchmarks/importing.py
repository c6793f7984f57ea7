"""How an import's time grows with its rows, and how the same worker answers others meanwhile."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from random import Random

import click

from tests.client import admin_of, amounts, connect, ok
from tests.service import Service

SIZES = 10_000, 100_000
HANDS_A_DAY = 40
PAUSE_SECONDS = 0.1
LONGEST_SECONDS = 900


def sheet(rows):
    """Five players, of whom three sit in each hand; every tenth has a note."""
    rng = Random(rows)
    lines = ["Datum;Example A;Example B;Example C;Example D;Example E;Poznámka"]
    for row in range(rows):
        day, won = date(2015, 1, 1) + timedelta(row // HANDS_A_DAY), rng.randint(1, 40)
        cells = [f"{2 * won + 1},00", f"-{won},50", f"-{won},50", "", ""]
        rng.shuffle(cells)
        lines.append(";".join([f"{day:%d.%m.%Y}", *cells, "" if row % 10 else "betl"]))
    return "\n".join(lines).encode()


def timed(work, *arguments, **options):
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def summary(seconds):
    median, high = (
        statistics.median(seconds),
        statistics.quantiles(seconds, n=100, method="inclusive")[-1],
    )
    return f"median {median * 1000:.0f} ms, 99th {high * 1000:.0f}, worst {max(seconds) * 1000:.0f}"


def main(url):
    with Service(url) as service, connect() as http, ThreadPoolExecutor(1) as pool:
        admin = admin_of(http, service)
        neighbour = admin.found()
        sitting = neighbour.sitting()

        def meanwhile(club, busy):
            reads, writes = [], []
            while busy(len(reads)):
                reads.append(timed(club.balances))
                writes.append(timed(neighbour.hand, sitting, amounts(2, -1, -1)))
                time.sleep(PAUSE_SECONDS)
            click.echo(f"  the club's balances: {summary(reads)}")
            click.echo(f"  a hand in another club: {summary(writes)}")

        def send(club, data):
            options = {"params": {"totals": "per_hand"}, "timeout": LONGEST_SECONDS}
            ok(club.post("imports/sheet", content=data, **options), 201)

        click.echo("no import")
        meanwhile(neighbour, lambda asked: asked < 30)
        for rows in SIZES:
            club, data = admin.found(), sheet(rows)
            click.echo(f"{rows} rows, {len(data) / 1e6:.1f} MB")
            running = pool.submit(timed, send, club, data)
            meanwhile(club, lambda _, running=running: not running.done())
            click.echo(f"  imported in {running.result():.1f} s")
