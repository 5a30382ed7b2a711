"""Finding where a text keeps its words: one to a line, in a table's column, or all in a row."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.text import normalise
from stavrolexo.core.words.lexicon import Progress

Lines = Iterator[tuple[int, str]]
"""Line numbers, each with a text that should start with a word."""

_CHUNK_CHARS = 200_000
_TITLE_LINES_MAX = 5
_HEADING_CHARS_MAX = 500
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\xad\x1a]")
_COMMENT = re.compile(r"#|//|;|%|--|```|sep=.$")
_WORD_HEADINGS = frozenset({"WORD", "WORDS", "ΛΕΞΗ", "ΛΕΞΕΙΣ", "ΛΗΜΜΑ"})
_OTHER_HEADINGS = re.compile(
    "DEFINITIONS?|MEANINGS?|TRANSLATION|NOTES?|COUNT|FREQUENCY|RANK|SCORE|POINTS|LENGTH|ID"
    "|ΟΡΙΣΜΟΣ|ΣΗΜΑΣΙΑ|ΕΡΜΗΝΕΙΑ|ΜΕΤΑΦΡΑΣΗ|ΣΥΧΝΟΤΗΤΑ|ΠΟΝΤΟΙ|Α/Α"
)


class BadTable(Reason):
    QUOTES = "word_file.quotes"


def word_lines(text: str, progress: Progress) -> Lines:
    lines = _lines(_INVISIBLE.sub("", text), progress)
    opening = list(islice(filter(_has_content, lines), _TITLE_LINES_MAX + 1))
    for index, (_, line) in enumerate(opening):
        if heading := _table_heading(line):
            return _column(chain(opening[index + 1 :], lines), *heading)
    if len(opening) == 1 and (row := _row_of_words(opening[0][1])):
        return ((opening[0][0], word) for word in row)
    if opening and opening[0][1].strip().isdecimal():  # A Hunspell file starts with its count.
        del opening[0]
    return chain(opening, filter(_has_content, lines))


def _lines(text: str, progress: Progress) -> Lines:
    """Yield every line, holding only a chunk of them at a time."""
    start, number = 0, 1
    while start < len(text):
        progress(start / len(text))
        end = text.find("\n", start + _CHUNK_CHARS)
        end = len(text) if end < 0 else end
        chunk = text[start:end].split("\n")
        yield from enumerate(chunk, number)
        start, number = end + 1, number + len(chunk)


def _has_content(numbered: tuple[int, str]) -> bool:
    line = numbered[1].strip()
    return line.isalpha() or (bool(line.strip(",;[] \t")) and not _COMMENT.match(line))


def _table_heading(line: str) -> tuple[str, int] | None:
    """Return the separator and the words' column. It takes two known headings to tell a table."""
    for separator in ",;\t|":
        cells = [cell.strip('" ') for cell in normalise(line[:_HEADING_CHARS_MAX]).split(separator)]
        columns = [index for index, cell in enumerate(cells) if cell in _WORD_HEADINGS]
        if columns and any(map(_OTHER_HEADINGS.fullmatch, cells)):
            return separator, columns[0]
    return None


def _column(lines: Lines, separator: str, column: int) -> Lines:
    row_lines: list[int] = []  # A quoted cell may run over several.

    def texts() -> Iterator[str]:
        for number, line in lines:
            if row_lines or line.startswith(separator) or _has_content((number, line)):
                row_lines.append(number)
                yield line.rstrip(" ") + "\n"

    # Only spreadsheets' commas and semicolons come with a rule about quotation marks.
    rows = csv.reader(
        texts(),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if separator in ",;" else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for row in rows:
            if len(row) > column and row[column].strip("-: "):
                yield row_lines[0], row[column]
            row_lines.clear()
    except csv.Error:
        raise Problem(BadTable.QUOTES, line=row_lines[0]) from None


def _row_of_words(line: str) -> list[str]:
    """Return the words of a list that is all on one line; a word and its meaning are not one."""
    cells = [word for cell in re.split("[,;]", line) if (word := cell.strip("\"'[] "))]
    if len(cells) == 1 and (line.islower() or line.isupper()):
        cells = [cell for cell in line.split(" ") if cell]
    are_words = all(len(cell) > 1 and len(cell.split()) == 1 for cell in cells)
    return cells if len(cells) > 1 and are_words else []
