"""`tacek backup` and `tacek restore`."""

import os
from typing import IO

import click

from tacek_service.cli.database import database_as_it_is
from tacek_service.cli.files import TARGET, whole_file
from tacek_service.cli.jobs import progress_bar, run_job
from tacek_service.commands.archive import restore as restoring
from tacek_service.commands.archive.reader import BadExportError, Reader
from tacek_service.settings import Settings, SetupError
from tacek_service.store import dumps
from tacek_service.store.cluster import postmaster_of
from tacek_service.store.migrate import migrate


@click.command()
@click.argument("file", type=TARGET)
def backup(file: str) -> None:
    """Save the whole installation, credentials included. The service may run meanwhile.

    `tacek restore --backup FILE` brings it back. FILE may be - for standard output.
    """
    settings = Settings.from_environment()
    if not settings.database_url and not _has_cluster(settings):
        raise SetupError(f"There is no installation of Tácek in {settings.data_path} to back up.")
    # Not migrated first, since a backup is what one makes before an upgrade.
    with (
        database_as_it_is(settings) as url,
        whole_file(file, binary=True) as output,
        progress_bar("Saving bytes", None) as progress,
    ):
        dumps.save(url, output, progress)
    if file != "-":
        click.echo(f"The installation is saved in {file}", err=True)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--backup", "whole", is_flag=True, help="FILE is from `tacek backup`.")
def restore(file: IO[bytes], whole: bool) -> None:
    """Load a club from `tacek export`, all or nothing, and print a new owner's token.

    With --backup, load a whole installation into one that has never been started.
    FILE may be - for standard input.
    """
    if whole:
        _restore_installation(file)
    else:
        _restore_club(file)


def _restore_club(file: IO[bytes]) -> None:
    try:
        reader = Reader(file)
        token = run_job(lambda store: restoring.restore(store, reader, progress_bar))
    except BadExportError as error:
        raise SetupError(f"{error} Nothing was restored.") from None
    header = reader.header
    click.echo(
        f"Club {header.club} is restored at position {header.position}, hash {header.hash}\n"
        "Its old tokens are revoked. The new owner's token, shown only this once:",
        err=True,
    )
    click.echo(token)


def _restore_installation(file: IO[bytes]) -> None:
    with database_as_it_is(Settings.from_environment()) as url:
        with progress_bar("Loading bytes", os.fstat(file.fileno()).st_size or None) as progress:
            dumps.load(url, file, progress)
        migrate(url)
    click.echo("The installation is restored, with its tokens. Next: tacek serve", err=True)


def _has_cluster(settings: Settings) -> bool:
    try:
        return postmaster_of(settings.data_path).data_major() is not None
    except OSError as error:
        raise SetupError(f"Cannot read {settings.data_path}: {error.strerror}.") from None
