"""Telling from a list's opening lines where it keeps its words, or that one cannot tell.

A layout that could be read in two ways is refused: a guess would quietly give the wrong list.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.text import clean_line, normalise
from stavrolexo.core.words.word_cells import (
    SEPARATORS,
    cells_of,
    in_one_alphabet,
    is_label,
    is_small_word,
    is_word,
    without_article,
)
from stavrolexo.core.words.word_headings import (
    count_titles,
    find_named_column,
    is_heading_row,
    is_other_heading,
)

EVERY_COLUMN = "all"
SPACE = " "

_CHOICES_MAX = 6
_AFFIX_RULE = re.compile(r"[PS]FX \S+ [YN] \d+|SET (UTF-8|ISO-?8859|KOI8|microsoft-)")

Rows = Sequence[Sequence[str]]


class BadLayout(Reason):
    UNCLEAR = "word_file.unclear"
    NO_COLUMN = "word_file.no_column"
    PROSE = "word_file.prose"
    AFFIXES = "word_file.affixes"


@dataclass(frozen=True)
class Layout:
    """With no `separator`, a line starts with its word. With no `column`, all cells are words."""

    headings: int = 0  # How many opening lines are titles and headings.
    separator: str = ""
    column: int | None = 0


def find_layout(
    opening: Sequence[tuple[int, str]], column: str | None = None, is_spreadsheet: bool = False
) -> Layout:
    """`opening` is numbered lines. `column` is a user's: a number, a heading or EVERY_COLUMN."""
    lines = [line for _, line in opening]
    if not lines:
        return Layout()
    if any(map(_AFFIX_RULE.match, lines)):
        raise Problem(BadLayout.AFFIXES)
    wants_heading = column is not None and column != EVERY_COLUMN and not column.isdecimal()
    named = find_named_column(lines, column if wants_heading else None, is_spreadsheet)
    if named and (column is None or wants_heading):
        return Layout(named.line + 1, named.separator, named.column)
    if wants_heading:
        raise no_column(str(column))
    skip = named.line if named else count_titles(opening, is_spreadsheet)
    separator = named.separator if named else _separator(lines[skip:])
    rows = [cells_of(line, separator) for line in lines[skip:]]
    heading = rows.pop(0) if named or (separator and is_heading_row(rows, is_spreadsheet)) else []
    layout = Layout(skip + bool(heading), separator)
    if column is not None:
        return _as_asked(layout, column)
    body = lines[layout.headings :]
    found = _in_table(layout, heading, rows) if separator else layout
    if found == Layout(skip):
        found = _in_spaced_lines(found, body, opening[skip][0] if body else 0)
    if found is None:
        raise _unclear(opening[layout.headings :], separator)
    return found


def no_column(column: str) -> Problem:
    return Problem(BadLayout.NO_COLUMN, column=clean_line(column, 40))


def _as_asked(layout: Layout, column: str) -> Layout:
    if column == EVERY_COLUMN:
        return replace(layout, separator=layout.separator or SPACE, column=None)
    if not 1 <= int(column[:9]) <= 1000:
        raise no_column(column)
    if int(column) == 1 and not layout.separator:
        return layout
    return replace(layout, separator=layout.separator or SPACE, column=int(column) - 1)


def _separator(lines: Sequence[str]) -> str:
    """The sign that parts cells on the most lines, if any does."""
    counts = {
        separator: sum(len(cells_of(line, separator)) > 1 for line in lines if separator in line)
        for separator in SEPARATORS
    }
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else ""


def _in_table(layout: Layout, heading: Sequence[str], rows: Rows) -> Layout | None:
    line_starts = replace(layout, separator="")
    if not rows:
        return line_starts
    columns = [[row[at] for row in rows if at < len(row) and row[at]] for at in range(_width(rows))]
    if not heading and len(rows) == 1:
        is_list = layout.separator in ",;" or len(rows[0]) > 2
        is_list &= _mostly([is_word(cell) for cell in rows[0] if cell])
        return replace(layout, column=None) if is_list else line_starts
    if not heading and _is_all_words(rows, columns):
        is_ragged = len({len(row) for row in rows}) > 1
        if is_ragged or len(columns) > 2 or _is_sorted([cell for row in rows for cell in row]):
            return replace(layout, column=None)
        return line_starts if _only_first_is_sorted(columns) else None
    named_otherwise = {at for at, cell in enumerate(heading) if is_other_heading(cell)}
    choices = [
        at
        for at, cells in enumerate(columns)
        if 2 * len(cells) > len(rows) and _holds_words(cells) and at not in named_otherwise
    ]
    if heading:
        return replace(layout, column=choices[0]) if len(choices) == 1 else None
    return _in_table_without_heading(layout, rows, columns, choices)


def _in_table_without_heading(
    layout: Layout, rows: Rows, columns: Rows, choices: list[int]
) -> Layout | None:
    line_starts = replace(layout, separator="")
    first = next((at for at, cells in enumerate(columns) if not _holds_no_words(cells)), 0)
    varied = [at for at in choices if not _repeats(columns[at])]
    if first in varied and not any(map(_is_labels, columns)) and _has_rival(rows, first, varied):
        return line_starts if _only_first_is_sorted(columns[first:]) else None
    if first in varied:
        is_numbered = all(re.fullmatch(r"\d+( .*)?", x) for at in range(first) for x in columns[at])
        return line_starts if is_numbered else replace(layout, column=first)
    if not varied:
        return line_starts
    # A first cell such as “CAT a pet” or “cat: pet” is a word and the start of its meaning.
    starts_with_word = any(re.match(r"\w+[:=(]|\w+ \W|[^a-zά-ώ ]+ [a-zά-ώ]", x) for x in columns[0])
    return line_starts if starts_with_word else None


def _has_rival(rows: Rows, first: int, varied: Sequence[int]) -> bool:
    """Whether another column has words in the same alphabet, and so is no translation."""
    pairs = (
        [(row[first], row[at]) for row in rows if len(row) > at] for at in varied if at > first
    )
    return any(2 * sum(map(in_one_alphabet, column)) > len(rows) for column in pairs)


def _in_spaced_lines(layout: Layout, lines: Sequence[str], first_number: int) -> Layout | None:
    """Words in rows, a word and its meaning, and running text all have only spaces."""
    rows = [without_article(line).strip().split("\t")[0].split() for line in lines]
    plain = [row for row in rows if len(row) > 1 and _starts_unmarked(row)]
    if not plain or 2 * len(plain) < len(rows):
        return layout
    starts, flat = [row[0] for row in rows], [cell for row in rows for cell in row]
    every_word = replace(layout, separator=SPACE, column=None)
    are_words = all(map(is_word, flat))
    if are_words and len(flat) > 5 and _is_sorted(flat):
        return every_word
    if not are_words or 3 * sum(any(map(is_small_word, row[1:])) for row in plain) >= len(plain):
        sentences = sum(len(row) > 3 and is_small_word(row[0]) for row in plain)
        is_prose = sentences >= max(len(rows) / 7, min(len(rows), 2))
        if is_prose and not (len(rows) > 2 and _is_sorted(starts)):
            raise Problem(BadLayout.PROSE, line=first_number, text=clean_line(lines[0], 40))
        return layout
    widths = {len(row) for row in rows[:-1] or rows}
    is_grid = len(widths) == 1 and min(widths) > 2 and len(rows) != 2
    if is_grid or len(flat) >= 5 * len(rows) or len(rows) == 1:
        return every_word
    seconds = [row[1] for row in plain]
    is_annotated = not _repeats(starts) and (_repeats(seconds) or all(map(is_label, seconds)))
    return layout if is_annotated or _only_first_is_sorted([starts, seconds]) else None


def _starts_unmarked(row: Sequence[str]) -> bool:
    """Whether nothing sets a line's first word apart: no capitals, sign or other alphabet."""
    first, second = row[0], row[1].strip(".,;!?")
    is_headword = len(first) > 1 and first.isupper() and not second.isupper()
    return first.isalpha() and second.isalpha() and in_one_alphabet(row[:2]) and not is_headword


def _is_all_words(rows: Rows, columns: Rows) -> bool:
    cells = [cell for column in columns for cell in column]
    return (
        _mostly([is_word(cell) for cell in cells])
        and _mostly([in_one_alphabet(row) for row in rows])
        and not any(_repeats(column) or _is_labels(column) for column in columns[:3])
        and not _holds_no_words(columns[0])
    )


def _holds_words(cells: Sequence[str]) -> bool:
    return _mostly([is_word(cell) for cell in cells]) and not _is_labels(cells)


def _holds_no_words(cells: Sequence[str]) -> bool:
    """Numbers, dates, codes, parts of speech or articles."""
    return not any(re.match(r"\W*[^\W\d]+(?![\w])", cell) for cell in cells) or _is_labels(cells)


def _is_labels(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and all(map(is_label, cells))


def _repeats(cells: Sequence[str]) -> bool:
    """Whether a column sorts the rows into kinds, as “animal” and “drink” would."""
    return len(cells) > 1 and 3 * len(set(cells)) <= 2 * len(cells)


def _only_first_is_sorted(columns: Rows) -> bool:
    return len(columns[0]) > 3 and _is_sorted(columns[0]) and not _is_sorted(columns[1])


def _is_sorted(cells: Sequence[str]) -> bool:
    words = [normalise(cell) for cell in cells if cell]
    return len(words) > 2 and words == sorted(words)


def _mostly(answers: Sequence[bool]) -> bool:
    return bool(answers) and 5 * sum(answers) >= 4 * len(answers)


def _width(rows: Rows) -> int:
    return max(map(len, rows))


def _unclear(body: Sequence[tuple[int, str]], separator: str) -> Problem:
    """Its `columns` give each column's number and first cells, for the window to offer."""
    rows = [cells_of(line, separator or SPACE) for _, line in body[:3]]
    shown = [
        (at + 1, tuple(clean_line(row[at], 20) for row in rows if at < len(row)))
        for at in range(_width(rows))
    ]
    columns = [(number, cells) for number, cells in shown if any(map(is_word, cells))]
    number, text = body[0]
    return Problem(
        BadLayout.UNCLEAR, line=number, text=clean_line(text, 40), columns=columns[:_CHOICES_MAX]
    )
