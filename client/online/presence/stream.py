"""One open game's share of the link to a friend."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from stavrolexo.client.match.match import Match
from stavrolexo.client.online.presence.stored import StoredGame
from stavrolexo.core.clock import now_ms
from stavrolexo.protocol import wire
from stavrolexo.protocol.net.messages import KNOWN_MESSAGES
from stavrolexo.protocol.net.presence.link import Carried
from stavrolexo.protocol.net.presence.links import Sighting
from stavrolexo.protocol.net.presence.messages import GameState
from stavrolexo.protocol.transport import Down, Up

RESTART_MS_MAX = 120_000
CALM_MS = 5 * 60_000


class Stream:
    """It is up while both have the game open. Each new `opening` starts it afresh on both sides."""

    def __init__(
        self,
        game: StoredGame,
        match: Match,
        carry: Callable[[bytes, Carried], None],
        *,
        is_on_screen: bool,
    ) -> None:
        self.game = game
        self.match = match
        self.is_on_screen = is_on_screen
        self.used_ms = now_ms()
        self._carry = carry
        self._opening = new_number()
        self._link = 0
        self._up_for: tuple[int, int] | None = None
        self._restart_at_ms: int | None = None
        self._restarted_ms = self._pause_ms = 0
        match.paths.spare = self

    @property
    def state(self) -> GameState:
        return replace(self.game.state, opening=self._opening, is_on_screen=self.is_on_screen)

    def send(self, payload: bytes) -> None:
        self._carry(self.game.friend, Carried(self.game.state.nonce, payload))

    def restart(self) -> None:
        """Ever later, or two programs that refuse each other's messages would never be quiet."""
        is_calm = now_ms() - self._restarted_ms >= CALM_MS
        self._pause_ms = 0 if is_calm else min(2 * self._pause_ms + 250, RESTART_MS_MAX)
        self._restarted_ms, self._restart_at_ms = now_ms(), now_ms() + self._pause_ms

    def prepare(self, seen: Sighting) -> None:
        """Call this before `state` is sent, and `follow` after."""
        is_due = self._restart_at_ms is not None and now_ms() >= self._restart_at_ms
        if is_due or seen.link != self._link:
            self._opening, self._link, self._restart_at_ms = new_number(), seen.link, None

    def follow(self, seen: Sighting) -> None:
        theirs = game_in(seen, self.game.state.nonce)
        up_for = (self._opening, theirs.opening) if theirs and theirs.opening else None
        if up_for != self._up_for:
            self._up_for, self.match.paths.is_spare_relayed = up_for, not seen.is_nearby
            self.match.paths.tell(Up(seen.features) if up_for else Down())

    def receive(self, payload: bytes) -> None:
        self.used_ms = now_ms()
        if self._up_for and (known := wire.known_part(payload, KNOWN_MESSAGES)):
            self.match.paths.tell(known)

    def close(self) -> None:
        if self.is_on_screen:
            self.match.paths.tell(Down())
        else:
            self.match.close()


def game_in(seen: Sighting, nonce: bytes) -> GameState | None:
    return next((game for game in seen.status.games if game.nonce == nonce), None)


def new_number() -> int:
    return secrets.randbits(31) + 1
