"""Going through a word list's text, and giving each piece that should start with a word."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.text import composed
from stavrolexo.core.words.lexicon import Progress
from stavrolexo.core.words.word_cells import SEPARATORS, bare, cells_of
from stavrolexo.core.words.word_headings import is_total
from stavrolexo.core.words.word_layout import SPACE, find_layout, no_column

Lines = Iterator[tuple[int, str]]
"""Line numbers, each with a text that should start with a word."""

_CHUNK_CHARS = 200_000
_OPENING_LINES = 200
_OPENING_LINE_CHARS = 500
_TOTALLED_ROWS_MAX = 5_000  # A longer table is no one's own sheet, with sums at its foot.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\xad\x1a]")
_COMMENT = re.compile(r"#(?![,;\t]\w)|//|;(?!\S+;\S)|%|--|```|sep=.$|[-=_*|:+ ]+$")
_OPEN_CELL = re.compile(r'(?:(?:[^"]|"[^"]*")*[,;] ?)?"(?:[^"]|"")*')
_CELL_END = re.compile(r'(?:[^"]|"")*"(?:$|[,;])')
_BETWEEN_WORDS = re.compile(f"[{SEPARATORS}]")


class BadTable(Reason):
    QUOTES = "word_file.quotes"


def word_lines(
    text: str,
    progress: Progress,
    column: str | None = None,
    is_spreadsheet: bool = False,
    on_heading: Callable[[int, str], object] = lambda _number, _line: None,
) -> Lines:
    lines = _lines(_INVISIBLE.sub("", text).replace("\xa0", " "), progress)
    opening = list(islice(filter(_has_content, lines), _OPENING_LINES))
    if opening and opening[0][1].strip().isdecimal():  # A Hunspell file starts with its count.
        del opening[0]
    shortened = [(number, composed(line[:_OPENING_LINE_CHARS])) for number, line in opening]
    rows = list(_whole_rows(shortened))
    layout = find_layout(rows, column, is_spreadsheet)
    if len(rows) < len(shortened) and not layout.separator:
        signs = "".join(re.findall(r'([,;]) ?"', "".join(row for _, row in rows)))
        layout = replace(layout, separator=signs[:1] or ",")
    for heading in opening[: layout.headings]:
        on_heading(*heading)
    body = chain(opening[layout.headings :], lines)
    if not layout.separator:
        return filter(_has_content, body)
    if layout.column is None:
        return _every_cell(filter(_has_content, body))
    return _or_refusal(_column(body, layout.separator, layout.column, on_heading), column)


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
    return line.isalpha() or (bool(line.strip(',;[]" \t')) and not _COMMENT.match(line))


def _whole_rows(opening: list[tuple[int, str]]) -> Lines:
    """Join the lines of a spreadsheet's cell that has line breaks inside its quotation marks."""
    at = 0
    while at < len(opening):
        number, line = opening[at]
        later = enumerate(opening[at + 1 :], at + 1) if _OPEN_CELL.fullmatch(line) else ()
        end = next((index for index, (_, each) in later if '"' in each), at)
        end = end if _CELL_END.match(opening[end][1]) else at
        yield number, " ".join(each for _, each in opening[at : end + 1])
        at = end + 1


def _every_cell(lines: Lines) -> Lines:
    for number, line in lines:
        cells = _BETWEEN_WORDS.split(line)
        words = map(bare, cells) if len(cells) > 1 else cells_of(line, SPACE)
        yield from ((number, word) for word in words if word)


def _or_refusal(cells: Lines, column: str | None) -> Lines:
    """A column that a user asked for, and that is empty, is a slip."""
    first = list(islice(cells, 1))
    if column is not None and not first:
        raise no_column(column)
    return chain(first, cells)


def _column(
    lines: Lines, separator: str, column: int, on_total: Callable[[int, str], object]
) -> Lines:
    above: list[list[str]] = []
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
            is_near_top = len(above) < _TOTALLED_ROWS_MAX
            if is_near_top and row and is_total(row, above):
                on_total(row_lines[0], separator.join(row))
            elif len(row) > column and row[column].strip("-: "):
                yield row_lines[0], row[column]
            if is_near_top:
                above.append(row)
            row_lines.clear()
    except csv.Error:
        raise Problem(BadTable.QUOTES, line=row_lines[0]) from None
