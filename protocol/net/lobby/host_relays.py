"""A waiting host's two places at each relay: its invite's, and its code's.

They are apart because anyone can guess where a code meets. There the code alone lets one in.
"""

from functools import partial

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link.connection import Owner
from stavrolexo.protocol.net.link.loop import Loop
from stavrolexo.protocol.net.link.relay import Place, RelayWait


class HostRelays:
    def __init__(self, loop: Loop, identity: Identity) -> None:
        self._new_wait = partial(RelayWait, loop, identity, Seat.HOST, takes_many=True)
        self._relays: tuple[Address, ...] = ()
        self._waits: dict[bytes, RelayWait] = {}

    @property
    def problem(self) -> Problem | None:
        return next((wait.problem for wait in self._waits.values() if wait.problem), None)

    def wait_at(self, relays: tuple[Address, ...], owners: dict[bytes, Owner]) -> None:
        """Wait at these meetings and no others. Each one's connections go to its owner."""
        for meeting in list(self._waits):
            if relays != self._relays or meeting not in owners:
                self._waits.pop(meeting).close()
        self._relays = relays
        for meeting in owners.keys() - self._waits.keys():
            place = Place(meeting, is_dialler=False)
            self._waits[meeting] = self._new_wait(owners[meeting], relays, place)

    def close(self) -> None:
        """Connections whose peer is known are left to their owners."""
        while self._waits:
            self._waits.popitem()[1].close()
