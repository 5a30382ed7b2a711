"""Which friend to look for next at a relay, within an allowance that keeps us quiet."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from stavrolexo.core.clock import now_ms

ALLOWANCE_MAX = 64  # Connections, for a start and for whenever the player asks.
ALLOWANCE_EVERY_MS = 150_000
AFTER_OUTAGE = 8
OUTAGES_APART_MS = 30 * 60_000
AGAIN_MS = 30 * 60_000  # Only in case a friend's own knock went astray.
RETRY_MS = 700
RETRIES_MAX = 4
LOST_MS = 2_000


class Knock(NamedTuple):
    key: bytes
    at_doorbell: bool  # Or else at the pair's own place, in case their doorbell has changed.


class Knocks:
    def __init__(self) -> None:
        self._due_ms: dict[Knock, int] = {}  # One that is absent is due.
        self._urgent: set[Knock] = set()
        self._retries: dict[Knock, int] = {}
        self._seen_ms: dict[bytes, int] = {}
        self._allowance = float(ALLOWANCE_MAX)
        self._counted_ms = now_ms()
        self._outage_ms: int | None = None

    def look_for_all(self, keys: Iterable[bytes]) -> None:
        """The player has asked, or is on another network."""
        self._allowance = ALLOWANCE_MAX
        self._make_due(keys)

    def after_outage(self, keys: Iterable[bytes]) -> None:
        """A relay that comes and goes must not buy more than a few knocks."""
        if self._outage_ms is None or now_ms() - self._outage_ms >= OUTAGES_APART_MS:
            self._outage_ms = now_ms()
            self._allowance = max(self._allowance, AFTER_OUTAGE)
        self._make_due(keys)

    def hurry(self, key: bytes) -> None:
        """The player has something for this friend, which no allowance holds up."""
        self._make_due([key])
        self._urgent.update(_both(key))

    def look_again(self, key: bytes, seconds: int) -> None:
        """Their link has ended: by agreement for `seconds`, or else for no known reason."""
        self._seen_ms[key] = now_ms()
        for knock in _both(key):
            self._due_ms[knock] = now_ms() + max(seconds * 1000, LOST_MS)
            self._retries.pop(knock, None)
            self._urgent.discard(knock)

    def try_again(self, knock: Knock) -> None:
        self._retries[knock] = tries = self._retries.get(knock, 0) + 1
        if tries <= RETRIES_MAX:
            self._due_ms[knock] = now_ms() + RETRY_MS * tries
            self._urgent.add(knock)

    def take(self, keys: Collection[bytes], is_worth: Callable[[Knock], bool]) -> Knock | None:
        """The most pressing knock that is due. `keys` has the likeliest friends first."""
        now = now_ms()
        earned = (now - self._counted_ms) / ALLOWANCE_EVERY_MS
        self._allowance, self._counted_ms = min(self._allowance + earned, ALLOWANCE_MAX), now
        if self._allowance >= 1:
            knocks = [knock for key in keys for knock in _both(key)]
        else:
            knocks = [knock for knock in self._urgent if knock.key in keys]
        due = [each for each in knocks if self._due_ms.get(each, 0) <= now and is_worth(each)]
        if knock := min(due, key=self._rank, default=None):
            self._due_ms[knock] = now + AGAIN_MS
            self._urgent.discard(knock)
        return knock

    def spend(self) -> None:
        self._allowance = max(self._allowance - 1, -ALLOWANCE_MAX)

    def _rank(self, knock: Knock) -> tuple[bool, bool, bool, bool, int]:
        is_lately_seen = now_ms() - self._seen_ms.get(knock.key, -AGAIN_MS) < AGAIN_MS
        due_ms = self._due_ms.get(knock, 0)
        is_first = knock.at_doorbell and is_lately_seen and knock.key in self._seen_ms
        return knock not in self._urgent, not is_first, due_ms > 0, not knock.at_doorbell, due_ms

    def _make_due(self, keys: Iterable[bytes]) -> None:
        for key in keys:
            for knock in _both(key):
                self._due_ms.pop(knock, None)
                self._retries.pop(knock, None)


def _both(key: bytes) -> tuple[Knock, Knock]:
    return Knock(key, True), Knock(key, False)
