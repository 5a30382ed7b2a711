"""How long to leave a relay alone before asking it again."""

import random

PAUSE_MS_MIN = 250
PAUSE_MS_MAX = 60_000
FORGIVEN_AFTER_MS = 10_000  # Each such time that a relay serves us undoes one failure.


class Backoff:
    def __init__(self) -> None:
        self.failures = 0

    def next_pause_ms(self, most_ms: int = PAUSE_MS_MAX) -> int:
        """Twice the last. By chance a little less, or a relay that restarts meets all at once."""
        pause_ms: int = min(PAUSE_MS_MIN * 2**self.failures, most_ms)
        self.failures += pause_ms < most_ms
        return round(pause_ms * random.uniform(0.75, 1))

    def forgive(self, good_ms: int) -> None:
        self.failures = max(self.failures - good_ms // FORGIVEN_AFTER_MS, 0)

    def reset(self) -> None:
        self.failures = 0
