import hashlib
import pickle
import struct
import subprocess
import sys
import zlib
from array import array
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import BadLexicon, Lexicon, bundled_lexicon, no_progress
from stavrolexo.core.words.word_graph import WordGraph, build_graph

words = st.text("ABΓΩ", min_size=1, max_size=15)
PETS = Lexicon.from_words(["CAT", "CATS", "DOG", "DOGS", "ΓΑΤΑ"], "pets")
FRAME_BYTES = 22


def refusal(data):
    with pytest.raises(Problem) as caught:
        Lexicon.from_bytes(data)
    return caught.value.reason


def resealed(data):
    """What a forger would send: changed bytes under a correct checksum."""
    body = bytes(data[FRAME_BYTES:])
    return bytes(data[: FRAME_BYTES - 4]) + struct.pack("<I", zlib.crc32(body)) + body


def forged(degrees, labels, targets, alphabet="AB", count=1):
    graph = WordGraph(bytes(degrees), bytes(labels), array("I", targets))
    return Lexicon("forged", alphabet, graph, count, bytes(32)).to_bytes()


@given(st.lists(words), st.lists(st.text("ABΓΩx\0", max_size=4)))
def test_a_lexicon_is_the_set_of_its_words(listed, others):
    lexicon = Lexicon.from_bytes(Lexicon.from_words(listed, "x").to_bytes())
    assert list(lexicon) == sorted(set(listed))
    assert len(lexicon) == len(set(listed))
    assert lexicon.alphabet == "".join(sorted(set("".join(listed))))
    for word in listed + others + [word[:-1] for word in listed]:
        assert (word in lexicon) == (word in listed)


@given(st.sets(words))
def test_the_graph_has_one_node_for_each_set_of_endings(listed):
    coded = sorted(word.encode("cp1253") for word in listed)
    prefixes = {word[:length] for word in coded for length in range(len(word) + 1)}
    endings = {
        frozenset(word[len(prefix) :] for word in coded if word.startswith(prefix)) - {b""}
        for prefix in prefixes
    }
    assert len(build_graph(b"\0".join([b"", *coded]), no_progress).degrees) == max(len(endings), 1)


def test_identity_is_the_hash_of_the_words_alone():
    assert PETS.digest == hashlib.sha256("CAT\nCATS\nDOG\nDOGS\nΓΑΤΑ\n".encode()).digest()
    assert Lexicon.from_words([*PETS, "CAT"][::-1], "other") == PETS
    assert Lexicon.from_words(list(PETS)[1:], "pets") != PETS


def test_a_lexicon_can_be_sent_to_a_worker():
    copy = pickle.loads(pickle.dumps(PETS))
    assert (copy.name, list(copy), "DOG" in copy) == ("pets", list(PETS), True)


def test_a_claimed_digest_is_not_believed():
    data = bytearray(Lexicon.from_words(["ZZZ"], "pets").to_bytes())
    data[FRAME_BYTES : FRAME_BYTES + 32] = PETS.digest
    assert refusal(resealed(data)) is BadLexicon.DAMAGED


def test_every_cut_and_every_changed_byte_is_noticed():
    data = PETS.to_bytes()
    for at in range(len(data)):
        for bad in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
            with pytest.raises(Problem):
                Lexicon.from_own_bytes(bad)


def test_forged_bytes_are_refused_or_hold_the_same_words():
    random, refused = Random(1), 0
    for _ in range(3000):
        data = bytearray(PETS.to_bytes())
        for _ in range(random.randint(1, 3)):
            data[random.randrange(FRAME_BYTES, len(data))] = random.choice([0, 1, 2, 3, 9, 65, 255])
        try:
            assert list(Lexicon.from_bytes(resealed(data))) == list(PETS)
        except Problem:
            refused += 1
    assert refused > 2500


def ladder(depth):
    """Every word of A and B with `depth` letters, in a few bytes."""
    targets = [2 * node + (node == 0) for node in range(depth) for _ in "AB"]
    return [0] + [2] * depth, [1, 2] * depth, targets


@pytest.mark.parametrize(
    "graph",
    [
        pytest.param(([0, 1], [1], [3]), id="a loop"),
        pytest.param(([0, 1], [1], [2001]), id="a node that is not there"),
        pytest.param(([0, 2], [2, 1], [1, 1]), id="letters out of order"),
        pytest.param(([0, 2], [1, 1], [1, 1]), id="one letter twice"),
        pytest.param(([0, 1], [0], [1]), id="no letter"),
        pytest.param(([0, 1], [1], [0]), id="a dead end"),
        pytest.param(([0, 0, 1], [1], [2]), id="a second empty node"),
        pytest.param(([0, 3], [1], [1]), id="missing edges"),
        pytest.param(([], [], []), id="no nodes"),
        pytest.param(ladder(16), id="words too long"),
        pytest.param(
            (
                [0] + [26] * 15,
                [*range(1, 27)] * 15,
                [2 * n + 1 for n in range(15) for _ in range(26)],
            ),
            id="26 to the 15th words",
        ),
    ],
)
def test_a_hostile_graph_is_refused_without_being_walked(graph):
    degrees, labels, targets = graph
    with pytest.raises(ValueError):
        WordGraph(bytes(degrees), bytes(labels), array("I", targets)).count_words()
    assert refusal(forged(*graph)) is BadLexicon.DAMAGED


def test_the_longest_words_are_allowed():
    degrees, labels, targets = ladder(15)
    assert WordGraph(bytes(degrees), bytes(labels), array("I", targets)).count_words() == 2**15


def test_a_newer_format_asks_for_an_update():
    data = PETS.to_bytes()
    assert refusal(data[:16] + b"\2" + data[17:]) is BadLexicon.NEWER


def test_a_peers_name_for_a_list_is_cleaned():
    lexicon = Lexicon.from_words(["AB"], "x")
    lexicon.name = "a\0\x1b[2J" + "b" * 999
    assert Lexicon.from_bytes(lexicon.to_bytes()).name == "a[2J" + "b" * 28


def test_too_many_letters_and_unknown_languages_are_named():
    with pytest.raises(Problem) as caught:
        Lexicon.from_words([chr(0x4E00 + i) * 2 for i in range(256)], "x")
    assert caught.value.reason is BadLexicon.TOO_MANY_LETTERS
    with pytest.raises(Problem) as caught:
        bundled_lexicon("../tiles")
    assert caught.value.reason is BadLexicon.NOT_BUNDLED


def test_looking_a_word_up_imports_no_numpy():
    code = (
        "import sys; from stavrolexo.client.words.wordlists import usual_words;"
        "print('ΝΕΡΟ' in usual_words('el'), {'numpy', 'numba', 'pygame'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True set()"
