"""From the bytes of a GCG file to its numbered lines."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass

from stavrolexo.core.formats.gcg.syntax import FILE_BYTES_MAX, BadGcg, at_line, quoted
from stavrolexo.core.problems import Problem
from stavrolexo.core.text import composed

MOVE = ">"

_LINE_END = re.compile(r"\r\n|\r|\n")
_HEADER = re.compile(r"#(\S*)\s*(.*)", re.DOTALL)
_DECLARED_UTF8 = re.compile(rb"\s*#character-encoding\s+utf-?8", re.IGNORECASE)
_RUN_ON = ("note", "description")


@dataclass(frozen=True)
class GcgLine:
    number: int
    keyword: str  # A header's name in small letters, or MOVE.
    text: str
    is_ended: bool = True  # A line end follows, so the file was not cut inside it.


def read_lines(data: bytes) -> list[GcgLine]:
    """The headers and moves, with the bare lines that a note runs over joined to it."""
    rows = _LINE_END.split(_decode(data))
    found: list[tuple[int, str, list[str]]] = []
    for number, row in enumerate(map(str.strip, rows), 1):
        if "\0" in row:
            raise at_line(number, Problem(BadGcg.NOT_TEXT))
        if header := _HEADER.fullmatch(row):
            found.append((number, header[1].lower().replace(MOVE, ""), [header[2]]))
        elif row.startswith(MOVE):
            found.append((number, MOVE, [row[1:]]))
        elif found and found[-1][1] in _RUN_ON:
            found[-1][2].append(row)
        elif row:
            raise at_line(number, Problem(BadGcg.NOT_GCG, found=quoted(row)))
    return [
        GcgLine(number, key, " ".join(parts), number < len(rows)) for number, key, parts in found
    ]


def _decode(data: bytes) -> str:
    if len(data) > FILE_BYTES_MAX:
        raise Problem(BadGcg.TOO_BIG, kilobytes=FILE_BYTES_MAX // 1024)
    is_utf16 = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        if is_utf16 or _DECLARED_UTF8.match(data):
            raise at_line(data.count(b"\n", 0, error.start) + 1, Problem(BadGcg.NOT_UTF8)) from None
        text = data.decode("cp1252", errors="replace")  # Latin-1, as Windows writes it.
    return composed(text.removesuffix("\x1a"))  # DOS's end-of-file mark.
