"""The files that commands write. One appears under its name only once it is whole."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from tacek_service.settings import SetupError

TARGET = click.Path(dir_okay=False, allow_dash=True, readable=False)


@contextmanager
def whole_file(name: str, *, binary: bool) -> Iterator[IO[bytes]]:
    """Only its owner can read it. `-` is standard output. Raises SetupError."""
    path = Path(name)
    try:
        if name == "-":
            if binary and sys.stdout.isatty():
                raise SetupError("This is not for a terminal: name a file.")
            output = sys.stdout.buffer
            yield output
            output.flush()
        elif path.exists() and not path.is_file():  # A pipe or a device is not to be replaced.
            with path.open("wb") as output:
                yield output
        else:
            with _draft_of(path.resolve()) as draft:
                yield draft
    except BrokenPipeError:
        raise  # The reader has left, which click takes quietly.
    except OSError as error:
        raise SetupError(f"Cannot write {name}: {error.strerror}.") from None


@contextmanager
def _draft_of(path: Path) -> Iterator[IO[bytes]]:
    handle, draft = tempfile.mkstemp(prefix=".tacek-", suffix=".partial", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
