import sys
import time

import pytest

from stavrolexo.core.clock import now_ms

AWAKE_NS, ASLEEP_NS = 7 * 10**9, 190 * 10**9


@pytest.mark.parametrize(
    ("platform", "counts_sleep"),
    [("linux", "CLOCK_BOOTTIME"), ("darwin", "CLOCK_MONOTONIC"), ("win32", "monotonic")],
)
def test_the_clock_counts_sleep_on_every_system(platform, counts_sleep, monkeypatch):
    """Each system is simulated: all but one of its clocks stood still in the sleep."""

    def read(name):
        return AWAKE_NS + ASLEEP_NS * (name == counts_sleep)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        for name in ("CLOCK_BOOTTIME", "CLOCK_MONOTONIC"):
            patch.setattr(time, name, name, raising=False)
        patch.setattr(time, "clock_gettime_ns", read, raising=False)
        patch.setattr(time, "monotonic_ns", lambda: read("monotonic"))
        read_ms = now_ms()
    assert read_ms == 197_000
