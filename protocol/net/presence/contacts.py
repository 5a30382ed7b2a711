"""A friend as the network knows one, and the places at a relay where two friends meet."""

from dataclasses import dataclass

from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.net.link.relay import Place

CONTACTS_MAX = 256
DOORBELL_BYTES = 32
DAY_S = 24 * 3600
CLOCK_ERROR_S = 3600  # How far two friends' clocks may differ with no harm at midnight.


@dataclass(frozen=True)
class Contact:
    """A doorbell is a secret that a player gives to every friend, and waits at for all of them."""

    key: bytes
    secret: bytes  # Known to us and this friend alone.
    doorbell: bytes = b""  # Theirs, if we have been told.
    knows_our_doorbell: bool = False


def day_of(time_s: float) -> int:
    return max(int(time_s // DAY_S), 0)


def days_near(time_s: float) -> list[int]:
    """Today, and around midnight also the day that it may be for a friend."""
    return list(dict.fromkeys(day_of(time_s + by) for by in (0, -CLOCK_ERROR_S, CLOCK_ERROR_S)))


def doorbell_place(doorbell: bytes, day: int, *, is_caller: bool) -> Place:
    """Callers share a side, so the relay never joins two of them to each other."""
    return Place(digest("doorbell", doorbell, day), is_caller)


def pair_place(own_key: bytes, contact: Contact, day: int) -> Place:
    """For two friends of whom one lacks the other's doorbell. Either may be there first."""
    return Place(digest("pair-place", contact.secret, day), own_key < contact.key)
