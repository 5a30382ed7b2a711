"""Reading a word list as people really keep one, and accounting for every line."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice

from stavrolexo.core.encoding import RARE_CODE_PAGES, is_code_page, looks_garbled
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.text import clean_line, normalise
from stavrolexo.core.words.lexicon import BadLexicon, Lexicon, Progress, no_progress
from stavrolexo.core.words.word_cells import script_of, without_article
from stavrolexo.core.words.word_file import word_file_text
from stavrolexo.core.words.word_graph import LETTERS_MAX, WORDS_MAX
from stavrolexo.core.words.word_lines import word_lines

LETTERS_MIN = 2
EXAMPLES_MAX = 3
FIRST_WORDS_MAX = 12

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
    FEW = "word_file.few"
    GARBLED = "word_file.garbled"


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
    headings: LineCount = field(default_factory=LineCount)
    first_words: tuple[str, ...] = ()
    """In the file's order, so that a person can see that it was read as they meant."""

    @property
    def skipped_count(self) -> int:
        return sum(tally.count for tally in self.skipped.values())


def read_words(
    data: bytes,
    name: str,
    progress: Progress = no_progress,
    encoding: str | None = None,
    column: str | None = None,
    is_spreadsheet: bool = False,
) -> Reading:
    """Read a word-list file, or raise a Problem. The list is never empty.

    `column` is a number from 1, a heading, or `all`. Spreadsheets are likelier to have headings.
    """
    text, used = word_file_text(data, encoding)
    reader, headings = _Reader(doubts_encoding=not encoding and is_code_page(used)), LineCount()
    lines = word_lines(
        text, lambda done: progress(done * _READING_SHARE), column, is_spreadsheet, headings.add
    )
    for number, line in lines:
        reader.read(number, line)
    reader.check(used)
    lexicon = Lexicon.from_words(
        reader.words, name, lambda done: progress(_READING_SHARE + done * (1 - _READING_SHARE))
    )
    first_words = tuple(islice(reader.words, FIRST_WORDS_MAX))
    return Reading(lexicon, used, dict(reader.skipped), dict(reader.dropped), headings, first_words)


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
    if script_of(min(word)) != script_of(max(word)):
        return Skip.MIXED_ALPHABETS
    return None


class _Reader:
    def __init__(self, doubts_encoding: bool) -> None:
        self.doubts_encoding = doubts_encoding
        self.beyond_ascii, self.garbled = LineCount(), LineCount()
        self.words: dict[str, None] = {}
        self.skipped: dict[Skip, LineCount] = defaultdict(LineCount)
        self.dropped: dict[Dropped, LineCount] = defaultdict(LineCount)

    def read(self, number: int, line: str) -> None:
        written, flags, rest = (line, "", "") if line.isalpha() else _split(line.strip())
        if self.doubts_encoding and not written.isascii():
            self.beyond_ascii.add(number, line)
            if looks_garbled(written):
                self.garbled.add(number, line)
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

    def check(self, encoding: str) -> None:
        """Refuse a reading that gives too little sense to be what the file's owner meant."""
        is_long_shot = encoding in RARE_CODE_PAGES and self.beyond_ascii.count < 3
        doubted = self.beyond_ascii if is_long_shot else self.garbled
        if doubted.count and 4 * doubted.count >= self.beyond_ascii.count:
            number, line = doubted.examples[0]
            raise Problem(NoWords.GARBLED, line=number, text=line, encoding=encoding.upper())
        if not self.words:
            for skip, tally in self.skipped.items():
                number, line = tally.examples[0]
                raise Problem(NoWords.ALL_SKIPPED, line=number, text=line, cause=Problem(skip))
            raise Problem(NoWords.EMPTY)
        junk = self.skipped.get(Skip.NOT_LETTERS, LineCount())
        if junk.count > max(len(self.words), 2):
            number, line = junk.examples[0]
            raise Problem(NoWords.FEW, line=number, text=line)


def _split(line: str) -> tuple[str, str, str]:
    """Return a line's word, its Hunspell flags, and any other text after it."""
    parts = _ENTRY.match(line[:_LINE_CHARS_READ])
    assert parts, "every part of the pattern is optional"
    start = parts.start("bare" if parts["quoted"] is None else "quoted")
    entry = parts["quoted"] or line[start:_LINE_CHARS_READ]
    if (noun := without_article(entry)) != entry:
        return _split(noun)
    rest = parts["rest"].strip(",; \t")
    return parts["quoted"] or parts["bare"] or "", parts["flags"], "" if rest[:1] == "#" else rest
