import contextlib

import pytest

from tests.protocol.net.peers import Room
from tests.protocol.net.transit import TransitRelay


@pytest.fixture
def room():
    room = Room()
    with room.stack:
        yield room


@pytest.fixture(scope="session")
def transit():
    """The real relay on loopback. A test that kills a relay starts one of its own."""
    with contextlib.ExitStack() as stack:
        yield TransitRelay(stack)


@pytest.fixture
def apart(room, monkeypatch):
    """As if in two homes: the addresses that the players give each other lead nowhere."""
    nowhere = (room.dead_address(),)
    monkeypatch.setattr("stavrolexo.protocol.net.router.reach.reachable_at", lambda _: nowhere)
