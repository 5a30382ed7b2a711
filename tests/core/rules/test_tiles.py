import pytest

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import BadTileSet, TileKind, bundled_tile_set, parse_tile_set

PUBLISHED = {
    "el": {
        1: "Α12 Ο9 Ε9 Ι8 Τ8 Σ8 Η7 Ν6",
        2: "Ρ5 Κ4 Π4 Υ4 Λ3 Μ3",
        4: "Ω3 Γ2 Δ2",
        8: "Β1 Φ1 Χ1",
        10: "Ζ1 Θ1 Ξ1 Ψ1",
    },
    "en": {
        1: "E13 A9 I9 O8 R7 T7 N6 L5 S5 U4",
        2: "D4 C3 G3 M2 P2",
        4: "B2 F2 H2 V2 W2 Y2 K1",
        8: "J1 X1",
        10: "Q1 Z1",
    },
    "en-classic": {
        0: "?2",
        1: "E12 A9 I9 O8 N6 R6 T6 L4 S4 U4",
        2: "D4 G3",
        3: "B2 C2 M2 P2",
        4: "F2 H2 V2 W2 Y2",
        5: "K1",
        8: "J1 X1",
        10: "Q1 Z1",
    },
}
OWN = """format = 1
name = "Μικρό"
language = "el"
vowels = "α"

[tiles]
"Α" = { count = 10, value = 1 }
"ν" = { count = 8, value = 3 }
"?" = { count = 1, value = 0 }
"""


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_bundled_set_has_the_letters_of_the_rules(name):
    rows = PUBLISHED[name].items()
    kinds = {TileKind(each[0], int(each[1:]), value) for value, row in rows for each in row.split()}
    assert set(bundled_tile_set(name).kinds) == kinds


@pytest.mark.parametrize(
    ("name", "tiles", "points"),
    [
        ("el", 104, 205),
        ("en", 104, 189),
        ("en-classic", 100, 187),
        ("el-blanks", 104, 203),
        ("el-classic", 104, 206),
        ("en-blanks", 104, 187),
    ],
)
def test_totals(name, tiles, points):
    tile_set = bundled_tile_set(name)
    assert (len(tile_set.tiles), tile_set.rack_value(tile_set.tiles)) == (tiles, points)


@pytest.mark.parametrize(("name", "swapped"), [("el", "ΕΣ"), ("en", "ET")])
def test_a_set_with_blanks_swaps_two_letters_for_them(name, swapped):
    plain, blanks = bundled_tile_set(name), bundled_tile_set(f"{name}-blanks")
    assert sorted(plain.tiles + "??") == sorted(blanks.tiles + swapped)
    assert blanks.values == plain.values | {"?": 0}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_of_ones_own_reads_the_same_however_it_is_saved(encoding, line_end):
    tile_set = parse_tile_set(OWN.replace("\n", line_end).encode(encoding))
    assert (tile_set.name, tile_set.vowels) == ("Μικρό", "Α")
    assert tile_set.kinds == (TileKind("Α", 10, 1), TileKind("Ν", 8, 3), TileKind("?", 1, 0))


def test_a_name_and_a_language_may_be_typed_loosely():
    loose = OWN.replace('"Μικρό"', '" Μικρο\u0301 "').replace('"el"', '"EL"')
    assert parse_tile_set(loose.encode()) == parse_tile_set(OWN.encode())


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("format = 1", "format = 2", BadTileSet.NEWER),
        ('name = "Μικρό"', "", BadTileSet.FIELD),
        ('"el"', '"../el"', BadTileSet.FIELD),
        ('vowels = "α"', 'vowels = "ω"', BadTileSet.FIELD),
        ("[tiles]", "[tiles", BadTileSet.SYNTAX),
        ('"ν"', '"CH"', BadTileSet.LETTER),
        ('"ν"', '"7"', BadTileSet.LETTER),
        ('"ν"', '"ά"', BadTileSet.LETTER),
        ("count = 8", "count = 0", BadTileSet.NUMBERS),
        ("count = 8", "count = true", BadTileSet.NUMBERS),
        ("count = 8", "count = 9999999999999", BadTileSet.NUMBERS),
        ("value = 3", "value = -3", BadTileSet.NUMBERS),
        ("value = 0", "value = 1", BadTileSet.NUMBERS),
        ("count = 8", "count = 2", BadTileSet.SIZE),
        ("count = 8", "count = 250", BadTileSet.SIZE),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(old, new, reason):
    with pytest.raises(Problem) as caught:
        parse_tile_set(OWN.replace(old, new).encode())
    assert caught.value.reason is reason


def test_a_greek_set_may_be_saved_in_the_greek_code_page():
    assert parse_tile_set(OWN.encode("cp1253")) == parse_tile_set(OWN.encode())


def test_a_set_in_another_code_page_is_refused_with_the_encoding_that_was_tried():
    french = 'name = "Français"\nlanguage = "fr"\n[tiles]\nA = { count = 20, value = 1 }\n'
    with pytest.raises(Problem) as caught:
        parse_tile_set(french.encode("cp1252"))
    assert caught.value.details["encoding"] == "WINDOWS-1253"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", b"#" * 70_000], ids=len)
def test_a_file_that_is_not_short_unicode_text_is_refused(data):
    with pytest.raises(Problem) as caught:
        parse_tile_set(data)
    assert caught.value.reason is BadTileSet.NOT_TEXT
