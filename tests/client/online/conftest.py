import pytest

from tests.client.online.players import Players
from tests.protocol.net.conftest import room

__all__ = ["room"]


@pytest.fixture
def players(tmp_path):
    players = Players(tmp_path)
    with players.stack:
        yield players
