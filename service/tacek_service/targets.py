"""Where the service may send a request on a club's behalf. Nothing here touches the network."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

import httpx

from tacek_domain.refusal import Refusal

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

# Spelled out because `is_global` differs between releases of Python, and passes multicast.
_SPECIAL = (
    IPv4Network("0.0.0.0/8"),  # unspecified
    IPv4Network("10.0.0.0/8"),
    IPv4Network("100.64.0.0/10"),  # carrier-grade NAT
    IPv4Network("127.0.0.0/8"),
    IPv4Network("169.254.0.0/16"),
    IPv4Network("172.16.0.0/12"),
    IPv4Network("192.0.0.0/24"),  # protocol assignments
    IPv4Network("192.0.2.0/24"),  # documentation
    IPv4Network("192.88.99.0/24"),  # 6to4 relays
    IPv4Network("192.168.0.0/16"),
    IPv4Network("198.18.0.0/15"),  # benchmarking
    IPv4Network("198.51.100.0/24"),  # documentation
    IPv4Network("203.0.113.0/24"),  # documentation
    IPv4Network("224.0.0.0/3"),  # multicast, reserved and broadcast
    IPv6Network("2001::/23"),  # protocol assignments, Teredo among them
    IPv6Network("2001:db8::/32"),  # documentation
    IPv6Network("3fff::/20"),  # documentation
)
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")


def is_allowed(address: Address, allowance: Sequence[Network] = ()) -> bool:
    """Whether it is public, or in a network that the operator allows."""
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return _is_public(address) or any(address in network for network in allowance)


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour:
            return _is_public(address.sixtofour)
        if address not in _GLOBAL_UNICAST:
            return False
    return not any(address in network for network in _SPECIAL)


def check_url(url: str, allowance: Sequence[Network]) -> None:
    """Raises Refusal. A name passes: what it resolves to is judged at each delivery."""
    host = _host_of(url)
    if host is None:
        raise Refusal(
            "invalid_url",
            "Give an http or https URL with a host, and without a user name or password",
            "Zadejte adresu http nebo https s názvem serveru, bez jména a hesla",
        )
    address = _literal(host)
    if address is not None and not is_allowed(address, allowance):
        raise Refusal(
            "target_not_allowed",
            f"{address} is not a public address; use one, or ask the operator to allow it",
            f"{address} není veřejná adresa; použijte veřejnou, nebo požádejte provozovatele",
        )


def _host_of(url: str) -> str | None:
    with suppress(httpx.InvalidURL, ValueError):
        parsed = httpx.URL(url)
        host = parsed.raw_host.decode()
        if (
            parsed.scheme in ("http", "https")
            and parsed.host
            and not parsed.userinfo
            and (parsed.port is None or 0 < parsed.port < 2**16)
            and re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F.]*:[0-9a-fA-F:.]+", host)
        ):
            return host
    return None


def _literal(host: str) -> Address | None:
    with suppress(ValueError):
        return ip_address(host)
    # A resolver also takes forms such as 127.1 and 0x7f000001 for addresses.
    with suppress(OSError):
        return IPv4Address(socket.inet_aton(host))
    return None
