"""Turning the bytes of a player's file into text: word lists, GCG and tile sets alike."""

import re
from collections.abc import Sequence

# chardet's name for each encoding that it may choose, and the name that players know it by.
_UNICODE = {
    "ascii": "utf-8",
    "utf-8": "utf-8",
    "utf-8-sig": "utf-8",
    "utf-16": "utf-16",
    "utf-16-le": "utf-16-le",
    "utf-16-be": "utf-16-be",
    "utf-32": "utf-32",
}
_CODE_PAGES = {
    "cp1252": "windows-1252",
    "cp1253": "windows-1253",
    "iso8859-7": "iso-8859-7",
    "mac-greek": "mac-greek",
    "cp737": "cp737",
    "cp1251": "windows-1251",
}
CODE_PAGES = tuple(_CODE_PAGES)
RARE_CODE_PAGES = ("mac-greek", "cp737", "windows-1251")

# chardet weighs only the start of what it is given, where a long list may be all ASCII.
_ASCII_START = re.compile(rb"[\0-\x7f]*")
_CONTEXT_BYTES = 64

_NO_SPELLING = re.compile(
    r"""
      [A-Za-z][Ά-ӿ] | [Ά-ӿ][A-Za-z]              # Two alphabets.
    | [À-ÿ]{3} | ^[À-ÿ]{2}$                      # Greek, read as Western.
    | [ά-ώ][Ά-ΏΑ-Ϋ] | ς\w | [β-δζθκ-νξπ-τφ-ψ][ΐΰϊϋ]  # One Greek code page, read as another.
    | [^\w\0-\x7f’‘“”«»–—…´] | [ª²³¹º¼-¾ⁿ]       # Signs where letters should be.
    """,
    re.VERBOSE,
)


class UnreadableText(Exception):
    """The bytes from `line` on are not text in `encoding`, or with None not text at all."""

    def __init__(self, line: int, encoding: str | None) -> None:
        super().__init__(line, encoding)
        self.line, self.encoding = line, encoding


def decode_text(
    data: bytes, stated: str | None = None, code_pages: Sequence[str] = CODE_PAGES
) -> tuple[str, str]:
    """Return the text, with a line feed for every line end, and the encoding that was used.

    That is the `stated` one, or else chardet's choice among Unicode and `code_pages`. A `stated`
    name that is no encoding raises LookupError.
    """
    data = data if data.endswith(b"\0\x1a") else data.removesuffix(b"\x1a")  # DOS's end of file.
    encoding = stated or _detect(data, code_pages)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _one_line_end(data[: error.start].decode(encoding, "replace"))
        raise UnreadableText(before.count("\n") + 1, encoding) from None
    except ValueError:
        raise LookupError(encoding) from None
    return _one_line_end(text.removeprefix("\ufeff").removesuffix("\x1a")), encoding


def is_code_page(encoding: str) -> bool:
    """Whether a detected encoding is one that almost any bytes fit, so that it may be wrong."""
    return encoding in _CODE_PAGES.values()


def looks_garbled(word: str) -> bool:
    """Whether a word or a name is spelled as nobody would, as in a file that was misread."""
    return bool(_NO_SPELLING.search(word))


def _detect(data: bytes, code_pages: Sequence[str]) -> str:
    import chardet  # Slow to import, and bundled files state their encoding.

    ascii_start = _ASCII_START.match(data)
    assert ascii_start, "the pattern matches nothing, at least"
    sample = data[max(ascii_start.end() - _CONTEXT_BYTES, 0) // 2 * 2 :]
    found = chardet.detect(
        sample,
        max_bytes=max(len(sample), 1),
        include_encodings=[*_UNICODE, *code_pages],
        compat_names=False,
        no_match_encoding="utf-8",
    )["encoding"]
    if found is None:
        raise UnreadableText(data.partition(b"\0")[0].count(b"\n") + 1, None)
    return (_UNICODE | _CODE_PAGES)[found]


def _one_line_end(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
