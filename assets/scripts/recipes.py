"""Which words each bundled list holds, and how common they are."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping

import msgpack

from stavrolexo.assets.scripts.curated import curated_headwords, curated_meanings, curated_words
from stavrolexo.assets.scripts.greek_sources import GreekSources
from stavrolexo.assets.scripts.greek_words import GreekWords
from stavrolexo.core.text import normalise

Files = Mapping[str, bytes]
Spellings = dict[str, list[str]]
"""Each word as it is played, with the ways in which it is written."""

BAND_ENDS = (1000, 2000, 4000, 8000, 16_000, 32_000, 64_000)
"""Band n ends at this rank among the list's own words."""

SHORT_LETTERS_MAX = 3

_GREEK_WORD = re.compile("[Α-Ω]{2,15}")
_ENGLISH_WORD = re.compile("[A-Z]{2,15}")
# A final sigma inside a word, any other at its end, and a letter three times running.
_GREEK_SLIP = re.compile(r"ς.|σ$|(.)\1\1")
_GREEK_ACCENT = re.compile("[άέήίόύώΐΰ]")
_SCOWL_LEVEL_EVERYDAY = 50
_SCOWL_LEVEL_TRUSTED = 60
_SCOWL_LETTERS_MIN = 5
_PLURAL_LETTERS_MAX = 8


def spell_checker_words(entries: list[str]) -> Spellings:
    """Return the base of the Greek list, which was the whole of it in the first release."""
    common = [entry for entry in entries if entry == entry.lower()]
    words = _curate("el", [entry for entry in common if not _GREEK_SLIP.search(entry)], _GREEK_WORD)
    return {word: _usual_spellings(spellings) for word, spellings in words.items()}


def _usual_spellings(spellings: list[str]) -> list[str]:
    """Drop forms like "όνομά", whose second accent belongs to the next word."""
    usual = [spelling for spelling in spellings if len(_GREEK_ACCENT.findall(spelling)) < 2]
    return usual or spellings


def greek_words(sources: GreekSources) -> tuple[Spellings, GreekWords]:
    """Return the Greek list, and the headwords behind its spellings."""
    base = spell_checker_words(sources.spell_checker)
    grown = GreekWords(sources, (spelling for each in base.values() for spelling in each))
    words: Spellings = defaultdict(list)
    for spelling in grown.headwords:
        word = normalise(spelling)
        # A second spelling of a known word needs a dictionary, since accents are only worked out.
        is_sound = word not in base or spelling in base[word] or spelling in sources.tables
        if len(word) > SHORT_LETTERS_MAX and _GREEK_WORD.fullmatch(word) and is_sound:
            words[word].append(spelling)
    words |= _short_words(sources)
    return {word: sorted(words[word]) for word in sorted(words)}, grown


def _short_words(sources: GreekSources) -> Spellings:
    words: Spellings = defaultdict(list)
    for meaning in curated_meanings("el.short"):
        for spelling in (meaning.headword, *meaning.forms):
            if len(spelling) <= SHORT_LETTERS_MAX:
                words[normalise(spelling)].append(spelling)
    listed = [*sources.spell_checker, *sources.tables, *sources.lemmas]
    listed += [word for word, _ in sources.headwords]
    candidates = {normalise(entry) for entry in listed if re.fullmatch("[ά-ώΐ]{2,3}", entry)}
    if undecided := candidates - words.keys() - set(curated_words("el.short-refused")):
        raise SystemExit(f"These short words are neither in nor out: {' '.join(sorted(undecided))}")
    return words


def everyday_greek(sources: GreekSources) -> set[str]:
    """Return the words that may enter the bands. Most additions are frequent only as names."""
    ours = {normalise(word) for word, _ in curated_headwords("el.everyday") if len(word) > 5}
    names = {normalise(entry) for entry in sources.spell_checker if entry[0].isupper()}
    return spell_checker_words(sources.spell_checker).keys() | (ours - names)


def english_words(english: Files, scowl: Files) -> Spellings:
    known = {normalise(entry) for _, _, entry in _scowl_entries(scowl)}
    candidates = json.loads(english["package/index.json"])
    # SCOWL lacks the plurals of many rare words, and an S is what players add most.
    plurals = {f"{word}s".upper() for word in candidates if word.upper() in known}
    known |= {plural for plural in plurals if len(plural) <= _PLURAL_LETTERS_MAX}
    entries = [word for word in candidates if word.upper() in known]
    trusted = _scowl_words(scowl, _SCOWL_LEVEL_TRUSTED)
    entries += [word.lower() for word in trusted if len(word) >= _SCOWL_LETTERS_MIN]
    return _curate("en", entries, _ENGLISH_WORD)


def everyday_english(scowl: Files) -> set[str]:
    """Return the words that are common as words: DE, AL and JOHN are frequent only as names."""
    additions = {normalise(word) for word in curated_words("en.additions") if len(word) > 4}
    return _scowl_words(scowl, _SCOWL_LEVEL_EVERYDAY) | additions | {"OK"}


def _scowl_words(scowl: Files, level_max: int) -> set[str]:
    return {
        normalise(entry)
        for kind, level, entry in _scowl_entries(scowl)
        if kind == "words" and level <= level_max and entry.islower()
    }


def _scowl_entries(scowl: Files) -> Iterable[tuple[str, int, str]]:
    for path, data in scowl.items():
        if name := re.fullmatch(r"usr/share/dict/scowl/\w+-([\w-]+)\.(\d+)", path):
            kind, level = name[1], int(name[2])
            yield from ((kind, level, entry) for entry in data.decode().split())


def _curate(language: str, entries: list[str], shape: re.Pattern[str]) -> Spellings:
    spellings: Spellings = defaultdict(list)
    for entry in dict.fromkeys(entries + curated_words(f"{language}.additions")):
        spellings[normalise(entry)].append(entry)
    for entry in curated_words(f"{language}.removals"):
        if spellings.pop(normalise(entry), None) is None:
            raise SystemExit(f"{language}.removals names {entry}, which the list does not hold")
    return {word: spellings[word] for word in sorted(spellings) if shape.fullmatch(word)}


def frequencies(wordfreq: Files, language: str) -> Counter[str]:
    """Return how often each word occurs in a billion, adding up its spellings."""
    path = next(
        path
        for size in ("large", "small")
        if (path := f"wordfreq/data/{size}_{language}.msgpack.gz") in wordfreq
    )
    _header, *buckets = msgpack.unpackb(gzip.decompress(wordfreq[path]))
    counts: Counter[str] = Counter()
    for centibels, bucket in enumerate(buckets):
        for entry in bucket:
            counts[normalise(entry)] += round(10 ** (9 - centibels / 100))
    return counts


def bands(counts: Counter[str], words: Container[str]) -> list[list[str]]:
    ranked = [word for word, _ in counts.most_common() if word in words]
    slices = map(slice, (0, *BAND_ENDS), BAND_ENDS)
    return [sorted(band) for part in slices if (band := ranked[part])]
