import pytest

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.presence.paths import EVENTS_MAX, NoPath, TwoPaths
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.transport import Down, Up


class Path(NoPath):
    def __init__(self):
        super().__init__({})
        self.events, self.sent, self.restarts = [], [], 0

    def poll(self, timeout_s):
        events, self.events = self.events, []
        return events

    def send(self, payload):
        self.sent.append(payload)

    def restart(self):
        self.restarts += 1


@pytest.fixture
def both():
    paths = TwoPaths(own := Path())
    paths.spare = Path()
    return paths, own, paths.spare


def hear(paths, *events):
    for event in events:
        paths.tell(event)
    return paths.poll(0)


def test_the_spare_path_serves_only_while_the_games_own_is_down(both):
    paths, own, spare = both
    assert hear(paths, b"early", Up(), b"one") == [Up(), b"one"]
    paths.send(b"a")
    own.events = [Down()]
    assert hear(paths) == []
    own.events = [Up(), b"two"]
    assert hear(paths, b"late", Down(), Up()) == [Up(), b"two"]
    paths.send(b"b")
    assert (spare.sent, own.sent, spare.restarts) == ([b"a"], [b"b"], 0)


def test_losing_its_own_path_starts_the_spare_afresh_and_keeps_the_reason(both):
    paths, own, spare = both
    own.events = [Up(), lost := Down(Problem(LinkTrouble.CLOSED))]
    assert hear(paths) == [Up(), lost] and spare.restarts == 1
    assert hear(paths, Up(), Down()) == [Up(), lost]


def test_a_broken_message_or_a_flood_ends_the_spare_path(both):
    paths, _, spare = both
    hear(paths, Up())
    paths.drop()
    assert hear(paths, b"more") == [Down()]
    hear(paths, Up())
    assert hear(paths, *[b"x"] * (2 * EVENTS_MAX)) == [Down()]
    assert spare.restarts == 2
