"""A worker's memory over 50,000 hands."""

import re
from pathlib import Path

import click

from benchmarks import load
from tests.client import admin_of, connect
from tests.service import Service

STEPS, HANDS_A_STEP = 5, 10_000


def main(url):
    with Service(url, env=load.DEPLOYED) as service, connect() as http:
        admin = admin_of(http, service)
        clubs = [admin.found() for _ in range(load.CONNECTIONS)]
        for step in range(1, STEPS + 1):
            tables = load.tables_in(clubs)
            for table in tables:
                table.requests = table.whole_hands()
            run = load.drive(service.port, tables, seconds=600, count=HANDS_A_STEP)
            status = Path(f"/proc/{service.process.pid}/status").read_text()
            now, peak = (
                int(re.search(rf"{name}:\s+(\d+)", status)[1]) / 1024 for name in ("VmRSS", "VmHWM")
            )
            click.echo(
                f"{step * HANDS_A_STEP:,} hands: {now:.0f} MB, peak {peak:.0f} MB; "
                f"{run.rate:.0f} hands/s"
            )
