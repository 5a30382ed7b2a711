"""Good files, spoiled in a few places each, so that the parsers are reached in depth."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stavrolexo.core.resources import asset_bytes
from tests.fuzz import files

GCG = """#character-encoding UTF-8
#player1 a Anna
#player2 b Ben
#title A game
>a: ?ACERST 8G CaT +8 8
#note one
runs on
>b: DEGOPSX I8 .OP +6 6
>b: DEGOPSX -- -6 0
>a: ERST -ER +0 8
>b: - +0 0
#note #lost-turn
>a: (challenge) +5 13
>a: (QR) +11 24
>b: QR (QR) -11 -11
#rack1 AB
"""
OWN_TILES = "#tile-definition el Α Α:9:1,Σ:9:2,?:2:0 mine\n>α: ΑΣ? H8 ΑΣσ +6 6\n>β: -3 +0 0\n"
SAMPLES = [
    (files.gcg, GCG.encode()),
    (files.gcg, OWN_TILES.encode()),
    (files.cgp, b"15/15/15/15/15/15/15/6CaT6/15/15/15/15/15/15/15 AEIRST?/Q -3/10 0 lex X;"),
    (files.cgp, "15/15/15/15/15/15/15/6ΦΩΣ6/15/15/15/15/15/15/15 ΑΒΓ/ 0/10 0".encode()),
    (files.tile_set, asset_bytes("tiles/el-blanks.toml")),
]
PIECES = [*"\0\n\r \t#>:-+.?_()/=[]{}\"'09AZaςΐßİıﬃ٣²\u0301\u202e\u2028\ufeff\x1b", "9" * 5000, ""]


def spoil(data, random):
    for _ in range(random.randint(1, 3)):
        at, other = random.randrange(len(data) + 1), random.randrange(len(data) + 1)
        piece = random.choice(PIECES).encode()
        insert = random.choice([piece, piece, random.randbytes(1), data[other : other + 30]])
        data = data[:at] + insert + data[at + random.choice([0, 0, 1, 1, 2, 9, 9999]) :]
    return data


@pytest.mark.parametrize("sample", range(len(SAMPLES)))
def test_a_spoiled_file_is_read_or_refused_cleanly(sample):
    target, data = SAMPLES[sample]
    for seed in range(500):
        target(spoil(data, Random(seed)))


@pytest.mark.parametrize("target", [files.gcg, files.cgp, files.tile_set])
@given(data=st.binary() | st.text().map(str.encode))
def test_any_bytes_are_read_or_refused_cleanly(target, data):
    target(data)
