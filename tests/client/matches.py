"""Two real matches, with their threads and files, joined by a line in memory."""

import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random

from stavrolexo.client.match.snapshot import Phase
from stavrolexo.client.match.starting import start_match
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.terms import Agreement, Terms
from stavrolexo.protocol.transport import Down, Up
from tests.protocol.session_pair import TOY_TILES, TOY_WORDS, some_move

COMPILING_SECONDS = 300
_JOINING = threading.Lock()  # Nothing may arrive ahead of Up.


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


class MemoryTransport:
    def __init__(self):
        self.route = {}
        self.far_end = None
        self._events = SimpleQueue()

    def join(self, other, features=frozenset()):
        with _JOINING:
            for transport, far_end in ((self, other), (other, self)):
                transport.far_end = far_end
                transport._events.put(Up(features))

    def poll(self, timeout_s):
        with suppress(Empty):
            event = self._events.get(timeout=timeout_s)
            return [] if event is None else [event]
        return []

    def send(self, payload):
        with _JOINING:
            if far_end := self.far_end:
                far_end._events.put(payload)

    def drop(self):
        for transport in filter(None, (self.far_end, self)):
            transport.far_end = None
            transport._events.put(Down())

    def wake(self):
        self._events.put(None)

    close = drop


class QuickComputer:
    """Stands in for the worker: it answers at once with some legal move."""

    ready = True

    def __init__(self, tile_set, lexicon, level=None):
        self.lexicon, self.is_closed = lexicon, False

    def choose(self, view, level, seconds, seed):
        answer = Future()
        answer.set_result(some_move(view, self.lexicon, Random(len(view.unseen))))
        return answer

    def close(self):
        self.is_closed = True


def with_quick_computer(monkeypatch):
    monkeypatch.setattr("stavrolexo.client.match.practice.Computer", QuickComputer)
    monkeypatch.setattr("stavrolexo.client.match.computer_transport.PACE_MS", 0)


def our_turn(match):
    """Wait for our turn in a practice game, and say whether it came before the end."""
    eventually(lambda: match.snapshot.is_our_turn or match.snapshot.is_settled, COMPILING_SECONDS)
    return match.snapshot.is_our_turn


def linked_matches(tile_set=TOY_TILES, words=TOY_WORDS, turn_seconds=120, names=("Host", "Guest")):
    """The host's match and the guest's, dealt and ready. Both belong to this one player."""
    terms = Terms(tile_set, words.name, words.digest, turn_seconds, rounds=2)
    nonce, keys = Random().randbytes(16), (load_identity().public,) * 2
    transports = MemoryTransport(), MemoryTransport()
    transports[0].join(transports[1])
    matches = [
        start_match(Agreement(s, terms, nonce, keys, names), transports[s], words) for s in Seat
    ]
    mover(matches)
    return matches


def mover(matches):
    """The match that is on turn, once both have caught up; None once both are over."""

    def in_step():
        first, second = (match.snapshot for match in matches)
        is_at_rest = first.phase is second.phase and first.phase in {Phase.PLAYING, Phase.OVER}
        return is_at_rest and first.game == second.game

    eventually(in_step)
    return next((match for match in matches if match.snapshot.is_our_turn), None)


def take_turn(match, action=None):
    before = match.snapshot
    match.act(action or some_move(before.view, match.lexicon, Random(len(before.game.turns))))
    eventually(lambda: len(match.snapshot.game.turns) > len(before.game.turns))
