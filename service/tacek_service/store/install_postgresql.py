"""For `./run`: install PostgreSQL if it is missing. An installed `tacek` only says how."""

import subprocess
import sys
from contextlib import suppress

import click

from tacek_service.settings import Settings, SetupError
from tacek_service.store.binaries import chosen_folder, find_binaries, install_commands
from tacek_service.store.cluster import postmaster_of


def install_if_missing(settings: Settings) -> None:
    if chosen_folder():
        return
    major = postmaster_of(settings.data_path).data_major()
    for command in install_commands(major):
        if find_binaries(major):
            return
        click.echo(f"Installing PostgreSQL: {command}", err=True)
        subprocess.run(command, shell=True, stdout=sys.stderr, check=False)


if __name__ == "__main__":
    # Whatever is wrong, the command that follows will say it.
    with suppress(SetupError, OSError):
        install_if_missing(Settings.from_environment())
