"""Opening a word-list file as text, however it was packed and encoded."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable

from stavrolexo.core.problems import Problem, Reason

MEGABYTES_MAX = 256
BYTES_MAX = MEGABYTES_MAX * 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_PACKINGS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ": lzma.LZMAFile,
    rb"BZh\d1AY": bz2.BZ2File,
}
_DOCUMENT = re.compile(
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|%PDF|\{\\rtf|\s*<(?:!doctype|html|\?xml)", re.I
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1b-\x1f]")  # Old editors end a file with \x1a.
_SAMPLE_BYTES = 1 << 20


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
    encoding = encoding or _encoding_of(data)
    try:
        return _checked(data.decode(encoding)), encoding
    except UnicodeDecodeError as error:
        line = _checked(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise Problem(BadWordFile.ENCODING, line=line, encoding=encoding.upper()) from None
    except (LookupError, ValueError):
        raise Problem(BadWordFile.UNKNOWN_ENCODING, encoding=encoding) from None


def _checked(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u2028", "\n")
    if control := _CONTROL.search(text):
        raise Problem(BadWordFile.BINARY, line=text.count("\n", 0, control.start()) + 1)
    return text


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


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    # In UTF-16 every other byte of Latin text is 0, and of Greek text 3.
    for encoding, high in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if high.count(0) + high.count(3) > 0.9 * len(high):
            return encoding
    # Only the bytes outside ASCII tell the rest apart, and they may all lie near the end.
    first = re.search(rb"[\x80-\xff]", data)
    start = max(first.start() - 1, 0) if first else 0
    return _encoding_of_letters(data[start : start + _SAMPLE_BYTES])


def _encoding_of_letters(sample: bytes) -> str:
    # A few bad bytes among good UTF-8 are damage to report, and not another encoding.
    text = sample.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) - bad >= bad:
        return "utf-8"
    # Greek letters stand beside each other; the é of café stands beside plain ones.
    greek = len(re.findall(rb"[\xa2\xb6-\xff]{2}", sample))
    if greek <= len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", sample)):
        return "windows-1252"
    # The two Greek code pages differ in one letter, Ά.
    is_iso = re.search(rb"\xb6[\xc0-\xff]|[\xc0-\xff]\xb6", sample) and not re.search(
        rb"[\x80-\x9f]", sample
    )
    return "iso-8859-7" if is_iso else "windows-1253"
