from ipaddress import ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net import interfaces, invite
from stavrolexo.protocol.net.addresses import DEFAULT_PORT, Address, parse_address
from stavrolexo.protocol.net.invite import Target, fingerprint_of, parse_target, write_invite
from stavrolexo.protocol.net.transport.route import Route, read_route
from stavrolexo.protocol.net.trouble import BadAddress
from tests.protocol.net.peers import HOST, OTHER

ADDRESSES = (Address("192.168.1.5", 17827), Address("2001:db8::7", 9))
INVITE = write_invite(HOST.public, ADDRESSES)
TARGET = Target(ADDRESSES, fingerprint_of(HOST.public))


def refusal(text):
    with pytest.raises(Problem) as caught:
        parse_target(text)
    return caught.value.reason


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("nikos-pc", "nikos-pc", DEFAULT_PORT),
        (" 192.168.1.5:80\n", "192.168.1.5", 80),
        ("[::1]:65535", "::1", 65535),
        ("[fe80::1%eth0]", "fe80::1%eth0", DEFAULT_PORT),
        ("2001:db8::7", "2001:db8::7", DEFAULT_PORT),
        ("σπίτι.example:5", "σπίτι.example", 5),
        ("stavrolexo:2345", "stavrolexo", 2345),
    ],
)
def test_addresses_as_people_write_them(text, host, port):
    assert parse_target(text) == Target((Address(host, port),))
    assert parse_address(str(Address(host, port))) == Address(host, port)


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        (BadAddress.EMPTY, ["", "  "]),
        (BadAddress.PORT, ["a:", "a:0", "a:65536", "a:-1", "a:http", "[::1]:x", "a:٣"]),
        (BadAddress.SYNTAX, [":5", "192.168.1", "1.2.3.999", "a b", "http://a", "[::1", "a..b"]),
        (BadAddress.SYNTAX, ["a\0b", "a" * 64, "[fe80::1%\x1b]", "\udcff", "1:2:3"]),
    ],
)
def test_a_wrong_address_says_what_is_wrong(reason, texts):
    assert [refusal(text) for text in texts] == [reason] * len(texts)


@given(st.lists(st.tuples(st.ip_addresses(), st.integers(1, 65535)), min_size=1, max_size=8))
def test_an_invite_carries_its_addresses_and_key(pairs):
    addresses = tuple(Address(str(ip), port) for ip, port in pairs)
    target = parse_target(write_invite(HOST.public, addresses))
    assert target.addresses == addresses
    assert target.admits(HOST.public) and not target.admits(OTHER.public)


@pytest.mark.parametrize(
    "text",
    [
        f"έλα: «{INVITE}». ok?",
        f"{INVITE} see you",
        INVITE.upper(),
        f"{INVITE[:40]}\r\n {INVITE[40:]}",
    ],
)
def test_an_invite_survives_chat_and_mail(text):
    assert parse_target(text) == TARGET


def test_a_cut_or_mistyped_invite_is_refused():
    for end in range(len(invite.PREFIX) + 2, len(INVITE) - 1):
        assert refusal(INVITE[:end]) is BadAddress.INVITE_DAMAGED
        wrong = "b" if INVITE[end] == "a" else "a"
        assert refusal(INVITE[:end] + wrong + INVITE[end + 1 :]) is BadAddress.INVITE_DAMAGED


def test_a_newer_invite_asks_for_an_update(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(invite, "FORMAT", invite.FORMAT + 1)
        newer = write_invite(HOST.public, ADDRESSES)
    assert refusal(newer) is BadAddress.INVITE_NEWER


def test_friends_are_given_the_likeliest_addresses_first(monkeypatch):
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "fe80::1"), ("lo", "::1")]
    found += [("tun0", "10.8.0.2"), ("wlan0", "2001:db8::7"), ("wlan0", "192.168.1.5")]
    monkeypatch.setattr(interfaces, "_adapter_ips", lambda: [(n, ip_address(a)) for n, a in found])
    everywhere = (Address("0.0.0.0", 5), Address("::", 5))
    hosts = [address.host for address in interfaces.reachable_at(everywhere)]
    assert hosts == ["192.168.1.5", "10.8.0.2", "172.17.0.1", "2001:db8::7"]
    del found[1:]
    assert interfaces.reachable_at(everywhere) == (Address("127.0.0.1", 5),)


def test_a_route_is_stored_and_a_damaged_one_costs_only_its_addresses():
    route = Route(b"table", ADDRESSES, "10.0.0.1", 5, True)
    assert read_route(route.to_json(), b"other") == route
    for damaged in ({}, {"table": 5}, route.to_json() | {"addresses": [7]}):
        assert read_route(damaged, b"other") == Route(b"other")
    assert read_route(route.to_json() | {"port": 10**6}, b"") == Route(b"table", ADDRESSES)
