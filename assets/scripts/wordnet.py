"""WordNet's glosses, and the headwords behind inflected English forms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

PARTS_MAX = 2

# In the order of WordNet's sense keys, where 5 is another kind of adjective.
_PARTS = {"noun": "n.", "verb": "v.", "adj": "adj.", "adv": "adv."}
_PART_OF_KEY = dict(zip("12345", [*_PARTS, "adj"], strict=True))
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
    "adv": [],
}


class WordNet:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._senses = {part: dict(self._first_senses(part)) for part in _PARTS}
        self._irregular: dict[str, list[str]] = defaultdict(list)
        for part in _PARTS:
            for form, *headwords in map(str.split, self._lines(f"{part}.exc")):
                self._irregular[form] += headwords
        self._uses: Counter[tuple[str, str]] = Counter()
        for key, _, count in map(str.split, self._lines("cntlist.rev")):
            headword, _, sense = key.partition("%")
            self._uses[headword, _PART_OF_KEY[sense[0]]] += int(count)
        headwords = [headword for senses in self._senses.values() for headword in senses]
        self.glosses = {headword: self._gloss(headword) for headword in headwords}

    def headwords(self, form: str) -> list[str]:
        if form in self._irregular:
            return self._irregular[form]
        if not form.endswith("ing") and (
            form in self._senses["noun"] or form in self._senses["verb"]
        ):
            return []  # SEED is not the past of "see", nor NEWS the plural of "new".
        found = []
        for part, endings in _ENDINGS.items():
            guesses = (form.removesuffix(end) + was for end, was in endings if form.endswith(end))
            found += [word for word in guesses if word in self._senses[part] and len(word) > 1][:1]
        return found

    def _gloss(self, headword: str) -> str:
        parts = [part for part in _PARTS if headword in self._senses[part]]
        parts.sort(key=lambda part: -self._uses[headword, part])
        return "; ".join(
            f"({_PARTS[part]}) {self._senses[part][headword]}" for part in parts[:PARTS_MAX]
        )

    def _first_senses(self, part: str) -> Iterator[tuple[str, str]]:
        """Yield each headword's commonest sense in which it is not a name or an abbreviation."""
        synsets = {line[:8]: line for line in self._lines(f"data.{part}")}
        for headword, _, count, *rest in map(str.split, self._lines(f"index.{part}")):
            for offset in rest[-int(count) :]:
                members, _, gloss = synsets[offset].partition(" | ")
                if headword in re.split("[ (]", members):
                    yield headword, gloss.partition('"')[0].partition("; ")[0].strip(" ;:,")
                    break

    def _lines(self, name: str) -> list[str]:
        lines = self._files[f"usr/share/wordnet/{name}"].decode().splitlines()
        return [line for line in lines if not line.startswith(" ")]  # The licence is indented.
