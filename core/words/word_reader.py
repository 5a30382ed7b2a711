"""Reading a word list as people really keep one, and accounting for every line."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.text import clean_line, normalise
from stavrolexo.core.words.lexicon import BadLexicon, Lexicon, Progress, no_progress
from stavrolexo.core.words.word_file import word_file_text
from stavrolexo.core.words.word_graph import LETTERS_MAX, WORDS_MAX
from stavrolexo.core.words.word_lines import word_lines

LETTERS_MIN = 2
EXAMPLES_MAX = 3

_READING_SHARE = 0.6  # Of the whole time; building the graph is the rest.
_EXAMPLE_CHARS = 40
_LINE_CHARS_READ = 200
# Nearly every word of a large list passes this, and is spared the slower tests.
_PLAIN_WORD = re.compile(
    "|".join(f"[{x}]{{{LETTERS_MIN},{LETTERS_MAX}}}" for x in ("A-Z", "Α-ΡΣ-Ω"))
)
_ENTRY = re.compile(
    r"""
    [,;\s]*                                     # Empty columns,
    (?: "?\d+"? (?: [.)]\s* | [,;:\s]+ )        # a number
      | [-*•–]\s+ )?                            # or a bullet,
    (?: ["“«'‘] \s* (?P<quoted> [^"”»]*? ) \s* ["”»'’] (?= $ | [\s,;:] )
      | (?P<bare> [^\s,;:=|/\#(\[]* ) )         # then the word
    (?P<flags> /[^\s/]+ )?
    (?P<rest> .* )
    """,
    re.VERBOSE,
)


class Skip(Reason):
    """Why a word was left out."""

    REPEATED = "word_skip.repeated"
    TOO_SHORT = "word_skip.too_short"
    TOO_LONG = "word_skip.too_long"
    NOT_LETTERS = "word_skip.not_letters"
    MIXED_ALPHABETS = "word_skip.mixed_alphabets"


class Dropped(Reason):
    """What was ignored beside a word that was taken."""

    FLAGS = "word_dropped.flags"
    TEXT = "word_dropped.text"


class NoWords(Reason):
    EMPTY = "word_file.empty"
    ALL_SKIPPED = "word_file.all_skipped"


@dataclass
class LineCount:
    count: int = 0
    examples: list[tuple[int, str]] = field(default_factory=list)
    """The first few, as line numbers and lines."""

    def add(self, number: int, line: str) -> None:
        self.count += 1
        if len(self.examples) < EXAMPLES_MAX:
            self.examples.append((number, clean_line(line[:_LINE_CHARS_READ], _EXAMPLE_CHARS)))


@dataclass(frozen=True)
class Reading:
    lexicon: Lexicon
    encoding: str
    skipped: dict[Skip, LineCount]
    dropped: dict[Dropped, LineCount]

    @property
    def skipped_count(self) -> int:
        return sum(tally.count for tally in self.skipped.values())


def read_words(
    data: bytes, name: str, progress: Progress = no_progress, encoding: str | None = None
) -> Reading:
    """Read a word-list file, or raise a Problem. The list is never empty."""
    text, encoding = word_file_text(data, encoding)
    reader = _Reader()
    for number, line in word_lines(text, lambda done: progress(done * _READING_SHARE)):
        reader.read(number, line)
    if not reader.words:
        raise reader.why_empty()
    lexicon = Lexicon.from_words(
        reader.words, name, lambda done: progress(_READING_SHARE + done * (1 - _READING_SHARE))
    )
    return Reading(lexicon, encoding, dict(reader.skipped), dict(reader.dropped))


def why_unplayable(word: str) -> Skip | None:
    """Return what keeps a normalised word out of every list, if anything does."""
    if _PLAIN_WORD.fullmatch(word):
        return None
    if not word.isalpha():
        return Skip.NOT_LETTERS
    if len(word) < LETTERS_MIN:
        return Skip.TOO_SHORT
    if len(word) > LETTERS_MAX:
        return Skip.TOO_LONG
    # A Latin O in a Greek word looks right, and could never be played.
    if _script(min(word)) != _script(max(word)):
        return Skip.MIXED_ALPHABETS
    return None


@cache
def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


class _Reader:
    def __init__(self) -> None:
        self.words: dict[str, None] = {}
        self.skipped: dict[Skip, LineCount] = defaultdict(LineCount)
        self.dropped: dict[Dropped, LineCount] = defaultdict(LineCount)

    def read(self, number: int, line: str) -> None:
        written, flags, rest = (line, "", "") if line.isalpha() else _split(line.strip())
        word = normalise(written)
        if skip := Skip.REPEATED if word in self.words else why_unplayable(word):
            self.skipped[skip].add(number, line)
            return
        self.words[word] = None
        if len(self.words) > WORDS_MAX:
            raise Problem(BadLexicon.TOO_MANY_WORDS, most=WORDS_MAX)
        if flags:
            self.dropped[Dropped.FLAGS].add(number, line)
        elif rest:
            self.dropped[Dropped.TEXT].add(number, line)

    def why_empty(self) -> Problem:
        for skip, tally in self.skipped.items():
            number, line = tally.examples[0]
            return Problem(NoWords.ALL_SKIPPED, line=number, text=line, cause=Problem(skip))
        return Problem(NoWords.EMPTY)


def _split(line: str) -> tuple[str, str, str]:
    """Return a line's word, its Hunspell flags, and any other text after it."""
    parts = _ENTRY.match(line[:_LINE_CHARS_READ])
    assert parts, "every part of the pattern is optional"
    rest = parts["rest"].strip(",; \t")
    return parts["quoted"] or parts["bare"] or "", parts["flags"], "" if rest[:1] == "#" else rest
