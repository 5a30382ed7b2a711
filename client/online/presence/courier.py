"""Carries unfinished games on whenever a friend's program is there, whatever is on the screen.

Both sides say how each game stands. One that differs is opened in the background by both, for as
long as it takes to agree. So is one that the friend is looking at, for as long as they look.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.starting import open_saved, resume_match
from stavrolexo.client.online.presence.happenings import Happening, Lookout
from stavrolexo.client.online.presence.holds import open_in_background
from stavrolexo.client.online.presence.stored import StoredGame, StoredGames
from stavrolexo.client.online.presence.stream import Stream, game_in
from stavrolexo.client.storage.log_file import unexpected
from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.presence.link import Carried
from stavrolexo.protocol.net.presence.links import Sighting
from stavrolexo.protocol.net.presence.messages import GameState
from stavrolexo.protocol.net.presence.network import FriendNetwork
from stavrolexo.protocol.net.presence.paths import NoPath

GAMES_MAX = 100  # With one friend, in a status.
OPEN_MAX = 3  # In the background. As many again may be opened because a friend has.
LIST_AGAIN_MS = 15_000
SETTLE_MS = 1_000
STUCK_MS = 20_000
PAUSE_MS_MIN = 2_000
PAUSE_MS_MAX = 3600_000

_NOBODY = Sighting()


class _Failure(NamedTuple):
    until_ms: int
    pause_ms: int
    their_opening: int


class Courier:
    """One thread does all of this. `seen` always maps the friends who are there to how they are."""

    def __init__(
        self,
        network: FriendNetwork,
        wake: Callable[[], object],
        tell: Callable[[Happening], object],
    ) -> None:
        self._network = network
        self._wake = wake
        self._tell = tell
        self._stored = StoredGames()
        self._lookout = Lookout()
        self._unfinished: dict[bytes, StoredGame] = {}  # By nonce, as are the next three.
        self._others: dict[bytes, StoredGame | None] = {}  # Which only a friend has named.
        self._streams: dict[bytes, Stream] = {}
        self._failures: dict[bytes, _Failure] = {}
        self._linked: set[bytes] = set()
        self._list_at_ms = 0

    def prepare(self, seen: Mapping[bytes, Sighting], on_screen: Iterable[Match]) -> None:
        """Open and close games. Then send `states`, and only then call `follow`."""
        self._follow_screen([match for match in on_screen if match.is_running])
        for nonce, stream in list(self._streams.items()):
            stream.catch_up()
            self._review(nonce, stream, seen.get(stream.game.friend, _NOBODY))
        self._list({key for key, each in seen.items() if each.link})
        for key in self._linked:
            for theirs in sorted(seen[key].status.games, key=lambda each: each.nonce):
                self._open_if_needed(key, theirs)
        for stream in self._streams.values():
            stream.prepare(seen.get(stream.game.friend, _NOBODY))

    def states(self, key: bytes, seen: Sighting) -> tuple[GameState, ...]:
        states = {n: each.state for n, each in self._streams.items() if each.game.friend == key}
        for game in (*self._unfinished.values(), *self._lagging_others(seen)):
            if game.friend == key:
                states.setdefault(game.state.nonce, game.state)
        return tuple(sorted(list(states.values())[:GAMES_MAX], key=lambda each: each.nonce))

    def follow(self, seen: Mapping[bytes, Sighting]) -> None:
        for stream in self._streams.values():
            stream.follow(seen.get(stream.game.friend, _NOBODY))

    def receive(self, key: bytes, carried: Carried) -> None:
        if (stream := self._streams.get(carried.nonce)) and stream.game.friend == key:
            stream.receive(carried.payload)

    def close(self) -> None:
        for nonce in list(self._streams):
            self._close(nonce)

    def _follow_screen(self, matches: list[Match]) -> None:
        shown = {match.snapshot.record: match for match in matches}
        for nonce, stream in list(self._streams.items()):
            if stream.is_on_screen and shown.pop(stream.game.record, None) is not stream.match:
                self._close(nonce)  # The player has left it, or a rematch has taken its place.
                self._network.reach(stream.game.friend)
        for record, match in shown.items():
            if game := self._stored.at(record):
                self._close(game.state.nonce)
                self._add(Stream(game, match, self._network.carry, is_on_screen=True))
                self._network.reach(game.friend)

    def _review(self, nonce: bytes, stream: Stream, seen: Sighting) -> None:
        theirs = game_in(seen, nonce)
        is_looking = bool(theirs and theirs.is_on_screen)
        self._look(stream, is_friend_looking=is_looking)
        if stream.is_on_screen:
            return
        quiet_ms = now_ms() - stream.used_ms
        if not (seen.link and stream.match.is_running):
            self._close(nonce)
        elif is_looking and not stream.match.snapshot.is_settled:
            stream.used_ms = max(stream.used_ms, now_ms() - SETTLE_MS)
        elif (
            quiet_ms >= SETTLE_MS
            and stream.is_at_rest
            and not (theirs and stream.game.lags(theirs))
        ):
            self._failures.pop(nonce, None)
            self._close(nonce)
        elif quiet_ms >= STUCK_MS:
            self._fail(theirs or stream.game.state)
            self._close(nonce)

    def _list(self, linked: set[bytes]) -> None:
        if linked != self._linked or now_ms() >= self._list_at_ms:
            open_games = [stream.game for stream in self._streams.values()]
            games = self._stored.unfinished(linked, open_games) if linked else []
            self._unfinished, self._others = {game.state.nonce: game for game in games}, {}
            self._linked, self._list_at_ms = linked, now_ms() + LIST_AGAIN_MS

    def _game(self, key: bytes, nonce: bytes) -> StoredGame | None:
        """A game that is over for us may still owe the friend its last entries."""
        if nonce not in self._unfinished and nonce not in self._others:
            self._others[nonce] = self._stored.named(nonce, key)
        game = self._unfinished.get(nonce) or self._others[nonce]
        return game if game and game.friend == key else None

    def _lagging_others(self, seen: Sighting) -> list[StoredGame]:
        pairs = ((self._others.get(theirs.nonce), theirs) for theirs in seen.status.games)
        return [game for game, theirs in pairs if game and game.lags(theirs)]

    def _open_if_needed(self, key: bytes, theirs: GameState) -> None:
        if theirs.nonce in self._streams or not (game := self._game(key, theirs.nonce)):
            return
        is_needed = game.lags(theirs) or (theirs.is_on_screen and theirs.nonce in self._unfinished)
        open_count = sum(not stream.is_on_screen for stream in self._streams.values())
        has_room = open_count < (2 * OPEN_MAX if theirs.opening else OPEN_MAX)
        if not (is_needed and has_room) or self._is_pausing(theirs):
            return
        match = None
        try:
            with suppress(Problem):  # Most likely it is open in a terminal, or on its way up.
                match = open_in_background(game.record, partial(_reopen, game.record))
        except Exception as error:  # One game must not hold up all the others.
            unexpected(error)
        if match:
            match.on_change = self._wake
            self._add(Stream(game, match, self._network.carry, is_on_screen=False))
        else:
            self._fail(theirs)

    def _is_pausing(self, theirs: GameState) -> bool:
        """Both must have it open at once, so a new try of theirs ends our pause."""
        failure = self._failures.get(theirs.nonce)
        is_same_try = failure is not None and theirs.opening in (0, failure.their_opening)
        return failure is not None and is_same_try and now_ms() < failure.until_ms

    def _fail(self, theirs: GameState) -> None:
        last = self._failures.get(theirs.nonce)
        pause_ms = min(4 * last.pause_ms, PAUSE_MS_MAX) if last else PAUSE_MS_MIN
        self._failures[theirs.nonce] = _Failure(now_ms() + pause_ms, pause_ms, theirs.opening)

    def _look(self, stream: Stream, *, is_friend_looking: bool = False) -> None:
        if happening := self._lookout.look(stream, is_friend_looking=is_friend_looking):
            self._tell(happening)

    def _add(self, stream: Stream) -> None:
        self._streams[stream.game.state.nonce] = stream
        self._look(stream)
        if stream.is_on_screen:
            self._failures.pop(stream.game.state.nonce, None)

    def _close(self, nonce: bytes) -> None:
        if stream := self._streams.pop(nonce, None):
            stream.close()
            self._look(stream)
            self._list_at_ms = 0


def _reopen(record: Path) -> Match:
    """Only the player, with the game on the screen, can let their own time run out."""
    saved = open_saved(record)
    return resume_match(saved, NoPath(saved.route), keeps_time=False)
