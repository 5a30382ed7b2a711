"""The router's outside address is only ever text here: nothing is sent to it."""

import contextlib

import pytest

from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.router import upnp
from stavrolexo.protocol.net.router.port import RouterPort
from stavrolexo.protocol.net.trouble import RouterTrouble
from tests.protocol.net.peers import HOME, PATIENCE_S, reason_of, until
from tests.protocol.net.router.mock_router import MockRouter

OUTSIDE = "94.64.1.2"
PORT = 17827


@pytest.fixture
def router(monkeypatch):
    monkeypatch.setattr(upnp, "SEARCH_S", 0.25)
    monkeypatch.setattr(upnp, "SEARCHES", 20)
    with contextlib.closing(MockRouter(OUTSIDE)) as router:
        yield router


@pytest.fixture
def ask(router, room):
    def ask():
        port = RouterPort(PORT, router.address)
        room.stack.callback(port.wait_closed)
        return port

    return ask


def test_the_port_is_mapped_renewed_and_removed_afterwards(router, ask, monkeypatch):
    monkeypatch.setattr(upnp, "RENEW_S", 0.05)
    port = ask()
    assert port.opened.result(PATIENCE_S) == Address(OUTSIDE, PORT)
    wanted = {"InternalClient": HOME, "InternalPort": str(PORT), "Protocol": "TCP", "Enabled": "1"}
    assert router.mappings[PORT].items() >= (wanted | {"LeaseDuration": "3600"}).items()
    until(lambda: router.additions >= 3)
    port.wait_closed()
    assert router.mappings == {}


def test_leaving_before_the_router_answers_leaves_no_mapping(router, ask):
    ask().wait_closed()
    assert router.mappings == {}


@pytest.mark.parametrize(("no_lease", "taken"), [(725, 718), (402, 729)])
def test_a_taken_port_and_a_router_without_leases_are_worked_around(router, ask, no_lease, taken):
    def refuse(rule):
        if rule["LeaseDuration"] != "0":
            return no_lease
        return taken if rule["ExternalPort"] == str(PORT) else None

    router.refuse = refuse
    outside = ask().opened.result(PATIENCE_S)
    assert outside.port != PORT
    assert router.mappings[outside.port]["InternalPort"] == str(PORT)


@pytest.mark.parametrize(
    ("outside", "status", "reason"),
    [
        ("100.64.1.2", "Connected", RouterTrouble.SHARED_ADDRESS),
        ("192.168.0.7", "Connected", RouterTrouble.SHARED_ADDRESS),
        ("", "Connected", RouterTrouble.SHARED_ADDRESS),
        ("", "Disconnected", RouterTrouble.OFFLINE),
        ("0.0.0.0", "Disconnected", RouterTrouble.OFFLINE),
    ],
)
def test_an_outside_address_that_nobody_can_reach_is_not_claimed(
    router, ask, outside, status, reason
):
    router.outside, router.status = outside, status
    assert (reason_of(ask().opened), router.mappings) == (reason, {})


def test_a_router_that_says_no_is_reported(router, ask):
    router.refuse = lambda _: 606
    assert reason_of(ask().opened) is RouterTrouble.REFUSED


@pytest.mark.parametrize(("page", "text"), [("/root.xml", "<<<"), ("/root.xml", "<root/>")])
def test_a_router_that_talks_nonsense_is_reported(router, ask, page, text):
    router.pages[page] = text
    assert reason_of(ask().opened) is RouterTrouble.BROKEN


def test_an_answer_that_points_at_another_machine_counts_as_no_router(router, ask, monkeypatch):
    monkeypatch.setattr(upnp, "SEARCHES", 1)
    router.location = router.location.replace(HOME, "localhost")
    assert reason_of(ask().opened) is RouterTrouble.NONE
