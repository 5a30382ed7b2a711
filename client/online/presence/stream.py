"""One open game's share of the link to a friend."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.snapshot import Phase
from stavrolexo.client.online.presence.roster import FileStamp, stamp_of
from stavrolexo.client.online.presence.stored import StoredGame, mark_of
from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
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
        self._stamp: FileStamp = None
        self._link = 0
        self._up_for: tuple[int, int] | None = None
        self._restart_at_ms: int | None = None
        self._restarted_ms = self._pause_ms = 0
        match.paths.spare = self

    @property
    def state(self) -> GameState:
        stored, is_on_screen = self.game.state, self.is_on_screen
        holds_more = stored.holds_more or not (is_on_screen or self.is_at_rest)
        return GameState(stored.nonce, stored.mark, holds_more, self._opening, is_on_screen)

    @property
    def is_at_rest(self) -> bool:
        """Or else a shuffle, a draw or a secret is still owed, even if both records are alike."""
        return self.match.snapshot.phase is Phase.PLAYING or self.match.snapshot.is_settled

    def send(self, payload: bytes) -> None:
        self._carry(self.game.friend, Carried(self.game.state.nonce, payload))

    def restart(self) -> None:
        """Ever later, or two programs that refuse each other's messages would never be quiet."""
        is_calm = now_ms() - self._restarted_ms >= CALM_MS
        self._pause_ms = 0 if is_calm else min(2 * self._pause_ms + 250, RESTART_MS_MAX)
        self._restarted_ms, self._restart_at_ms = now_ms(), now_ms() + self._pause_ms

    def catch_up(self) -> None:
        """By the record alone. Windows would not let the match replace a file that we had open."""
        if (stamp := stamp_of(self.game.record)) != self._stamp:
            with suppress(Problem):
                self._change(mark=mark_of(self.game.record))
                self._stamp = stamp

    def prepare(self, seen: Sighting) -> None:
        """Call this before `state` is sent, and `follow` after."""
        is_due = self._restart_at_ms is not None and now_ms() >= self._restart_at_ms
        if is_due or seen.link != self._link:
            self._opening, self._link, self._restart_at_ms = new_number(), seen.link, None

    def follow(self, seen: Sighting) -> None:
        theirs = game_in(seen, self.game.state.nonce)
        up_for = (self._opening, theirs.opening) if theirs and theirs.opening else None
        self.match.paths.is_friend_elsewhere = not (theirs and theirs.is_on_screen)
        if up_for != self._up_for:
            self._up_for, self.match.paths.is_spare_relayed = up_for, not seen.is_nearby
            self.match.paths.tell(Up(seen.features) if up_for else Down())

    def receive(self, payload: bytes) -> None:
        self.used_ms = now_ms()
        if self._up_for and (known := wire.known_part(payload, KNOWN_MESSAGES)):
            self.match.paths.tell(known)
            self._change(holds_more=False)  # The match hands it over now that it has an answer.

    def close(self) -> None:
        if self.is_on_screen:
            self.match.paths.tell(Down())
        else:
            self.match.close()

    def _change(self, **changes: Any) -> None:
        self.game = replace(self.game, state=replace(self.game.state, **changes))


def game_in(seen: Sighting, nonce: bytes) -> GameState | None:
    return next((game for game in seen.status.games if game.nonce == nonce), None)


def new_number() -> int:
    return secrets.randbits(31) + 1
