import pytest

from tests.protocol.net.peers import Room


@pytest.fixture
def room():
    room = Room()
    with room.stack:
        yield room
