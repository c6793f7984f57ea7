"""Tests that need a program which a developer may not have: a browser, Node, PgBouncer.

Mark them `@pytest.mark.needs("node")`; several names are alternatives. Where the program is
missing they are left out and named at the end of the run, but with CI=true they fail.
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


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        if not find_program(*marker.args):
            reason = _MISSING + " or ".join(marker.args)
            if os.environ.get("CI") == "true":
                pytest.fail(reason, pytrace=False)
            pytest.skip(reason)


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("skipped", []):
        if program := str(report.longrepr[-1]).partition(_MISSING)[2]:
            terminalreporter.line(f"Left out for want of {program}: {report.nodeid}", yellow=True)
