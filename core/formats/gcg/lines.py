"""From the bytes of a GCG file to its numbered lines."""

import re
from dataclasses import dataclass

from stavrolexo.core.encoding import UnreadableText, decode_text, is_code_page, looks_garbled
from stavrolexo.core.formats.gcg.syntax import FILE_BYTES_MAX, BadGcg, at_line, quoted
from stavrolexo.core.problems import Problem
from stavrolexo.core.text import composed

MOVE = ">"

_HEADER = re.compile(r"#(\S*)\s*(.*)", re.DOTALL)
_DECLARATION = re.compile(
    rb"(?:\A|[\r\n])[ \t]*#character-encoding[ \t]+([!-~]{1,40})", re.IGNORECASE
)
_LATIN_1 = re.compile(r"iso.?8859.?1|latin.?1", re.IGNORECASE)
_RUN_ON = ("note", "description")


@dataclass(frozen=True)
class GcgLine:
    number: int
    keyword: str  # A header's name in small letters, or MOVE.
    text: str
    is_ended: bool = True  # A line end follows, so the file was not cut inside it.
    code_page: str = ""  # What it was read as, if that was not Unicode.


def read_lines(data: bytes) -> list[GcgLine]:
    """The headers and moves, with the bare lines that a note runs over joined to it."""
    text, code_page, is_guess = _decode(data)
    rows = text.split("\n")
    found: list[tuple[int, str, list[str]]] = []
    for number, row in enumerate(map(str.strip, rows), 1):
        if "\0" in row:
            raise at_line(number, Problem(BadGcg.NOT_TEXT))
        if is_guess and row.startswith("#player") and any(map(looks_garbled, row.split())):
            cause = Problem(BadGcg.GARBLED, found=quoted(row), encoding=code_page)
            raise at_line(number, cause)
        if header := _HEADER.fullmatch(row):
            found.append((number, header[1].lower().replace(MOVE, ""), [header[2]]))
        elif row.startswith(MOVE):
            found.append((number, MOVE, [row[1:]]))
        elif found and found[-1][1] in _RUN_ON:
            found[-1][2].append(row)
        elif row:
            raise at_line(number, Problem(BadGcg.NOT_GCG, found=quoted(row)))
    return [
        GcgLine(number, key, " ".join(parts), number < len(rows), code_page)
        for number, key, parts in found
    ]


def _decode(data: bytes) -> tuple[str, str, bool]:
    """The text, its code page if it has one, and whether that had to be guessed."""
    if len(data) > FILE_BYTES_MAX:
        raise Problem(BadGcg.TOO_BIG, kilobytes=FILE_BYTES_MAX // 1024)
    declaration = _DECLARATION.search(data)
    stated = declaration[1].decode() if declaration else None
    if stated and _LATIN_1.fullmatch(stated):
        stated = "windows-1252"  # What Windows writes under that name.
    try:
        text, encoding = decode_text(data, stated)
    except UnreadableText as error:
        raise at_line(error.line, _why_unreadable(error.encoding)) from None
    except LookupError:
        raise Problem(BadGcg.UNKNOWN_ENCODING, encoding=stated) from None
    code_page = "" if _is_unicode(encoding) else encoding.upper()
    return composed(text), code_page, not stated and is_code_page(encoding)


def _why_unreadable(encoding: str | None) -> Problem:
    if encoding is None:
        return Problem(BadGcg.NOT_TEXT)
    if _is_unicode(encoding):
        return Problem(BadGcg.NOT_UTF8)
    return Problem(BadGcg.ENCODING, encoding=encoding.upper())


def _is_unicode(encoding: str) -> bool:
    return encoding.lower().startswith("utf")
