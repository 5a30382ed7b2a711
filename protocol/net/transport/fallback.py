"""When a game waits at its relays, and when one that they carry tries a direct path again."""

from functools import partial

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link.backoff import FORGIVEN_AFTER_MS, Backoff
from stavrolexo.protocol.net.link.connection import Connection, Owner
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.link.relay import Place, RelayWait

HEAD_START_MS = 1_000  # For a direct path that has just worked, or may, to mend by itself.
TRY_DIRECT_MS_MIN = 2_000
TRY_DIRECT_MS_MAX = 5 * 60_000


class RelayFallback:
    def __init__(self, loop: Loop, identity: Identity, seat: Seat, owner: Owner) -> None:
        self._new_wait = partial(RelayWait, loop, identity, seat, owner)
        self._is_dialler = seat is Seat.GUEST
        self._wait: RelayWait | None = None
        self._was_relayed = False
        self._head_start_ms = HEAD_START_MS
        self._backoff = Backoff()
        self._direct_at_ms = self._direct_pause_ms = 0

    @property
    def problem(self) -> Problem | None:
        return self._wait.problem if self._wait else None

    def note_loss(self, connection: Connection) -> None:
        """Connections that keep ending at once must not have us hammer a relay either."""
        if connection.is_relayed and connection.channel.awake_ms < FORGIVEN_AFTER_MS:
            self._head_start_ms = self._backoff.next_pause_ms()
        else:
            self._backoff.reset()
            self._head_start_ms = 0 if connection.is_relayed else HEAD_START_MS

    def seek(self, relays: tuple[Address, ...], series_id: bytes, down_ms: int) -> None:
        if relays and not self._wait and down_ms >= self._head_start_ms:
            self._wait = self._new_wait(relays, Place(series_id, self._is_dialler))

    def stop(self, keep: Connection | None = None) -> None:
        if self._wait:
            self._wait.close(keep)
            self._wait = None
        if keep:
            self._was_relayed = keep.is_relayed
            self._direct_at_ms, self._direct_pause_ms = 0, TRY_DIRECT_MS_MIN

    def is_time_to_try_direct(self) -> bool:
        """True at once on a new relayed connection, and then ever more seldom."""
        if not self._was_relayed or now_ms() < self._direct_at_ms:
            return False
        self._direct_at_ms = now_ms() + self._direct_pause_ms
        self._direct_pause_ms = min(2 * self._direct_pause_ms, TRY_DIRECT_MS_MAX)
        return True
