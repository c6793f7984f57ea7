"""What is left running, as `ps` sees it, and who else there is to run things as."""

import os
import pwd
import subprocess

import pytest


def process_table():
    """Process id to its parent's, without the zombies, which hold nothing."""
    lines = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True).splitlines()
    rows = map(str.split, lines)
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def family(pid):
    """The process and all its descendants."""
    table = process_table()
    found = {pid}
    while children := {child for child, parent in table.items() if parent in found} - found:
        found |= children
    return found


def living(pids):
    return set(pids) & process_table().keys()


def postmaster_pid(data_dir):
    return int((data_dir / "postgresql/data/postmaster.pid").read_text().split()[0])


def as_ordinary_user():
    """The arguments of `subprocess` that give up root, if we have it."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


only_as_root = pytest.mark.needs_root  # Only root can act as another user.
