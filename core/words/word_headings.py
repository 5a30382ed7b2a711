"""Telling a word list's titles, column headings and totals from its words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stavrolexo.core.text import normalise
from stavrolexo.core.words.word_cells import SEPARATORS, cells_of, without_article

TITLES_MAX = 5

_WORD_HEADING = re.compile("WORDS?|HEADWORDS?|LEMMA|ΛΕΞΗ|ΛΕΞΕΙΣ|ΛΗΜΜΑ|ΛΗΜΜΑΤΑ")
_LIST_TITLE = re.compile(rf"{_WORD_HEADING.pattern}|(WORD)?LIST|VOCABULARY|ΛΕΞΙΛΟΓΙΟ|ΛΙΣΤΑ|ΛΕΞΕΩΝ")
_OTHER_HEADING = re.compile(
    "DEFINITIONS?|MEANINGS?|TRANSLATION|NOTES?|COUNT|FREQ(UENCY)?|RANK|SCORE|POINTS|LENGTH|ID"
    "|CATEGORY|TYPE|TOPIC|LEVEL|TAGS?|DATE|EXAMPLES?|COMMENTS?|POS|PART OF SPEECH|#"
    "|ΟΡΙΣΜΟΣ|ΣΗΜΑΣΙΑ|ΕΡΜΗΝΕΙΑ|ΜΕΤΑΦΡΑΣΗ|ΣΥΧΝΟΤΗΤΑ|ΠΟΝΤΟΙ|Α/Α"
    "|ΚΑΤΗΓΟΡΙΑ|ΕΙΔΟΣ|ΘΕΜΑ|ΕΠΙΠΕΔΟ|ΗΜΕΡΟΜΗΝΙΑ|ΠΑΡΑΔΕΙΓΜΑ|ΣΧΟΛΙ[ΟΑ]|ΣΗΜΕΙΩΣΕΙΣ|ΑΡΘΡΟ"
)
_TOTAL = re.compile("(GRAND )?TOTALS?|SUM|(ΓΕΝΙΚΟ )?ΣΥΝΟΛ[ΟΑ]|ΑΘΡΟΙΣΜΑ")


class NamedColumn(NamedTuple):
    line: int  # Counted among the lines given, from 0, as is the column.
    separator: str
    column: int


def find_named_column(
    lines: Sequence[str], name: str | None, is_spreadsheet: bool
) -> NamedColumn | None:
    """The column headed `name`, or with None the one column that is headed as the words'."""
    wanted = re.compile(re.escape(normalise(name.strip()))) if name else _WORD_HEADING
    for index, line in enumerate(lines[: TITLES_MAX + 1]):
        for separator in SEPARATORS:
            cells = cells_of(line, separator)
            found = [at for at, cell in enumerate(cells) if wanted.fullmatch(normalise(cell))]
            if not found or (len(cells) == 1 and not name):
                continue
            if len(cells) == 1:
                separator = next((x for x in SEPARATORS if x in "".join(lines)), separator)
            rows = [cells_of(each, separator) for each in lines]
            if name or _heads_table(rows, index, found, is_spreadsheet):
                return NamedColumn(index, separator, found[0])
    return None


def _heads_table(
    rows: Sequence[Sequence[str]], index: int, found: list[int], is_spreadsheet: bool
) -> bool:
    """WORD is also a word, so it takes a second sign to make it a heading."""
    cells = rows[index]
    if len(found) > 1 or any(sum(map(bool, row)) >= len(cells) for row in rows[:index]):
        return False
    below = [row[found[0]] for row in rows[index + 1 :] if len(row) > found[0]]
    return (
        any(map(is_other_heading, cells))
        or _stands_out(cells[found[0]], below)
        or _heads_numbers(rows[index:])
        or (is_spreadsheet and all(len(cell.split()) <= 2 for cell in cells))
    )


def is_heading_row(rows: Sequence[Sequence[str]], is_spreadsheet: bool) -> bool:
    """Whether a table's first row names its columns, though none as the words'."""
    if len(rows) < 2 or len(rows[0]) < 2:
        return False
    heading, below = rows[0], rows[1:]
    known = [is_other_heading(x) or _WORD_HEADING.fullmatch(normalise(x)) for x in heading if x]
    stand_out = [
        _stands_out(cell, [row[at] for row in below if len(row) > at])
        for at, cell in enumerate(heading)
        if cell
    ]
    is_named = any(known) and (any(stand_out) or all(known) or is_spreadsheet)
    return is_named or all(stand_out) or _heads_numbers(rows)


def count_titles(opening: Sequence[tuple[int, str]], is_spreadsheet: bool) -> int:
    """How many opening lines are a title, the heading of a lone column, or Hunspell's count."""
    count = 0
    while count < min(TITLES_MAX, len(opening) - 1) and _is_title(opening[count:], is_spreadsheet):
        count += 1
    return count


def _is_title(opening: Sequence[tuple[int, str]], is_spreadsheet: bool) -> bool:
    (number, line), below = opening[0], [without_article(line) for _, line in opening[1:]]
    title = line.strip(SEPARATORS + '" ')
    parts = without_article(title).removesuffix(":").split()
    if not title[:1].isalpha() or any(separator in title for separator in SEPARATORS):
        return False
    has_gap = opening[1][0] > number + 1
    is_apart = title.endswith(":") or _stands_out(title, below[TITLES_MAX:] or below[-1:])
    names_list = any(_LIST_TITLE.fullmatch(normalise(part)) for part in parts)
    if len(parts) == 1:
        return title.endswith(":") or (
            names_list and (is_spreadsheet or has_gap or _stands_out(title, below))
        )
    first_cells = [re.split(f"[{SEPARATORS}]", each.strip())[0].strip() for each in below]
    unlike_the_rest = sum(" " in cell for cell in first_cells) <= len(below) // 4
    return unlike_the_rest and (is_spreadsheet or has_gap or is_apart or names_list)


def is_total(row: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """TOTAL is also a word, so the row must really add up a column of those `above` it."""
    if len(above) < 3 or not _TOTAL.fullmatch(normalise(row[0].strip(": "))):
        return False
    columns = ([_count(each[at]) for each in above if at < len(each)] for at in range(len(row)))
    return any(0 < _count(cell) == sum(cells) for cell, cells in zip(row, columns, strict=True))


def _count(cell: str) -> int:
    digits = re.sub("[., ]", "", cell)
    return int(digits) if digits.isdecimal() and len(digits) < 20 else 0


def is_other_heading(cell: str) -> bool:
    return bool(_OTHER_HEADING.fullmatch(normalise(cell)))


def _stands_out(cell: str, below: Sequence[str]) -> bool:
    """Whether a cell is capitalised in a way that nearly nothing below it is."""
    cases = [_case(each) for each in below if each[:1].isalpha()]
    is_capitalised = cell[:1].isupper() or cases.count("upper") == len(cases)
    return bool(cases) and is_capitalised and 4 * cases.count(_case(cell)) < len(cases)


def _case(text: str) -> str:
    return "upper" if text[:2].isupper() else "title" if text[:1].isupper() else "lower"


def _heads_numbers(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row has a word above a column of numbers."""
    for at, cell in enumerate(rows[0]):
        below = [row[at] for row in rows[1:] if len(row) > at and row[at]]
        if cell[:1].isalpha() and len(below) > 1 and all(each[:1].isdecimal() for each in below):
            return True
    return False
