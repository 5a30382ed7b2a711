"""What a waiting host says about its game on the LAN."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from stavrolexo.core.problems import Problem
from stavrolexo.core.text import clean_name
from stavrolexo.protocol import wire
from stavrolexo.protocol.net.code import Code
from stavrolexo.protocol.terms import TURN_SECONDS_MAX

KIND = "_stavrolexo._tcp.local."


@dataclass(frozen=True)
class Announcement:
    name: str
    tiles: str
    turn_seconds: int | None

    def to_text(self, code: Code | None = None) -> dict[str, str]:
        """The TXT record. A name of 32 characters takes at most 128 of an item's 255 bytes."""
        text = {"name": self.name, "tiles": self.tiles, "turn": str(self.turn_seconds or 0)}
        return text | ({"place": code.place} if code else {})


def is_for_code(text: Mapping[bytes, bytes | None], code: Code) -> bool:
    return text.get(b"place") == code.place.encode()


def read_announcement(text: Mapping[bytes, bytes | None]) -> Announcement:
    """Read anybody's TXT record, or raise Problem."""
    name, tiles, turn = (
        clean_name((text.get(key) or b"").decode(errors="replace"))
        for key in (b"name", b"tiles", b"turn")
    )
    if not (name and tiles and re.fullmatch("[0-9]+", turn) and int(turn) <= TURN_SECONDS_MAX):
        raise Problem(wire.Broken.MALFORMED)
    return Announcement(name, tiles, int(turn) or None)
