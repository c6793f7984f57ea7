"""Time and peak memory of `tacek export` and `tacek restore`, for a small club and a large one."""

import asyncio
import os
import tempfile
from contextlib import closing
from pathlib import Path

import click

from benchmarks.rebuild import fill, measure
from tests.postgres import Databases, query

SIZES = tuple(map(int, os.environ.get("BENCH_HANDS", "2400,24000").split(",")))
MOST_GROWTH = 1.5

_STATE = """SELECT position, hash, (SELECT sum(abs(balance)) FROM ledger WHERE club = %(club)s)
            FROM clubs WHERE club = %(club)s"""


def main(url: str) -> None:
    peaks = [_pass_through(url, size) for size in SIZES]
    if any(large > MOST_GROWTH * small for small, large in zip(peaks[0], peaks[-1], strict=True)):
        raise click.ClickException("Memory grows with the size of the club.")


def _pass_through(url: str, size: int) -> tuple[float, float]:
    club, events, _ = asyncio.run(fill(url, size, one_seen_in=1))
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Databases(url)) as databases,
        databases.migrated() as other,
    ):
        file = Path(folder, "club.ndjson")
        exported = measure(url, "export", "--club", club, file)
        restored = measure(other, "restore", file)
        if query(other, _STATE, {"club": club}) != query(url, _STATE, {"club": club}):
            raise click.ClickException("The restored club differs.")
        click.echo(f"{size:,} hands, {events:,} events, {file.stat().st_size / 2**20:.0f} MB")
    for command, (seconds, megabytes) in (("export", exported), ("restore", restored)):
        click.echo(f"  {command}: {seconds:.1f} s, {megabytes:.0f} MB")
    return exported[1], restored[1]
