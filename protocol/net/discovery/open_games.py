"""The open games on the LAN.

An announcement outlives a killed host by over an hour and may hold dead addresses, so a game
is listed only while its host keeps answering at one of them.
"""

import contextlib
import secrets
from dataclasses import dataclass, replace

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import KEY_BYTES, Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.discovery.announcement import KIND, Announcement, read_announcement
from stavrolexo.protocol.net.discovery.mdns import Browser, Service
from stavrolexo.protocol.net.invite import Target, fingerprint_of
from stavrolexo.protocol.net.link.connection import Connection
from stavrolexo.protocol.net.link.dialler import Dialler
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.messages import Ask, Open, Refusal
from stavrolexo.protocol.net.trouble import LinkTrouble

GAMES_MAX = 32
ASK_EVERY_MS = 2_000
ANSWER_LASTS_MS = 9_000


@dataclass(frozen=True)
class FoundGame:
    label: str
    announcement: Announcement
    address: Address | None = None  # One that has answered.
    key: bytes = b""
    problem: Problem | None = None  # Why it cannot be joined: it speaks another version.

    @property
    def target(self) -> Target:
        assert self.address
        return Target((self.address,), fingerprint_of(self.key))


class Discovery:
    """`games` is safe from any thread."""

    def __init__(self, browser: Browser | None = None) -> None:
        self.games: tuple[FoundGame, ...] = ()
        self._browser = browser or Browser(KIND)
        self._identity = Identity(
            secrets.token_bytes(KEY_BYTES)
        )  # Looking tells nobody who we are.
        self._watches: dict[str, _Watch] = {}
        self._loop = Loop()
        self._loop.call(lambda: self._loop.tickers.append(self._tick))

    def wait_started(self) -> None:
        self._browser.started.wait(10)

    def close(self) -> None:
        self._browser.close()
        self._loop.call(self._shut)

    def _tick(self) -> None:
        services = self._browser.services
        # The newest announcements come last, and never push out a game that answers.
        answering = [game.label for game in self.games if game.label in services]
        labels = list(dict.fromkeys([*answering, *reversed(list(services))]))[:GAMES_MAX]
        for label in self._watches.keys() - set(labels):
            self._watches.pop(label).dialler.hang_up()
        for label in labels:
            if label not in self._watches:
                self._watches[label] = _Watch(self._loop, self._identity, label)
            with contextlib.suppress(Problem):
                self._watches[label].keep_asking(services[label])
        games = (watch.game for watch in self._watches.values() if watch.is_answering)
        self.games = tuple(game for game in games if game)

    def _shut(self) -> None:
        if self._tick in self._loop.tickers:
            self._loop.tickers.remove(self._tick)
        for watch in self._watches.values():
            watch.dialler.hang_up()
        self._loop.stop()


class _Watch:
    """Keeps asking one announced host whether its game is open."""

    def __init__(self, loop: Loop, identity: Identity, label: str) -> None:
        self.game: FoundGame | None = None
        self.dialler = Dialler(loop, identity, Seat.GUEST, self, lambda _problem: None)
        self._label = label
        self._ask_at_ms = self._answer_lapses_ms = 0

    @property
    def is_answering(self) -> bool:
        return now_ms() < self._answer_lapses_ms

    def keep_asking(self, service: Service) -> None:
        if now_ms() < self._ask_at_ms:
            return
        self._ask_at_ms = now_ms() + ASK_EVERY_MS
        announcement = read_announcement(service.text)
        if self.game and self.is_answering and self.game.address:
            self.dialler.dial([self.game.address])
            self.game = replace(self.game, announcement=announcement)
        else:
            self.game = FoundGame(self._label, announcement)
            self.dialler.dial(service.addresses)

    def on_ready(self, connection: Connection) -> None:
        connection.say(Ask())

    def on_payload(self, connection: Connection, payload: bytes) -> None:
        if wire.unpack(payload, [Open, Refusal]) != Open(self._label):
            raise Problem(LinkTrouble.FULL)
        self.dialler.hang_up()
        self._note_answer(connection, connection.peer_key, None)

    def on_closed(self, connection: Connection, problem: Problem) -> None:
        if problem.reason in (LinkTrouble.THEY_ARE_NEWER, LinkTrouble.THEY_ARE_OLDER):
            self._note_answer(connection, b"", problem)
        elif self.game and connection.address == self.game.address:
            self._answer_lapses_ms = 0

    def _note_answer(self, connection: Connection, key: bytes, problem: Problem | None) -> None:
        assert self.game
        self.game = replace(self.game, address=connection.address, key=key, problem=problem)
        self._answer_lapses_ms = now_ms() + ANSWER_LASTS_MS
