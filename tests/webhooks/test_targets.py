"""The guard, as a pure function. No address here is ever connected to."""

from ipaddress import IPv6Address, ip_address, ip_network

import pytest

from tacek_domain.refusal import Refusal
from tacek_service.settings import Settings, SetupError
from tacek_service.targets import check_url, is_allowed

SPECIAL_4 = """0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.254
    169.254.0.1 172.16.0.0 172.31.255.255 192.0.0.9 192.0.2.1 192.88.99.1 192.168.1.1 198.19.0.1
    198.51.100.1 203.0.113.1 224.0.0.1 239.255.255.255 240.0.0.1 255.255.255.255"""
SPECIAL_6 = """:: ::1 ::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b:1::1 100::1 2001::1 2001:db8::1 3fff::1
    4000::1 fc00::1 fdff::1 fe80::1 fe80::1%1 fec0::1 ff02::1 ff0e::1"""
PUBLIC_4 = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.32.0.0 223.255.255.255"


def forms(text):
    """An IPv4 address as itself, mapped, under NAT64 and under 6to4."""
    plain = ip_address(text)
    six_to_four = IPv6Address(b"\x20\x02" + plain.packed + bytes(10))
    return [plain, ip_address(f"::ffff:{text}"), ip_address(f"64:ff9b::{text}"), six_to_four]


@pytest.mark.parametrize("text", SPECIAL_4.split())
def test_a_special_ipv4_address_is_refused_in_every_form(text):
    assert not any(map(is_allowed, forms(text)))


@pytest.mark.parametrize("text", SPECIAL_6.split())
def test_a_special_ipv6_address_is_refused(text):
    assert not is_allowed(ip_address(text))


@pytest.mark.parametrize("text", PUBLIC_4.split())
def test_a_public_address_passes_in_every_form(text):
    assert all(map(is_allowed, forms(text)))


def test_an_allowance_opens_only_its_networks():
    allowance = Settings(webhook_allow="10.1.0.0/16, fd00::/64").webhook_networks
    for text in ("10.1.2.3", "::ffff:10.1.2.3", "fd00::5", "2a00::1"):
        assert is_allowed(ip_address(text), allowance)
    for text in ("10.2.0.1", "127.0.0.1", "fd00:1::5", "64:ff9b::10.1.2.3"):
        assert not is_allowed(ip_address(text), allowance)


def test_a_mistyped_allowance_stops_the_start():
    with pytest.raises(SetupError, match="TACEK_WEBHOOK_ALLOW"):
        Settings.from_environment({"TACEK_WEBHOOK_ALLOW": "everything"})


def verdict(host, *allowance):
    try:
        check_url(f"https://{host}/hook", allowance)
    except Refusal as refusal:
        return refusal.code
    return "passes"


@pytest.mark.parametrize(
    "host", ["127.0.0.1:81", "127.1", "2130706433", "0x7f000001", "[::ffff:127.0.0.1]"]
)
def test_a_literal_address_is_judged_however_it_is_written(host):
    assert verdict(host) == "target_not_allowed"
    assert verdict(host, ip_network("127.0.0.0/8")) == "passes"


@pytest.mark.parametrize(
    "host", ["", "a..test", "a.test:0", "a.test:65536", "a.test:x", "me:pw@a.test", "[::1", "xn--"]
)
def test_a_malformed_host_is_refused(host):
    assert verdict(host) == "invalid_url"


def test_a_name_is_left_to_be_judged_at_delivery():
    assert verdict("receiver.test:8443") == "passes"
