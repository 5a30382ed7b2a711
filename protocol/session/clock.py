"""One player's own measure of time. It never decides whether an entry is valid."""

OVERDUE_SHOWN_MS = 10_000
CLAIM_AFTER_MS = 60_000


class Clock:
    """Times whatever the main line is waiting for: a turn, or an answer that is due at once."""

    def __init__(self, turn_seconds: int | None, now_ms: int, *, is_reopened: bool) -> None:
        self.limit_ms = None if turn_seconds is None else turn_seconds * 1000
        self.position = -1
        self.is_running = False
        self._elapsed_ms = 0
        self._since_ms = now_ms
        self._restarted_at = -1
        self._silent_since_ms: int | None = now_ms
        self._claims_from_ms = now_ms + (CLAIM_AFTER_MS if is_reopened else 0)

    def restore(self, position: int, elapsed_ms: int) -> None:
        self.position, self._elapsed_ms = position, elapsed_ms

    def follow(self, position: int, is_running: bool, now_ms: int) -> None:
        """Start afresh if the main line has moved, and stop or go on as told."""
        if (position, is_running) != (self.position, self.is_running):
            self._elapsed_ms = self.elapsed_ms(now_ms) if position == self.position else 0
            self.position, self.is_running, self._since_ms = position, is_running, now_ms

    def restart_once(self, now_ms: int) -> None:
        """Their time starts when our move reaches them. They could lie about that, so only once."""
        if self._restarted_at != self.position:
            self._restarted_at, self._elapsed_ms, self._since_ms = self.position, 0, now_ms

    def hear(self, is_connected: bool, now_ms: int) -> None:
        if is_connected:
            self._silent_since_ms = None
        elif self._silent_since_ms is None:
            self._silent_since_ms = now_ms

    def elapsed_ms(self, now_ms: int) -> int:
        return self._elapsed_ms + (max(0, now_ms - self._since_ms) if self.is_running else 0)

    def left_ms(self, now_ms: int) -> int | None:
        return None if self.limit_ms is None else self.limit_ms - self.elapsed_ms(now_ms)

    def overdue_ms(self, is_turn: bool, now_ms: int) -> int:
        """How late the other player is with what they owe."""
        if not self.is_running:
            return 0
        if self.limit_ms is not None:
            return self.elapsed_ms(now_ms) - (self.limit_ms if is_turn else 0)
        return 0 if self._silent_since_ms is None else now_ms - self._silent_since_ms

    def allows_claim(self, is_turn: bool, now_ms: int) -> bool:
        return now_ms >= self._claims_from_ms and self.overdue_ms(is_turn, now_ms) >= CLAIM_AFTER_MS
