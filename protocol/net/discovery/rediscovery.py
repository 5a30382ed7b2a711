"""Lets two parted players find each other on a LAN, even if both have new addresses."""

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import digest
from stavrolexo.protocol.net.addresses import ADDRESSES_MAX, Address
from stavrolexo.protocol.net.discovery.mdns import Announcer, Browser

KIND = "_stavrolexo-r._tcp.local."


class LanRediscovery:
    """Announces a tag that only the other player can recognise, and looks for theirs."""

    def __init__(self, series_id: bytes, seat: Seat, listening: tuple[Address, ...]) -> None:
        self._wanted = _tag(series_id, seat.other).encode()
        self._browser = Browser(KIND, listening)
        text = {"seat": _tag(series_id, seat)}
        self._announcer = listening and Announcer(KIND, None, listening, text)

    @property
    def found(self) -> tuple[Address, ...]:
        services = self._browser.services.values()
        theirs = [each for each in services if each.text.get(b"seat") == self._wanted]
        return tuple(address for each in theirs for address in each.addresses)[-2 * ADDRESSES_MAX :]

    def close(self) -> None:
        self._browser.close()
        if self._announcer:
            self._announcer.close()


def _tag(series_id: bytes, seat: Seat) -> str:
    return digest("reunion", series_id, seat)[:12].hex()
