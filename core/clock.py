"""The one clock that the window, the match and the network share."""

import sys
import time


def now_ms() -> int:
    """Never set back, and running on while the computer sleeps, as a friend's clock does.

    `time.monotonic` does that on Windows, but stops on Linux and macOS.
    """
    if sys.platform == "linux":
        now_ns = time.clock_gettime_ns(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        now_ns = time.clock_gettime_ns(time.CLOCK_MONOTONIC)
    else:
        now_ns = time.monotonic_ns()
    return now_ns // 1_000_000
