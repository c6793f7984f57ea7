"""Finding PostgreSQL's programs, the account that runs them, and the command that installs them."""

import os
import pwd
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from tacek_service.settings import SetupError

OLDEST_MAJOR = 15

_SYSTEM_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
)


class Binaries(NamedTuple):
    folder: Path
    major: int


def server_account() -> pwd.struct_passwd | None:
    """Who runs PostgreSQL in place of root, which it refuses. None for anyone else."""
    if os.geteuid() != 0:
        return None
    for name in ("postgres", "nobody"):
        try:
            return pwd.getpwnam(name)
        except KeyError:
            continue
    raise SetupError("PostgreSQL will not run as root: add a user named postgres.")


def as_server() -> dict[str, Any]:
    """The arguments of `subprocess` that run a program as the server would be run."""
    # PGDATA, PGPORT and their kin are meant for some other server; a locale may not be installed.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    options = {"cwd": "/", "env": environment | {"LC_ALL": "C"}, "stdin": subprocess.DEVNULL}
    if account := server_account():
        return options | {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
    return options


def chosen_folder() -> str | None:
    """The only place to look, if the operator names one."""
    return os.environ.get("TACEK_POSTGRES_BIN")


def find_binaries(major: int | None = None) -> Binaries | None:
    """That major version, or else the newest."""
    folder = chosen_folder()
    folders = [Path(folder).expanduser().absolute()] if folder else dict.fromkeys(_usual_folders())
    suitable = [
        binaries
        for binaries in map(_inspect, folders)
        if binaries and binaries.major >= OLDEST_MAJOR and major in (None, binaries.major)
    ]
    return max(suitable, key=lambda binaries: binaries.major, default=None)


def require_binaries(major: int | None = None) -> Binaries:
    """Raises SetupError, which says what to install."""
    if binaries := find_binaries(major):
        return binaries
    wanted = f"PostgreSQL {major}" if major else f"PostgreSQL {OLDEST_MAJOR} or newer"
    if folder := chosen_folder():
        user = account.pw_name if (account := server_account()) else "you"
        raise SetupError(f"TACEK_POSTGRES_BIN, {folder}, holds no {wanted} that {user} can run.")
    need = f"The data needs {wanted}" if major else f"Tácek needs {wanted}"
    command = next(install_commands(major), None)
    remedy = f"run `{command}`" if command else "install it"
    raise SetupError(f"{need}, which was not found: {remedy}, or set TACEK_DATABASE_URL.")


def require_client(name: str, major: int) -> Path:
    """A program such as pg_dump, of the server's own version. Raises SetupError."""
    chosen = chosen_folder()
    on_path = map(Path, os.get_exec_path())
    folders = [Path(chosen).expanduser()] if chosen else [*_usual_folders(), *on_path]
    for program in ((folder / name).absolute() for folder in folders):
        with suppress(OSError, subprocess.CalledProcessError):
            answer = subprocess.run([program, "--version"], capture_output=True, check=True)
            if _major_in(answer.stdout) == major:
                return program
    command = next(install_commands(major), None)
    remedy = f"run `{command}`" if command and not chosen else "install it"
    raise SetupError(
        f"The server is PostgreSQL {major}, and {name} {major} was not found: "
        f"{remedy}, or set TACEK_POSTGRES_BIN to its folder."
    )


def install_commands(major: int | None = None) -> Iterator[str]:
    """Shell commands for the package managers that are here, the least intrusive first."""
    if conda := next(filter(shutil.which, ("micromamba", "mamba", "conda")), None):
        prefix = shlex.quote(str(_conda_home() / f"postgresql-{major or 'newest'}"))
        package = shlex.quote(f"postgresql={major}" if major else f"postgresql>={OLDEST_MAJOR}")
        yield f"{conda} create -y -p {prefix} --override-channels -c conda-forge {package}"
    if shutil.which("brew"):
        yield f"brew install postgresql@{major or 17}"
    if shutil.which("apt-get"):
        apt = "apt-get" if os.geteuid() == 0 else "sudo apt-get"
        yield f"{apt} update && {apt} install -y postgresql{f'-{major}' if major else ''}"


def _conda_home() -> Path:
    # The server's account cannot enter root's home.
    return Path("/opt/tacek") if os.geteuid() == 0 else user_data_path("tacek-programs")


def _usual_folders() -> Iterator[Path]:
    if on_path := shutil.which("postgres"):
        yield Path(on_path).resolve().parent
    for pattern in _SYSTEM_FOLDERS:
        yield from Path("/").glob(pattern)
    if os.access(_conda_home(), os.R_OK):
        yield from _conda_home().glob("postgresql-*/bin")


def _inspect(folder: Path) -> Binaries | None:
    try:
        answer = subprocess.run(
            [folder / "postgres", "--version"], capture_output=True, check=True, **as_server()
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    major = _major_in(answer.stdout)
    return Binaries(folder, major) if major and (folder / "initdb").exists() else None


def _major_in(version: bytes) -> int | None:
    found = re.search(rb"\(PostgreSQL\) (\d+)", version)
    return int(found[1]) if found else None
