"""What the tiles left on a rack are worth: learned for the bundled tile sets, estimated for others.

A leave's value is the sum of a term for each of its tiles, pairs and triples, and one for its
shape: how many vowels, consonants and blanks it has. All are in hundredths of a point.
`learned` adds a correction for each whole leave.
"""

import json
from dataclasses import dataclass
from itertools import product

from stavrolexo.core.engine.codebook import Codebook
from stavrolexo.core.engine.data.engine_data import (
    BLANK_STEP,
    CONSONANT_STEP,
    POINT,
    VOWEL_STEP,
    LookupTables,
)
from stavrolexo.core.resources import asset_text, has_asset
from stavrolexo.core.rules.tiles import (
    BLANK,
    RACK_SIZE,
    TileSet,
    bundled_tile_set,
    bundled_tile_set_names,
)

FORMAT = 1

Shape = tuple[int, int, int]  # Vowels, consonants, blanks.
ALL_SHAPES: list[Shape] = [
    (vowels, consonants, blanks)
    for vowels, consonants, blanks in product(range(RACK_SIZE + 1), repeat=3)
    if vowels + consonants + blanks <= RACK_SIZE
]


@dataclass(frozen=True)
class Leaves:
    terms: dict[str, int]
    shapes: dict[Shape, int]

    def to_json(self) -> str:
        shapes = {" ".join(map(str, shape)): value for shape, value in self.shapes.items()}
        content = {"format": FORMAT, "shapes": shapes, "terms": self.terms}
        return json.dumps(content, ensure_ascii=False, indent=0, separators=(",", ":")) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Leaves":
        content = json.loads(text)
        assert content["format"] == FORMAT  # These files ship with the code that reads them.
        names = {" ".join(map(str, shape)): shape for shape in ALL_SHAPES}
        shapes = {names[name]: value for name, value in content["shapes"].items()}
        return cls(content["terms"], shapes)


def leaves_for(tile_set: TileSet) -> Leaves:
    name = learned_asset(tile_set, "json")
    return Leaves.from_json(asset_text(name)) if name else estimate_leaves(tile_set)


def learned_asset(tile_set: TileSet, suffix: str) -> str | None:
    """The file that was learned for these tiles, whatever the set is called."""
    for name in bundled_tile_set_names():
        twin = bundled_tile_set(name)
        same = set(twin.kinds) == set(tile_set.kinds) and set(twin.vowels) == set(tile_set.vowels)
        if same and twin.language == tile_set.language and has_asset(f"leaves/{name}.{suffix}"):
            return f"leaves/{name}.{suffix}"
    return None


def estimate_leaves(tile_set: TileSet) -> Leaves:
    """Rules of thumb that hold in every bundled set, read from counts, values and vowels alone."""
    total = len(tile_set.tiles)
    letters = [kind for kind in tile_set.kinds if kind.letter != BLANK]
    even_share = total / len(letters)
    terms = {}
    for kind in letters:
        # A letter is scarce in the bag because it is hard to use, and its value repays part of it.
        ease = min(kind.count / even_share, 1.5) - 1
        terms[kind.letter] = round((3.0 * ease + 0.25 * min(kind.value, 10)) * POINT)
        terms[kind.letter * 2] = -5 * POINT
    if tile_set.has_blanks:
        blanks = tile_set.tiles.count(BLANK)
        terms[BLANK] = round(25 * POINT * min(1, 0.04 * total / blanks))
        terms[BLANK * 2] = -terms[BLANK] // 3
    vowel_share = sum(tile in tile_set.vowels for tile in tile_set.tiles) / total
    return Leaves(terms, {shape: _balance(shape, vowel_share) for shape in ALL_SHAPES})


def _balance(shape: Shape, vowel_share: float) -> int:
    """A leave is best when it has the bag's own share of vowels."""
    vowels, consonants, _ = shape
    excess = vowels - vowel_share * (vowels + consonants)
    return round((0.5 * (vowels + consonants) - 2.2 * excess**2) * POINT)


def shape_number(shape: Shape) -> int:
    return shape[0] * VOWEL_STEP + shape[1] * CONSONANT_STEP + shape[2] * BLANK_STEP


def install_leaves(
    leaves: Leaves, tile_set: TileSet, codebook: Codebook, tables: LookupTables
) -> None:
    terms = tables.leave_terms
    terms[:] = 0
    for letters, value in leaves.terms.items():
        terms[(0, 0, *codebook.encode(letters))[-3:]] = value
    tables.leave_shapes[:] = 0
    for shape, value in leaves.shapes.items():
        tables.leave_shapes[shape_number(shape)] = value
    for letter, number in codebook.numbers.items():
        step = VOWEL_STEP if letter in tile_set.vowels else CONSONANT_STEP
        tables.shape_steps[number] = BLANK_STEP if letter == BLANK else step
