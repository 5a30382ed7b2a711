"""The rule by which the Greek list grows beyond the spell-checker's. docs/words.md states it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from stavrolexo.assets.scripts.curated import curated_headwords, curated_rows, curated_words
from stavrolexo.assets.scripts.greek_inflection import (
    Witnesses,
    adjective_forms,
    degrees,
    noun_forms,
)
from stavrolexo.assets.scripts.greek_sources import GreekSources, Headword, Part
from stavrolexo.assets.scripts.greek_spelling import is_well_written, sound, syllables, unaccented
from stavrolexo.assets.scripts.greek_verbs import participles, verb_forms

_INFLECT = {Part.NOUN: noun_forms, Part.ADJECTIVE: adjective_forms, Part.VERB: verb_forms}
# Endings that give away a headword which no source marks as one.
_SHAPES = {
    Part.ADJECTIVE: re.compile("(ικός|ιακός|μένος|[όύ]μενος|σιμος|τ(ικ|ερ|ατ)ος|ούτσικος|ώδης)$"),
    Part.NOUN: re.compile("([σγ]μός|[ιαηω]σ?τής|τρια|τητα|[ηωυα]ση|[σωη]μα|άδικο|πιτα|..άκι)$"),
    Part.VERB: re.compile("..(άρω|ίζω|άζω|ώνω|εύω|οποιώ|άω)$"),
}
_OBSOLETE = re.compile("(ότης|ύτης|[σξψ]ις|ίτις|ήρ|[^ε]ιον|είον)$")
_DIMINUTIVE = re.compile("(.{3,}?)(?:αρ|αδ|εδ|ουδ|ατ|ουλ)?(άκι|ούλα|ίτσα|άκος|ούλης|ούτσικος)")
_FREE_PREFIXES = ("ξανα", "ψιλο")
_GENDERS = ("ος", "η", "ο", "οι", "ες", "α", "ου", "ης", "ων", "ους")
_PASSIVE_OR_LEARNED = re.compile(
    "(αι|[όύ][μσ]αστε|[εέά]σ[τθ]ε|είστε|[όύ][μσ]ουνα?|τανε?|ντουσαν|[ηή]κ(α|ες|ε|α[μτν]ε|αν)|ου"
    "|(θ|[σχφυ]τ)(ώ|είς?|ούμε|είτε|ούνε?|η|ην|ησαν|έν.*|είσ.*)|το|εθα|μ[έε]ν..?.?|ομε|[ωώο]ν)$"
)


class GreekWords:
    """Every spelling that is in, with the headwords that it is a form of."""

    def __init__(self, sources: GreekSources, base: Iterable[str]) -> None:
        self._sources = sources
        self._base = set(base)
        self._seen = Witnesses(
            self._base | sources.tables | sources.lemmas.keys(),
            self._base | sources.web,
            sources.web,
        )
        self._everyday = [(word, Part(part)) for word, part in curated_headwords("el.everyday")]
        self._refused = set(curated_words("el.refused")) - {word for word, _ in self._everyday}
        self._sounds = set(map(sound, self._base))
        capitalised = [*sources.spell_checker, *sources.lemmas]
        capitalised += [article.headword for article in sources.articles]
        self._names = {word.lower() for word in capitalised if word[0].isupper()}
        self._adjectives = {
            unaccented(word)
            for word, part in sources.headwords
            if part is Part.ADJECTIVE and word in self._base
        }
        self.headwords: dict[str, list[str]] = defaultdict(list, {word: [] for word in self._base})
        self.added: dict[Headword, str] = {}
        """Each headword that the spell-checker lacks, with the part of the rule that let it in."""
        self.origins: dict[str, list[str]] = {}
        """The words that each diminutive may come from."""
        self._forms: dict[Headword, list[str]] = {}
        self._grow()

    def _grow(self) -> None:
        ours = {word for word, _ in self._everyday}
        listed = sorted(self._sources.headwords | set(self._table_headwords()))
        listed = [
            headword for headword in listed if headword[0] not in ours or headword[0] in self._base
        ]
        for headword in listed:
            if headword[0] in self._base:
                self._add(headword)
        for headword in self._everyday:
            self._add(headword, "everyday", regular=True)
        chosen = set(curated_words("el.chosen"))
        inflected = set(self.headwords)
        for headword in listed:
            if headword[0] in chosen:
                self._add(headword, "chosen")
            elif (
                headword[0] not in inflected
                and self._is_new(headword[0])
                and self._is_confirmed(headword)
            ):
                self._add(headword, "dictionary")
        self._add_derived()
        self._add_irregular_forms()
        self._add_prefixed_verbs()
        self._add_spoken_endings()

    def _add_derived(self) -> None:
        for headword, origin in self._diminutives():
            if headword[0] not in self.headwords and self._is_new(headword[0]):
                self._add(headword, "diminutive", regular=True)
            if headword[0] in self.headwords:
                self.origins[headword[0]] = origin
        for word, part in list(self._forms):
            if part is Part.VERB:
                self._add_adjectives(participles(word), word)
            elif part is Part.ADJECTIVE:
                self._add_adjectives(degrees(word), word)

    def _inflect(self, headword: Headword, *, regular: bool = False) -> list[str]:
        word, part = headword
        forms = _INFLECT[part](word, self._seen, regular=regular) if part in _INFLECT else []
        return list(dict.fromkeys([word, *forms]))

    def _add(self, headword: Headword, reason: str = "", *, regular: bool = False) -> None:
        word = headword[0]
        if not regular and (word in self._refused or headword in self._forms):
            return
        if word not in self._base:
            self.added.setdefault(headword, reason)
        forms = self._inflect(headword, regular=regular)
        if not reason and self._may_be_no_headword(headword):
            forms = [form for form in forms if form in self._base]
        self._forms[headword] = forms
        self._link(forms, word)

    def _may_be_no_headword(self, headword: Headword) -> bool:
        """Is a noun of the base perhaps there only as a name, or as another word's form?"""
        word, part = headword
        is_form = self._sources.lemmas.get(word, word) != word
        return part is Part.NOUN and (is_form or word in self._names)

    def _link(self, forms: Iterable[str], headword: str) -> None:
        for form in forms:
            if form in self._refused and form not in self._base:
                continue
            known = self.headwords[form]
            if headword != form and headword not in known:
                known.append(headword)

    def _is_new(self, word: str) -> bool:
        """Is it no name, no obsolete form, and no other spelling of a word that is in?"""
        return (
            word not in self._base
            and word not in self._refused
            and word not in self._names
            and is_well_written(word)
            and not _OBSOLETE.search(word)
            and (sound(word) not in self._sounds or self._is_adverb(word))
        )

    def _is_confirmed(self, headword: Headword) -> bool:
        """Does a second source have it: the web in small letters, or the other Wiktionary?"""
        word, part = headword
        if self._is_adverb(word):
            return part is Part.FIXED
        return self._sources.lemmas.get(word) == word or any(
            form in self._sources.web and form not in self._base for form in self._inflect(headword)
        )

    def _is_adverb(self, word: str) -> bool:
        """Is it the -ως of an adjective that is in?"""
        bare = unaccented(word)
        return bare.endswith("ως") and any(
            bare[:-2] + end in self._adjectives for end in ("ος", "ης")
        )

    def _table_headwords(self) -> Iterator[Headword]:
        """Yield the headwords that only their shape marks as such."""
        tagged = {word for word, _ in self._sources.headwords}
        lemmas = set(self._sources.lemmas.values())
        for word in (self._base | self._sources.tables | lemmas) - tagged:
            if word.islower() and self._sources.lemmas.get(word, word) == word:
                if part := _shape(word):
                    yield word, part
                elif word in lemmas and word in self._base:
                    yield word, Part.VERB if word.endswith(("ω", "ώ", "μαι")) else Part.NOUN

    def _diminutives(self) -> Iterator[tuple[Headword, list[str]]]:
        """Yield what looks like the diminutive of words that are in, with those words."""
        stems: dict[str, list[str]] = defaultdict(list)
        for word, part in self._forms:
            if part in {Part.NOUN, Part.ADJECTIVE}:
                stems[re.sub("(ος|ας|ης|ες|[αηοι])$", "", unaccented(word))].append(word)
        singulars = {
            re.sub("(?<=άκι)α$|(?<=ούλ|ίτσ)ες$", lambda end: "α" * (end[0] == "ες"), word)
            for word in self._sources.web
            if word.endswith(("άκια", "ούλες", "ίτσες"))
        }
        listed = {word for word, _ in (*self._sources.headwords, *self._everyday)}
        for word in sorted(filter(_DIMINUTIVE.fullmatch, self._sources.web | singulars | listed)):
            parts = _DIMINUTIVE.fullmatch(word)
            if parts and (origin := stems.get(word.removesuffix(parts[2])) or stems.get(parts[1])):
                part = Part.ADJECTIVE if word.endswith("ούτσικος") else Part.NOUN
                yield (word, part), list(dict.fromkeys(origin))

    def _add_adjectives(self, guesses: list[str], headword: str) -> None:
        """Add the participles or degrees of `headword` that are in use."""
        for guess in guesses:
            uses = sum(guess[:-2] + end in self._seen.written for end in _GENDERS)
            uses_min = 1 if guess in self._seen.listed else 3
            if guess in self._base or (uses >= uses_min and self._is_new(guess)):
                self._add((guess, Part.ADJECTIVE), "participle or degree")
                self._link(self._forms.get((guess, Part.ADJECTIVE), []), headword)

    def _add_irregular_forms(self) -> None:
        """Take the lemma table's word for a form, and those of its forms that the web has too."""
        sources = self._sources
        for form, lemma in sorted(sources.lemmas.items()):
            if lemma in self.headwords and lemma != form and is_well_written(form):
                agreed = form in sources.web
                if form in self.headwords or (agreed and len(form) > 5 and self._is_new(form)):
                    self._link([form], lemma)
        for headword, *forms in curated_rows("el.irregular"):
            self._link(forms, headword)

    def _add_prefixed_verbs(self) -> None:
        """Put ξανα- or ψιλο- before the active forms of each verb that people write so."""
        forms: dict[str, list[str]] = defaultdict(list)
        for form, headwords in self.headwords.items():
            for verb in headwords:
                if (verb, Part.VERB) in self._forms and verb.endswith(("ω", "ώ")):
                    forms[verb].append(form)
        for prefix, (verb, its_forms) in product(_FREE_PREFIXES, forms.items()):
            compounds = {
                form: re.sub("^ξανα(?=[αά])", "ξαν", prefix + form)
                for form in [verb, *its_forms]
                if syllables(form) > 1 and not _PASSIVE_OR_LEARNED.search(form)
            }
            in_use = any(  # A form that two verbs share speaks for neither.
                compound in self._sources.web and len(_verb_stems(self.headwords[form])) < 2
                for form, compound in compounds.items()
            )
            if in_use and not verb.startswith(_FREE_PREFIXES):
                self._link(compounds.values(), verb)

    def _add_spoken_endings(self) -> None:
        """Give the irregular verbs, too, their -ουνε and -ανε."""
        for form in list(self.headwords):
            for ending, beside, spoken in (("ουμε", "ουν", "ουνε"), ("αμε", "ατε", "ανε")):
                stem = form.removesuffix(ending)
                if stem != form and stem + beside in self.headwords:
                    self.headwords.setdefault(stem + spoken, self.headwords[form])


def _shape(word: str) -> Part | None:
    return next((part for part, shape in _SHAPES.items() if shape.search(word)), None)


def _verb_stems(headwords: list[str]) -> set[str]:
    return {re.sub("(άω|ώ|ω|ομαι|ιέμαι|ούμαι)$", "", word) for word in headwords}
