"""What a program can do beyond the first release's protocol. Two use what both of them list."""

from enum import StrEnum


class Feature(StrEnum):
    """A member's value travels in the handshake, so it never changes its meaning."""

    SKIP_UNKNOWN = "skip"  # Unsigned messages and fields that are not known are ignored.
    DECLINE_REMATCH = "decline-rematch"  # A request for a rematch can be answered with no.


FEATURES: frozenset[str] = frozenset(Feature)
