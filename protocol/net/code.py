"""The twelve digits that a host reads out: six say where to meet, and six are a password."""

import re
import secrets
import unicodedata
from dataclasses import dataclass, field

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.trouble import BadAddress

DIGITS = 12
PLACE_DIGITS = 6
# Every place leaves this remainder, which one wrong digit or two swapped ones always change.
# Otherwise a slip would show only after a long wait: a relay never says that nobody is there.
_PLACES = range(8, 10**PLACE_DIGITS, 13)

# No dots: 192.168.100.200 has twelve digits too. Chat programs turn a hyphen into other dashes.
_GAP = r"[\s\u2010-\u2015\u2212-]"
_ALONE = re.compile(rf"(?:[0-9]|{_GAP})+")
_IN_A_MESSAGE = re.compile(
    rf"(?<=[\s:«“\"'(])(?<![0-9]\s)(?:[0-9]{{4}}{_GAP}?){{2}}[0-9]{{4}}(?!\w|{_GAP}[0-9])"
)


@dataclass(frozen=True)
class Code:
    place: str  # A relay and the local network learn this half.
    password: str = field(repr=False)

    def __str__(self) -> str:
        return in_groups(self.place + self.password)

    @property
    def meeting(self) -> bytes:
        return b"code " + self.place.encode()


def in_groups(digits: str) -> str:
    return " ".join(digits[start : start + 4] for start in range(0, len(digits), 4))


def new_code() -> Code:
    password = secrets.randbelow(10 ** (DIGITS - PLACE_DIGITS))
    return Code(f"{secrets.choice(_PLACES):06}", f"{password:06}")


def find_code(text: str) -> Code | None:
    """The code that is typed here or pasted in a message. Raise Problem if it cannot be one."""
    text = unicodedata.normalize("NFKC", text)
    text = "".join(char for char in text if unicodedata.category(char) != "Cf").strip()
    found = _ALONE.fullmatch(text) or _IN_A_MESSAGE.search(" " + text if " " in text else text)
    digits = re.sub("[^0-9]", "", found[0]) if found else ""
    if not digits:
        return None
    if len(digits) != DIGITS:
        raise Problem(BadAddress.CODE_LENGTH, count=len(digits))
    if int(digits[:PLACE_DIGITS]) not in _PLACES:
        raise Problem(BadAddress.CODE_SLIP)
    return Code(digits[:PLACE_DIGITS], digits[PLACE_DIGITS:])
