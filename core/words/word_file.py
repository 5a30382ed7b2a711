"""Opening a word-list file as text, however it was packed and encoded."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable

from stavrolexo.core.encoding import UnreadableText, decode_text
from stavrolexo.core.problems import Problem, Reason

MEGABYTES_MAX = 256
BYTES_MAX = MEGABYTES_MAX * 1024 * 1024

_PACKINGS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ": lzma.LZMAFile,
    rb"BZh\d1AY": bz2.BZ2File,
}
_DOCUMENT = re.compile(
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|%PDF|\{\\rtf|\s*<(?:!doctype|html|\?xml)", re.I
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1b-\x1f]")  # Old editors end a file with \x1a.


class BadWordFile(Reason):
    PACKING = "word_file.packing"
    TOO_BIG = "word_file.too_big"
    DOCUMENT = "word_file.document"
    BINARY = "word_file.binary"
    ENCODING = "word_file.encoding"
    UNKNOWN_ENCODING = "word_file.unknown_encoding"


def word_file_text(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Return the file's text with every line ending in a line feed, and its encoding."""
    data = _unpacked(data)
    if _DOCUMENT.match(data):
        raise Problem(BadWordFile.DOCUMENT)
    try:
        text, encoding = decode_text(data, encoding)
    except UnreadableText as error:
        if error.encoding is None:
            raise Problem(BadWordFile.BINARY, line=error.line) from None
        used = error.encoding.upper()
        raise Problem(BadWordFile.ENCODING, line=error.line, encoding=used) from None
    except LookupError:
        raise Problem(BadWordFile.UNKNOWN_ENCODING, encoding=encoding) from None
    if control := _CONTROL.search(text):
        raise Problem(BadWordFile.BINARY, line=text.count("\n", 0, control.start()) + 1)
    return text.replace("\u2028", "\n"), encoding


def _unpacked(data: bytes) -> bytes:
    try:
        for magic, open_packed in _PACKINGS.items():
            if re.match(magic, data):
                with open_packed(io.BytesIO(data)) as file:
                    data = file.read(BYTES_MAX + 1)
                break
    except (EOFError, OSError, lzma.LZMAError, zlib.error):
        raise Problem(BadWordFile.PACKING) from None
    if len(data) > BYTES_MAX:
        raise Problem(BadWordFile.TOO_BIG, megabytes=MEGABYTES_MAX)
    return data
