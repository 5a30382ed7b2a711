"""Single words that a player adds to, or takes out of, a bundled list."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stavrolexo.client.storage.home import home, write_atomically
from stavrolexo.client.storage.json_file import read_json
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.text import clean_name, normalise
from stavrolexo.core.words.lexicon import bundled_languages, bundled_lexicon
from stavrolexo.core.words.word_reader import why_unplayable

FORMAT = 1
FILE_BYTES_MAX = 16 * 1024 * 1024


class BadOwnWords(Reason):
    DAMAGED = "own_words.damaged"
    UNPLAYABLE = "own_words.unplayable"
    NO_LANGUAGE = "own_words.no_language"


@dataclass(frozen=True)
class OwnWords:
    added: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()

    def changed(self, language: str, word: str, *, valid: bool) -> "OwnWords":
        """Return the changes with `word` valid or not. Only departures from the list are kept."""
        added, removed = self.added - {word}, self.removed - {word}
        if valid == (word in bundled_lexicon(language)):
            return OwnWords(added, removed)
        return OwnWords(added | {word}, removed) if valid else OwnWords(added, removed | {word})

    def to_bytes(self) -> bytes:
        stored = {"format": FORMAT, "added": sorted(self.added), "removed": sorted(self.removed)}
        return json.dumps(stored, ensure_ascii=False, indent=2).encode()


def own_word(written: str) -> tuple[str, str]:
    """Return the language and the tiles' spelling of a typed word, or raise a Problem."""
    word = normalise(written.strip())
    if skip := why_unplayable(word):
        raise Problem(BadOwnWords.UNPLAYABLE, word=clean_name(written), cause=Problem(skip))
    if language := language_of(word):
        return language, word
    raise Problem(BadOwnWords.NO_LANGUAGE, word=word)


def language_of(word: str, preferred: str = "") -> str | None:
    """Return a bundled language whose letters spell the normalised `word`."""
    languages = sorted(bundled_languages(), key=lambda language: language != preferred)
    return next((x for x in languages if set(word) <= set(bundled_lexicon(x).alphabet)), None)


def load_own_words(language: str) -> OwnWords:
    path = _path(language)
    if not path.is_file():
        return OwnWords()
    return read_json(
        path, _parse, newest_format=FORMAT, bytes_max=FILE_BYTES_MAX, damaged=BadOwnWords.DAMAGED
    )


def _parse(stored: dict[str, Any]) -> OwnWords:
    return OwnWords(_words(stored["added"]), _words(stored["removed"]))


def _words(stored: object) -> frozenset[str]:
    if not isinstance(stored, list) or not all(isinstance(word, str) for word in stored):
        raise TypeError("not a list of words")
    words = frozenset(map(normalise, stored))
    if any(map(why_unplayable, words)):
        raise ValueError("not a word")
    return words


def save_own_words(language: str, own: OwnWords) -> None:
    write_atomically(_path(language), own.to_bytes())


def _path(language: str) -> Path:
    return home() / "words" / f"own-{language}.json"
