"""What one line or cell of a word list is: a word, a noun with its article, or a label."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from stavrolexo.core.text import normalise

SEPARATORS = "\t;,|"

_WRAPPING = "\"'“”«»[]. \t"
_ARTICLE = "a|an|the|to|ο|η|το|οι|τα|ένας|μία|μια|ένα"
_WITH_ARTICLE = re.compile(
    rf"""
    \s* (?P<articles> (?: (?:{_ARTICLE}) (?: \s*[/,]\s* (?=[οη]\s|το\s) | \s+ ) ){{1,3}}? )
    (?P<word> [^\W\d]{{2,}} )
    (?P<rest> \s* (?: $ | [,;:=|(\[\t] | \s[-–—]\s | (?<=[Ά-ώ])\s+[a-z] ) .* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LABELS = re.compile(
    rf"""
    {normalise(_ARTICLE)} | NOUN | VERB | ADJ(ECTIVE)? | ADV(ERB)? | PREP(OSITION)? | PRON(OUN)?
    | CONJ(UNCTION)? | INTERJ(ECTION)? | ΟΥΣ(ΙΑΣΤΙΚΟ)? | ΡΗΜΑ | ΕΠΙΘ(ΕΤΟ)? | ΕΠΙΡΡ(ΗΜΑ)?
    | ΑΡΣΕΝΙΚΟ | ΘΗΛΥΚΟ | ΟΥΔΕΤΕΡΟ | \w
    """,
    re.VERBOSE,
)
_SMALL_WORDS = re.compile(
    rf"""
    {normalise(_ARTICLE)} | OF | IN | ON | AT | BY | OR | AND | BUT | FOR | WITH | FROM | THAT
    | THIS | WHO | WHEN | IS | WAS | ARE | NOT | IT | I | HE | SHE | WE | YOU | THEY | THERE
    | ΚΑΙ | ΝΑ | ΘΑ | ΔΕΝ | ΜΕ | ΣΕ | ΓΙΑ | ΑΠΟ | ΠΟΥ | ΟΤΑΝ | ΑΛΛΑ | ΕΙΝΑΙ | ΗΤΑΝ
    | Σ?Τ(Ο|ΟΝ|Η|ΗΝ|Α|ΟΥ|ΗΣ|ΩΝ|ΙΣ|ΟΥΣ)
    """,
    re.VERBOSE,
)


def cells_of(line: str, separator: str) -> list[str]:
    """A line's cells, without quotation marks, articles or empty cells at the end."""
    if separator in (",", ";") and '"' in line:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = without_article(line).split() if separator == " " else line.split(separator or "\n")
    cells = [bare(cell) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def bare(cell: str) -> str:
    return without_article(cell.strip(_WRAPPING))


def without_article(text: str) -> str:
    """Turn “η γάτα” into “γάτα”. “TO toward” and “an indefinite article” are words explained."""
    if " " not in text or not (found := _WITH_ARTICLE.match(text)):
        return text
    articles, word = found["articles"].strip(), found["word"]
    is_headword = len(articles) > 1 and articles.isupper() and not word.isupper()
    return text if is_headword or not in_one_alphabet([articles, word]) else word + found["rest"]


def is_word(cell: str) -> bool:
    """Whether a cell is one word, even if it could not be played."""
    return len(cell) > 1 and re.sub(r"(?<=.)['’-]", "", cell).isalpha()


def is_label(cell: str) -> bool:
    """Whether a cell is an article or a part of speech."""
    return bool(_LABELS.fullmatch(normalise(cell)))


def is_small_word(cell: str) -> bool:
    """Whether a word is one of those that hold sentences together."""
    return bool(_SMALL_WORDS.fullmatch(normalise(cell)))


def in_one_alphabet(cells: Iterable[str]) -> bool:
    return len({script_of(cell[0]) for cell in cells if cell[:1].isalpha()}) <= 1


@cache
def script_of(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
