"""The Greek glossary: every spelling, with its headwords and its glosses in both languages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from stavrolexo.assets.scripts import freedict, recipes
from stavrolexo.assets.scripts.curated import curated_meanings
from stavrolexo.assets.scripts.greek_sources import read_greek_sources
from stavrolexo.assets.scripts.greek_wordnet import GreekWordNet
from stavrolexo.assets.scripts.sources import FREEDICT_ENGLISH_GREEK
from stavrolexo.core.text import normalise
from stavrolexo.core.words.definitions import GlossaryEntry

HEADWORDS_MAX = 2
TRANSLATIONS_MAX = 5

# Two ways to write one headword, of which the sources often explain only one.
_TWINS = [("άω$", "ώ"), ("ώ$", "άω"), ("ομαι$", "ω"), ("(ιέ|ού|ώ)μαι$", "ώ"), ("ιέμαι$", "άω")]
_TWINS += [("(?<=[σξψ])ις$", "η"), ("(?<=[όύ]τη)ς$", "τα")]
_TWINS += [("χτ", "κτ"), ("κτ", "χτ"), ("φτ", "πτ"), ("φτ", "φθ"), ("χτ", "χθ"), ("δερφ", "δελφ")]
_TWINS += [("(?<=[ηήοό])ν$", ""), ("(?<=[σξψ])ιν$", "η"), ("ώς$", "ός"), ("ώς$", "ής")]


class GreekGlossary:
    def __init__(self, packages: Path, wordnet: GreekWordNet) -> None:
        sources = read_greek_sources(packages)
        self._words, grown = recipes.greek_words(sources)
        self._links = {spelling: list(words) for spelling, words in grown.headwords.items()}
        self._tabled = sources.lemmas
        translations: dict[str, list[str]] = defaultdict(list)
        for article in sources.articles:
            if article.language == "eng" and article.part not in {"prefix", "suffix"}:
                english = [word for word in article.translations if not re.search("[Ά-ώ]", word)]
                translations[article.headword] += filter(None, english)
        backwards: dict[str, list[str]] = defaultdict(list)
        for english_word, found in freedict.plain_translations(
            FREEDICT_ENGLISH_GREEK.unpack(packages)
        ):
            for word in found:
                backwards[word].append(english_word)
        self._english: dict[str, str] = {}
        self._greek: dict[str, str] = {}
        for word in {*self._links, *translations}:
            is_headword = not self._links.get(word)
            found = translations.get(word) or backwards.get(word, []) * is_headword
            english = list(dict.fromkeys(found))[:TRANSLATIONS_MAX]
            self._english[word] = ", ".join(english) or wordnet.in_english(word)
            self._greek[word] = wordnet.definition(word, english)
        for name in ("el.glosses", "el.short"):
            self._add_ours(name)
        self._add_diminutives(grown.origins)

    def entries(self) -> Iterator[GlossaryEntry]:
        spellings = {spelling for each in self._words.values() for spelling in each}
        outside: set[str] = set()
        for spelling in spellings:
            headwords = self._headwords(spelling)
            outside.update(word for word in headwords if word not in spellings)
            yield self._entry(spelling, headwords)
        # A form may fit on the board although its headword does not.
        yield from (self._entry(word, []) for word in outside if self._is_explained(word))

    def _entry(self, word: str, headwords: list[str]) -> GlossaryEntry:
        english, greek = self._english.get(word, ""), self._greek.get(word, "")
        return GlossaryEntry(word, tuple(headwords), english, greek)

    def _add_ours(self, name: str) -> None:
        """Our Greek gloss replaces a source's, and so does our English one, where there is one."""
        meanings = list(curated_meanings(name))
        for meaning in meanings:
            word, (greek, *english) = meaning.headword, meaning.glosses
            self._greek[word] = greek
            self._english[word] = "".join(english) or self._english.get(word, "")
            self._links[word] = []
        for meaning in meanings:
            for form in meaning.forms:
                is_short = len(form) <= recipes.SHORT_LETTERS_MAX
                self._links[form] = [meaning.headword] + self._links.get(form, []) * (not is_short)
                if is_short:  # The sources' gloss would be some other word's.
                    self._english[form] = self._greek[form] = ""

    def _add_diminutives(self, origins: dict[str, list[str]]) -> None:
        for word, candidates in origins.items():
            if len(candidates) == 1 and not self._is_explained(word):
                self._greek[word] = f"υποκοριστικό της λέξης {candidates[0]}"
                self._english[word] = f"diminutive of {candidates[0]}"
                self._links[word] = candidates

    def _is_explained(self, word: str) -> bool:
        return bool(self._english.get(word) or self._greek.get(word))

    def _headwords(self, spelling: str) -> list[str]:
        """Return those with a gloss, or failing that any. The lemma table's choice comes first."""
        near = sorted(self._links.get(spelling, ()), key=lambda x: x != self._tabled.get(spelling))
        if explained := list(filter(self._is_explained, near)):
            return explained[:HEADWORDS_MAX]
        if self._is_explained(spelling):
            return []
        twins = [
            re.sub(pattern, other, word)
            for word in (spelling, *near)
            for pattern, other in _TWINS
            if re.search(pattern, word)
        ]
        twins += [word for twin in twins[:1] for word in self._links.get(twin, ()) if not near]
        spelled = [way for twin in twins for way in self._spellings(twin)]
        far = [word for headword in near for word in self._links.get(headword, ())]
        explained = [
            word for word in spelled + far if self._is_explained(word) and word != spelling
        ]
        return (explained or near)[:1]

    def _spellings(self, word: str) -> list[str]:
        """A new ending may move the accent of a long word."""
        known = self._words.get(normalise(word), [])
        return [way for way in known if way == word or len(word) > 7]
