"""What `tacek serve` tells a newcomer: the link to open, here and on a phone."""

import io
import shlex
from ipaddress import ip_address
from urllib.parse import quote

import click
import ifaddr
import segno

# Containers' bridges and tunnels, which a phone on the same Wi-Fi is the least likely to reach.
_VIRTUAL = ("br-", "bridge", "docker", "podman", "tun", "utun", "veth", "virbr", "vmnet", "wg")


def start_path(admin_token: str) -> str:
    return f"/#/start/{quote(admin_token, safe='')}"


def join_path(token: str) -> str:
    return f"/#/join/{token}"


def local_address(host: str, port: int) -> str:
    """Where a client on this machine reaches the service."""
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def new_token_notice(address: str, token: str) -> str:
    return f"""
Admin token: {click.style(token, bold=True)}
Keep it: it is shown only this once. A program founds a club with it like this:

  curl {shlex.quote(f"{address}/v1/clubs")} \\
    -H 'Authorization: Bearer {token}' \\
    -H 'Content-Type: application/json' -d '{{"name": "U Tygra"}}'
"""


def greeting(host: str, port: int, *, shown_token: str | None, advice: str | None) -> str:
    """With a token the links found a club. Without one, `advice` says how to get such a link."""
    address = local_address(host, port)
    path = start_path(shown_token) if shown_token else "/"
    parts = [f"Tácek is serving at {click.style(address, bold=True)} (Ctrl-C stops it)"]
    if shown_token:
        link = click.style(address + path, bold=True)
        parts.append(f"Open this link to found a club and start playing:\n\n  {link}")
    elif advice:
        parts.append(advice)
    return "\n\n".join([*parts, _for_phones(host, port, path)])


def _for_phones(host: str, port: int, path: str) -> str:
    if ip_address(host).is_loopback:
        return (
            "Only this computer can reach it. "
            "For phones on the same network, start it with --host 0.0.0.0"
        )
    links = [_url(one, port) + path for one in _network_hosts(host)]
    if not links:
        return "This computer is on no network, so no phone can reach it."
    lines = ["On a phone on the same network, scan this or open the address below it:", ""]
    lines += [*_qr_lines(links[0]), "", f"  {links[0]}"]
    return "\n".join(lines + [f"  or {link}" for link in links[1:]])


def _network_hosts(host: str) -> list[str]:
    """The addresses that it listens on, the likeliest to work first."""
    bound = ip_address(host)
    if not bound.is_unspecified:
        return [host]
    adapters = sorted(ifaddr.get_adapters(), key=lambda one: one.nice_name.startswith(_VIRTUAL))
    found = (
        ip_address(one.ip if isinstance(one.ip, str) else one.ip[0])
        for adapter in adapters
        for one in adapter.ips
    )
    return [
        str(one)
        for one in found
        if one.version == bound.version and not (one.is_loopback or one.is_link_local)
    ]


def _qr_lines(link: str) -> list[str]:
    drawn = io.StringIO()
    try:
        segno.make_qr(link).terminal(drawn, border=2, compact=True)
    except segno.DataOverflowError:
        return []
    # The blocks are the light modules, so a light terminal would invert the code.
    return [
        "  " + click.style(line, fg="bright_white", bg="black")
        for line in drawn.getvalue().splitlines()
    ]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
