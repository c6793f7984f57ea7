"""What `tacek serve` says. The interfaces are made up, and nothing listens on them."""

import os
import pty
import subprocess

import click
import ifaddr
import pytest
import segno

from tacek_service.cli.welcome import greeting
from tests.service import TACEK, environment


@pytest.fixture
def interfaces(monkeypatch):
    def having(**addresses):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return having


def said(host, token=None):
    return click.unstyle(greeting(host, 8000, shown_token=token, advice=None))


def test_on_loopback_it_says_how_to_let_phones_in():
    assert "--host 0.0.0.0" in said("127.0.0.1")
    assert "█" not in said("127.0.0.1")


def test_the_code_holds_the_link_on_the_real_network(interfaces):
    interfaces(lo="127.0.0.1", docker0="198.51.100.1", eth0=("2001:db8::1", 0, 0), en0="192.0.2.7")
    text = said("0.0.0.0", "a/b")
    link = "http://192.0.2.7:8000/#/start/a%2Fb"
    assert text.endswith(f"  {link}\n  or http://198.51.100.1:8000/#/start/a%2Fb")
    drawn = [line[2:] for line in text.splitlines() if "█" in line]
    dark = [[sign in half for sign in line] for line in drawn for half in (" ▄", " ▀")]
    wanted = [[bool(module) for module in row] for row in segno.make_qr(link).matrix_iter(border=2)]
    assert dark[: len(wanted) - 1] == wanted[:-1]


def test_without_a_network_it_says_so(interfaces):
    interfaces(lo="127.0.0.1")
    assert "on no network" in said("0.0.0.0")


def test_a_terminal_is_shown_the_link_of_a_token_from_the_environment(database_url):
    ours, theirs = pty.openpty()
    token = "example-" * 5
    env = environment(TACEK_DATABASE_URL=database_url, TACEK_ADMIN_TOKEN=token)
    with (
        subprocess.Popen([TACEK, "serve", "--port", "0"], env=env, stdout=theirs) as process,
        os.fdopen(ours) as terminal,
    ):
        os.close(theirs)
        try:
            shown = "".join(iter(lambda: _until_last(terminal), ""))
        finally:
            process.terminate()
    assert f"/#/start/{token}" in shown


def _until_last(terminal):
    line = terminal.readline()
    return "" if "--host" in line else line
