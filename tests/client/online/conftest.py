import pytest

from tests.client.online.homes import TwoHomes
from tests.client.online.players import Players
from tests.protocol.net.conftest import apart, room, transit

__all__ = ["apart", "room", "transit"]


@pytest.fixture
def players(tmp_path):
    players = Players(tmp_path)
    with players.stack:
        yield players


@pytest.fixture
def homes(players):
    return TwoHomes(players.stack)
