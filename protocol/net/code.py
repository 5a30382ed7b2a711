"""The twelve digits that a host reads out: six say where to meet, and six are a password."""

import re
import secrets
import unicodedata
from dataclasses import dataclass, field

from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.trouble import BadAddress

DIGITS = 12
PLACE_DIGITS = 6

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
    return _from_digits(f"{secrets.randbelow(10**DIGITS):0{DIGITS}}")


def find_code(text: str) -> Code | None:
    """The code that is typed here or pasted in a message. Raise Problem if digits are missing."""
    text = unicodedata.normalize("NFKC", text)
    text = "".join(char for char in text if unicodedata.category(char) != "Cf").strip()
    found = _ALONE.fullmatch(text) or _IN_A_MESSAGE.search(" " + text if " " in text else text)
    digits = re.sub("[^0-9]", "", found[0]) if found else ""
    if digits and len(digits) != DIGITS:
        raise Problem(BadAddress.CODE_LENGTH, count=len(digits))
    return _from_digits(digits) if digits else None


def _from_digits(digits: str) -> Code:
    return Code(digits[:PLACE_DIGITS], digits[PLACE_DIGITS:])
