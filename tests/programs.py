"""Tests that need a program which a developer may not have: a browser, Node, PgBouncer.

Mark them `@pytest.mark.needs("node")`; several names are alternatives. Where the program is
missing they are left out and named at the end of the run, but with CI=true they fail. So it is
with `@pytest.mark.needs_root` for another user.
"""

import os
import shutil

import pytest

_MISSING = "missing program: "


def find_program(*names):
    """The path of the first that is installed, or None."""
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    return next(filter(None, (shutil.which(name, path=folders) for name in names)), None)


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*names): the test needs one of these programs")
    config.addinivalue_line("markers", "needs_root: the test must be run by root")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        if not find_program(*marker.args):
            _leave_out(" or ".join(marker.args))
    if item.get_closest_marker("needs_root") and os.geteuid() != 0:
        _leave_out("root")


def _leave_out(lacking):
    if os.environ.get("CI") == "true":
        pytest.fail(_MISSING + lacking, pytrace=False)
    pytest.skip(_MISSING + lacking)


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("skipped", []):
        if program := str(report.longrepr[-1]).partition(_MISSING)[2]:
            terminalreporter.line(f"Left out for want of {program}: {report.nodeid}", yellow=True)
