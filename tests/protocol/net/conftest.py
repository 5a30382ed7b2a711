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
