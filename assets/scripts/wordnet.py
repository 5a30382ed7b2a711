"""WordNet's glosses, its synsets and its irregular forms."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

PARTS_MAX = 2

# In the order of WordNet's sense keys, where 5 is another kind of adjective.
_PARTS = {"noun": "n.", "verb": "v.", "adj": "adj.", "adv": "adv."}
_PART_OF_KEY = dict(zip("12345", [*_PARTS, "adj"], strict=True))


@dataclass(frozen=True)
class Synset:
    members: tuple[str, ...]
    gloss: str


def _key(offset: str, part: str) -> str:
    """Name a synset as other languages' wordnets do."""
    return f"{offset}-{'r' if part == 'adv' else part[0]}"


class WordNet:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self.synsets = {key: synset for part in _PARTS for key, synset in self._synsets(part)}
        self.ranks: dict[tuple[str, str], int] = {}
        """How many of a headword's senses are commoner than each of its synsets."""
        self._senses = {part: dict(self._first_senses(part)) for part in _PARTS}
        self.irregular: dict[str, list[str]] = defaultdict(list)
        for part in _PARTS:
            for form, *headwords in map(str.split, self._lines(f"{part}.exc")):
                self.irregular[form] += headwords
        self._uses: Counter[tuple[str, str]] = Counter()
        for key, _, count in map(str.split, self._lines("cntlist.rev")):
            headword, _, sense = key.partition("%")
            self._uses[headword, _PART_OF_KEY[sense[0]]] += int(count)
        headwords = [headword for senses in self._senses.values() for headword in senses]
        self.glosses = {headword: self._gloss(headword) for headword in headwords}

    def parts(self, headword: str) -> list[str]:
        """Return the parts of speech that a headword has, the commonest first."""
        parts = [part for part in _PARTS if headword in self._senses[part]]
        return sorted(parts, key=lambda part: -self._uses[headword, part])

    def first_synset(self, headword: str) -> str:
        return self._senses[self.parts(headword)[0]][headword]

    def _gloss(self, headword: str) -> str:
        return "; ".join(
            f"({_PARTS[part]}) {self.synsets[self._senses[part][headword]].gloss}"
            for part in self.parts(headword)[:PARTS_MAX]
        )

    def _synsets(self, part: str) -> Iterator[tuple[str, Synset]]:
        for line in self._lines(f"data.{part}"):
            fields, _, gloss = line.partition(" | ")
            offset, _, _, count, *rest = fields.split()
            members = (member.partition("(")[0] for member in rest[: 2 * int(count, 16) : 2])
            gloss = gloss.partition('"')[0].partition("; ")[0].strip(" ;:,")
            yield _key(offset, part), Synset(tuple(members), gloss)

    def _first_senses(self, part: str) -> Iterator[tuple[str, str]]:
        """Yield each headword's commonest sense in which it is not a name or an abbreviation."""
        for headword, _, count, *rest in map(str.split, self._lines(f"index.{part}")):
            keys = [_key(offset, part) for offset in rest[-int(count) :]]
            self.ranks |= {(headword, key): rank for rank, key in enumerate(keys)}
            if key := next((key for key in keys if headword in self.synsets[key].members), None):
                yield headword, key

    def _lines(self, name: str) -> list[str]:
        lines = self._files[f"usr/share/wordnet/{name}"].decode().splitlines()
        return [line for line in lines if not line.startswith(" ")]  # The licence is indented.
