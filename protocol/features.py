"""What a program can do beyond the first release's protocol. Two use what both of them list."""

from enum import StrEnum


class Feature(StrEnum):
    """A member's value travels in the handshake, so it never changes its meaning."""

    SKIP_UNKNOWN = "skip"  # Unsigned messages and fields that are not known are ignored.
    RULES_2 = "zoo-2"  # New games are opened under these rules: see docs/protocol.md.
    RELAY = "relay"  # A game can go through a relay, and from there to a direct path.
    CODE = "code"  # A guest can ask to join with the code that the host read out.
    GOODBYE = "goodbye"  # A player who leaves on purpose says so.
    DECLINE_REMATCH = "decline-rematch"  # A request for a rematch can be answered with no.
    FACE = "face"  # A player can show the face that they picked.
    RECEIPTS = "receipts"  # A line of chat is sent again until it is confirmed.


FEATURES: frozenset[str] = frozenset(Feature)
