"""One player's own measure of time. It never decides whether an entry is valid."""

from stavrolexo.protocol.terms import TURN_SECONDS_MAX

OVERDUE_SHOWN_MS = 10_000
CLAIM_AFTER_MS = 60_000
LIVE_TURN_MS_MAX = 600_000  # With longer turns, or no limit, players come and go between moves.
SLEEP_GAP_MS = 5000
# Half of what a claim needs: the two clocks start at different moments, and run at their own rates.
_MAY_BE_CLAIMED_MS = CLAIM_AFTER_MS // 2


class Clock:
    """Times whatever the main line is waiting for: a turn, or an answer that is due at once."""

    def __init__(self, turn_seconds: int | None, now_ms: int, *, is_reopened: bool) -> None:
        self.limit_ms = None if turn_seconds is None else turn_seconds * 1000
        self.position = -1
        self.is_running = False
        self._turn_ms = self.limit_ms or TURN_SECONDS_MAX * 1000  # What the other may take.
        self._is_live = self._turn_ms <= LIVE_TURN_MS_MAX
        self._is_connected = False
        self._elapsed_ms = 0
        self._connected_ms = 0  # The part of that in which the other player was there.
        self._read_at_ms = now_ms
        self._restarted_at = -1
        self._claims_from_ms = now_ms + (CLAIM_AFTER_MS if is_reopened else 0)
        self._watches_for_sleep = False
        self._was_away = False  # For long enough to be claimed against, and not heard from since.
        self._back_until_ms = now_ms

    def watch_for_sleep(self, now_ms: int) -> None:
        """For a driver that ticks every second or so: a longer gap means that we slept."""
        self._watches_for_sleep = False  # It starts now, so no earlier gap counts.
        self._advance(now_ms)
        self._watches_for_sleep = True

    def restore(self, position: int, elapsed_ms: int) -> None:
        self.position, self._elapsed_ms = position, elapsed_ms

    def follow(self, position: int, is_running: bool, now_ms: int) -> None:
        """Start afresh if the main line has moved, and stop or go on as told."""
        self._advance(now_ms)
        if position != self.position:
            self._elapsed_ms = self._connected_ms = 0
        self.position, self.is_running = position, is_running

    def restart_once(self, now_ms: int) -> None:
        """Their time starts when our move reaches them. They could lie about that, so only once."""
        if self._restarted_at != self.position:
            self._advance(now_ms)
            self._restarted_at, self._elapsed_ms, self._connected_ms = self.position, 0, 0

    def hear(self, is_connected: bool, now_ms: int) -> None:
        self._advance(now_ms)
        self._is_connected = is_connected

    def elapsed_ms(self, now_ms: int) -> int:
        return self._elapsed_ms + (self._unread_ms(now_ms) if self.is_running else 0)

    def left_ms(self, now_ms: int) -> int | None:
        return None if self.limit_ms is None else self.limit_ms - self.elapsed_ms(now_ms)

    def overdue_ms(self, is_turn: bool, now_ms: int) -> int:
        """How late the player who owes the next entry is with it."""
        if not self.is_running:
            return 0
        elapsed_ms = self.elapsed_ms(now_ms)
        if is_turn:
            return elapsed_ms - self._turn_ms
        if self._is_live:
            return elapsed_ms
        return max(self._connected_for_ms(now_ms), elapsed_ms - self._turn_ms)

    def claim_in_ms(self, is_turn: bool, now_ms: int) -> int | None:
        """How much longer we must wait before a claim, or None while the clock is stopped."""
        if not self.is_running:
            return None
        if self._is_live:
            wait_ms = CLAIM_AFTER_MS - self.overdue_ms(is_turn, now_ms)
        else:
            wait_ms = 2 * self._turn_ms - self.elapsed_ms(now_ms)
            if not is_turn:
                wait_ms = min(wait_ms, CLAIM_AFTER_MS - self._connected_for_ms(now_ms))
        grace_ms = CLAIM_AFTER_MS if self._has_slept(now_ms) else self._claims_from_ms - now_ms
        return max(0, wait_ms, grace_ms)

    def allows_claim(self, is_turn: bool, now_ms: int) -> bool:
        return self.claim_in_ms(is_turn, now_ms) == 0

    # Whether the other player could fairly claim against us.

    def note_absence(self, away_ms: int) -> None:
        """Our program was closed or asleep for this long."""
        self._was_away |= away_ms >= (_MAY_BE_CLAIMED_MS if self._is_live else self._turn_ms)

    def note_lateness(self, is_turn: bool, now_ms: int) -> None:
        """We owe the next entry."""
        self._was_away |= self.overdue_ms(is_turn, now_ms) >= _MAY_BE_CLAIMED_MS

    def note_return(self, now_ms: int) -> None:
        """We have heard from them again, so any claim that they made is about to arrive."""
        self._advance(now_ms)
        if self._was_away:
            self._was_away, self._back_until_ms = False, now_ms + CLAIM_AFTER_MS

    def has_kept_them_waiting(self, now_ms: int) -> bool:
        self._advance(now_ms)
        return self._was_away or now_ms < self._back_until_ms

    def _unread_ms(self, now_ms: int) -> int:
        return max(0, now_ms - self._read_at_ms)

    def _has_slept(self, now_ms: int) -> bool:
        return self._watches_for_sleep and self._unread_ms(now_ms) > SLEEP_GAP_MS

    def _connected_for_ms(self, now_ms: int) -> int:
        counts = self.is_running and self._is_connected and not self._has_slept(now_ms)
        return self._connected_ms + (self._unread_ms(now_ms) if counts else 0)

    def _advance(self, now_ms: int) -> None:
        if now_ms <= self._read_at_ms:
            return
        if self._has_slept(now_ms):  # They may have moved in time, and need a moment to tell us.
            self._claims_from_ms = now_ms + CLAIM_AFTER_MS
            self.note_absence(self._unread_ms(now_ms))
        self._elapsed_ms = self.elapsed_ms(now_ms)
        self._connected_ms = self._connected_for_ms(now_ms)
        self._read_at_ms = now_ms
