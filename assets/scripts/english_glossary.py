"""The English glossary: glosses from the best source that has one, and each form's headwords."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from stavrolexo.assets.scripts import freedict, sources
from stavrolexo.assets.scripts.curated import curated_meanings
from stavrolexo.assets.scripts.gcide import gcide_senses
from stavrolexo.assets.scripts.greek_wordnet import GreekWordNet
from stavrolexo.assets.scripts.wordnet import WordNet
from stavrolexo.core.text import normalise
from stavrolexo.core.words.definitions import GlossaryEntry
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play

HEADWORDS_MAX = 2
TRANSLATIONS_MAX = 4

_PLURALS = [
    ("s", ""),
    *((end + "es", end) for end in ("s", "x", "z", "ch", "sh", "o")),
    ("ies", "y"),
]
# An ending and what stood in its place. The first that gives a headword wins, so RATED is "rate".
_ENDINGS = {
    "noun": [*_PLURALS, ("men", "man")],
    "verb": [*_PLURALS, ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")],
    "adj": [("er", "e"), ("er", ""), ("ier", "y"), ("est", "e"), ("est", ""), ("iest", "y")],
}
# A word that no source explains may be plainly built from one that is: its shape, the part of
# speech of what it is built from, its own, and its gloss.
_DERIVATIONS = [
    ("re(.{4,})", "verb", "verb", "to {} again"),
    ("un(.{4,})", "adj", "adj", "not {}"),
    ("non(.{4,})", "adj", "adj", "not {}"),
    ("mis(.{4,})", "verb", "verb", "to {} wrongly"),
    ("pre(.{4,})", "verb", "verb", "to {} beforehand"),
    ("over(.{4,})", "adj", "adj", "too {}"),
    ("(.{4,})ly", "adj", "adv", "in a way that is {}"),
    ("(.{4,})ness", "adj", "noun", "the state of being {}"),
    ("(.{3,})less", "noun", "adj", "having no {}"),
    ("(.{3,})like", "noun", "adj", "resembling: {}"),
    ("(.{4,})ish", "adj", "adj", "somewhat {}"),
    ("(.{4,})able", "verb", "adj", "that one can {}"),
    ("(.{4,})er", "verb", "noun", "one whose action is to {}"),
]
_FREEDICT_PARTS = {"n": "noun", "v": "verb", "adj": "adj", "adv": "adv"}
_LABELS = {"noun": "(n.) ", "verb": "(v.) ", "adj": "(adj.) ", "adv": "(adv.) ", "": ""}
_DATED = re.compile(r"\b(savages?|negro\w*|barbarous|heathen|mohammedans?|mahometans?)\b", re.I)


class EnglishGlossary:
    def __init__(self, packages: Path, wordnet: WordNet, greek_wordnet: GreekWordNet) -> None:
        self._wordnet = wordnet
        self._words = {word.lower() for word in bundled_lexicon("en")}
        self._glosses = dict(wordnet.glosses)
        self._parts = defaultdict(set, {word: set(wordnet.parts(word)) for word in self._glosses})
        self._links: dict[str, list[str]] = {}
        self._greek = {
            word: greek_wordnet.translation(wordnet.first_synset(word)) for word in self._glosses
        }
        self._add_translations(sources.FREEDICT_ENGLISH_GREEK.unpack(packages))
        self._add_ours()
        self._add_other_sources(packages)
        self._add_derivations()

    def entries(self) -> Iterator[GlossaryEntry]:
        outside: set[str] = set()
        for word in self._words:
            headwords = self._headwords(word)[:HEADWORDS_MAX]
            outside.update(set(headwords) - self._words)
            if headwords or word in self._glosses:
                yield self._entry(word, headwords)
        # A form may fit on the board although its headword does not.
        yield from (self._entry(word, []) for word in outside)

    def _entry(self, word: str, headwords: list[str]) -> GlossaryEntry:
        gloss = self._glosses.get(word, "")
        return GlossaryEntry(word, tuple(headwords), gloss, self._greek.get(word, "") * bool(gloss))

    def _add_translations(self, files: dict[str, bytes]) -> None:
        """Take FreeDict's Greek where our own list knows it, since it has typing slips."""
        greek = bundled_lexicon("el")
        for word, found in freedict.plain_translations(files):
            sound = [x for x in found if x and all(normalise(y) in greek for y in x.split())]
            if sound:
                self._greek[word] = ", ".join(sound[:TRANSLATIONS_MAX])

    def _add_ours(self) -> None:
        for meaning in curated_meanings("en.glosses"):
            word, (gloss, *greek) = meaning.headword, meaning.glosses
            self._glosses[word] = gloss
            self._greek[word] = "".join(greek)
            if len(word) > 2:
                self._parts[word].add("verb" if re.search("(^|; )to ", gloss) else "noun")
            self._links |= {word: []} | {form: [word] for form in meaning.forms}

    def _add_other_sources(self, packages: Path) -> None:
        senses = [
            (article.headword, _FREEDICT_PARTS[article.part], _note(article))
            for source in sources.FREEDICT_ENGLISH
            for article in freedict.articles(source.unpack(packages))
            if article.part in _FREEDICT_PARTS and article.notes and _explains(article)
        ]
        senses += gcide_senses(sources.GCIDE.unpack(packages))
        # A form of a known word is better explained by that word than by a rare lookalike.
        settled = {word for word, _, _ in senses if word in self._glosses or self._headwords(word)}
        for word, part, gloss in senses:
            self._parts[word].add(part)
            coarse = do_not_play("en").intersection(re.findall("[A-Z]+", gloss.upper()))
            if word in settled or word in self._glosses or coarse or _DATED.search(gloss):
                continue
            if gloss.startswith("="):
                self._links.setdefault(word, [gloss[1:]])
            else:
                self._glosses[word] = _LABELS[part] + gloss

    def _add_derivations(self) -> None:
        for word in sorted(self._words, key=lambda word: (len(word), word)):
            if word in self._glosses or self._headwords(word):
                continue
            for shape, base_part, part, gloss in _DERIVATIONS:
                found = re.fullmatch(shape, word)
                if found and (base := self._base(found[1], base_part, word)):
                    self._glosses[word] = _LABELS[part] + gloss.format(base)
                    self._parts[word].add(part)
                    self._links[word] = [base]
                    break

    def _base(self, stem: str, part: str, word: str) -> str:
        guesses = [stem]
        if word.startswith(stem):
            guesses += [re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)]
            guesses[:0] = [f"{stem}e"] if word[len(stem)] in "aei" else []
        return next((guess for guess in guesses if part in self._wordnet.parts(guess)), "")

    def _headwords(self, form: str) -> list[str]:
        found = self._links.get(form)
        if found is None:
            found = self._wordnet.irregular.get(form) or self._by_rule(form)
        return [word for word in dict.fromkeys(found) if word in self._glosses and word != form]

    def _is_its_own_word(self, form: str) -> bool:
        """SEED is not the past of "see", nor NEWS the plural of "new"."""
        return not form.endswith("ing") and bool({"noun", "verb"} & {*self._wordnet.parts(form)})

    def _by_rule(self, form: str) -> list[str]:
        if self._is_its_own_word(form):
            return []
        found = []
        for part, endings in _ENDINGS.items():
            guesses = [form.removesuffix(end) + was for end, was in endings if form.endswith(end)]
            guesses += [word[:-1] for word in guesses if re.search(r"([^aeious])\1$", word)]
            found += [word for word in guesses if part in self._parts[word] and len(word) > 1][:1]
        return found


def _note(article: freedict.Article) -> str:
    return re.sub(r"^(An?|The|To|Of|Any|One)\b", lambda x: x[0].lower(), article.notes[0]).rstrip(
        "."
    )


def _explains(article: freedict.Article) -> bool:
    """Is its first note more than a label, such as "bird", or the word again?"""
    note = article.notes[0]
    is_plain = article.headword.islower() and re.fullmatch(r"[ -~]{12,160}", note)
    return bool(is_plain) and " " in note and article.headword not in note.lower()
