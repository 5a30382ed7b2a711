"""Time in a game where nobody else is waiting."""

from stavrolexo.core.clock import now_ms

# A running match looks at the time twice a second, so a longer gap means that nothing ran.
GAP_MAX_MS = 2500


class PracticeClock:
    """It stands still while it is held, and while the machine sleeps."""

    def __init__(self) -> None:
        self.is_held = False
        self.real_ms = now_ms()  # When it was last read.
        self.sleeps = 0  # How often the machine has slept.
        self._behind_ms = 0

    def now_ms(self) -> int:
        last_ms, self.real_ms = self.real_ms, now_ms()
        has_slept = self.real_ms - last_ms > GAP_MAX_MS
        self.sleeps += has_slept
        if self.is_held or has_slept:
            self._behind_ms += self.real_ms - last_ms
        return self.real_ms - self._behind_ms

    def hold(self, is_held: bool) -> None:
        self.now_ms()
        self.is_held = is_held
