"""Runs `main(url)` of each chosen module of this folder, on a fresh database of its own."""

import asyncio
import inspect
import re
import signal
from contextlib import closing
from importlib import import_module
from pathlib import Path

import click

from tests.postgres import Databases, postgres_server, query

NAMES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if re.search(r"^(async )?def main\(", path.read_text(), re.MULTILINE)
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def bench(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all of them."""
    with postgres_server() as server, closing(Databases(server)) as databases:
        if query(server, "SHOW fsync") != [("on",)]:
            raise click.ClickException("This PostgreSQL has fsync off: name another server.")
        version = query(server, "SHOW server_version")[0][0]
        for name in names or NAMES:
            click.secho(f"{name} (PostgreSQL {version}, fsync on)", bold=True)
            with databases.migrated() as url:
                outcome = import_module(f"benchmarks.{name}").main(url)
                if inspect.iscoroutine(outcome):
                    asyncio.run(outcome)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwinding stops the server.
    bench(prog_name="./run bench")
