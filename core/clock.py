"""The one clock that the window, the match and the network share."""

import time


def now_ms() -> int:
    return time.monotonic_ns() // 1_000_000
