import bz2
import gzip
import lzma
import unicodedata
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stavrolexo.core.problems import Problem
from stavrolexo.core.text import normalise
from stavrolexo.core.words import word_file, word_lines, word_reader
from stavrolexo.core.words.lexicon import BadLexicon
from stavrolexo.core.words.word_file import BadWordFile
from stavrolexo.core.words.word_lines import BadTable
from stavrolexo.core.words.word_reader import Dropped, NoWords, Skip, read_words, why_unplayable

GREEK = "νερό\nΆνοιξη\nπροϊόν\nμαΐου\nλόγος\n"
GREEK_WORDS = ["ΑΝΟΙΞΗ", "ΛΟΓΟΣ", "ΜΑΙΟΥ", "ΝΕΡΟ", "ΠΡΟΙΟΝ"]
EVERYDAY = (GREEK + "γάτα σκύλος θάλασσα ψωμί ήλιος άλογο φως ζώο χέρι").split()
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1253",
    "iso8859-7",
]


def read(data, **options):
    return read_words(data.encode() if isinstance(data, str) else data, "mine", **options)


def words(data, **options):
    return list(read(data, **options).lexicon)


def refusal(data, **options):
    with pytest.raises(Problem) as caught:
        read(data, **options)
    return caught.value.reason, caught.value.details.get("line")


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_common_encoding_and_line_end_gives_the_same_words(encoding, line_end):
    assert words(GREEK.replace("\n", line_end).encode(encoding)) == GREEK_WORDS


@pytest.mark.parametrize(
    "data",
    [
        pytest.param("νερό\r\nΆνοιξη\nπροϊόν\rμαΐου\u2028λόγος", id="mixed line ends"),
        pytest.param(("\ufeff" + GREEK).encode("utf-16-be"), id="big-endian mark"),
        pytest.param(unicodedata.normalize("NFD", GREEK), id="decomposed accents"),
        pytest.param("\ufeff" + GREEK.replace("\nπ", "\n\ufeffπ"), id="two files joined"),
        pytest.param(GREEK.replace("προ", "προ\xad") + "\x1a", id="soft hyphen and DOS ending"),
        pytest.param(gzip.compress(GREEK.encode("cp1253")), id="gz"),
        pytest.param(lzma.compress(GREEK.encode("utf-16")), id="xz"),
        pytest.param(bz2.compress(GREEK.encode()), id="bz2"),
    ],
)
def test_a_list_saved_another_way_gives_the_same_words(data):
    assert words(data) == GREEK_WORDS


@pytest.mark.parametrize("encoding", ["cp1253", "iso8859-7"])
@pytest.mark.parametrize("text", ["ΝΕΡΟ\nΠΟΤΕ\n", "Άρης - θεός\nνερό\n", "cat\nγάτα\n", "γάτα"])
def test_a_very_short_greek_list_is_still_recognised(text, encoding):
    assert words(text.encode(encoding)) == words(text)


@pytest.mark.parametrize("encoding", ["mac-greek", "cp737"])
def test_greek_from_an_old_mac_or_from_dos_is_recognised(encoding):
    text = "γάτα\rσκύλος\rνερό\rθάλασσα\rψωμί\rήλιος\r"
    reading = read(text.encode(encoding))
    assert (list(reading.lexicon), reading.encoding) == (words(text), encoding)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Άν\n", "iso8859-7"),
        ("ΤΆΞΗ\nΓΗ\n", "iso8859-7"),
        ("cat\ndog\ncafé\n", "cp1252"),
        ("кошка\nсобака\nвода\nхлеб\nсолнце\n", "cp1251"),
        (GREEK, "cp869"),
    ],
)
def test_a_code_page_that_cannot_be_told_is_never_misread_and_can_be_named(text, encoding):
    try:
        assert words(text.encode(encoding)) == words(text)
    except Problem as problem:
        assert problem.reason is NoWords.GARBLED
        assert problem.details["encoding"]
    assert words(text.encode(encoding), encoding=encoding) == words(text)


def test_greek_that_starts_late_in_a_large_file_is_recognised():
    assert words(b"cat\n" * 300_000 + "γάτα".encode("cp1253")) == ["CAT", "ΓΑΤΑ"]


def test_western_accents_are_not_mistaken_for_greek():
    assert words("café\nnaïve\nrésumé\n".encode("cp1252")) == ["CAFE", "NAIVE", "RESUME"]


def test_a_named_encoding_is_used():
    assert words(GREEK.encode("cp869"), encoding="cp869") == GREEK_WORDS
    assert refusal(GREEK, encoding="nonesuch")[0] is BadWordFile.UNKNOWN_ENCODING


def test_words_that_differ_only_in_accent_are_one():
    reading = read("νερό\nπότε\nποτέ\n")
    assert list(reading.lexicon) == ["ΝΕΡΟ", "ΠΟΤΕ"]
    assert reading.skipped[Skip.REPEATED].examples == [(3, "ποτέ")]


@pytest.mark.parametrize(
    "text",
    [
        "# pets\n\n  cat  \n// more\n\tDog\n; done\n",
        "CAT a small animal [n -S]\nDOG to follow [v]\n",
        "cat\tγάτα\ndog\tσκύλος\n",
        "cat: a pet\ndog = a pet\n",
        "cat # a pet\ndog(n)\n",
        "cat 1234\ndog,99\n",
        "1. cat\n2) dog\n",
        "1234 cat\n99,dog\n",
        "- cat\n• dog\n",
        '"cat","a pet, small"\n"dog",""\n',
        '[\n  "cat",\n  "dog"\n]\n',
        '["cat", "dog"]',
        "cat, dog",
        "cat dog\n",
        "2\ncat/SM\ndog/S po:noun\n",
        'My pets\n\nmeaning , Word \n"a pet,\nsmall",cat\n,dog\n,\n',
        "sep=;\nΑ/Α;Λέξη\n1;cat\n2;dog\n",
        'word\tdefinition\ncat\t"tame\ndog\t"loyal" pet\n',
        "| word | meaning |\n|---|---|\n| cat | a pet |\n| dog | a pet |\n",
    ],
)
def test_the_word_is_found_in_every_layout(text):
    reading = read(text)
    assert (list(reading.lexicon), reading.skipped) == (["CAT", "DOG"], {})


def test_a_list_may_begin_with_the_word_word_and_a_lone_word_may_have_a_meaning():
    assert words("word,a unit of language\ncat,a pet\n") == ["CAT", "WORD"]
    assert words("word\ncat\n") == ["CAT", "WORD"]
    assert (
        words("CAT a small animal") == words("cat a small animal") == words("cat\tpet") == ["CAT"]
    )


def test_every_skipped_line_is_counted_with_its_reason():
    reading = read(
        "London\nx\ndon't\n-ing\nantidisestablishment\nNΕΡΟ\nlondon\nb2b\ncats/X\nice cream\n"
    )
    assert list(reading.lexicon) == ["CATS", "ICE", "LONDON"]
    assert {
        why: [line for line, _ in tally.examples] for why, tally in reading.skipped.items()
    } == {
        Skip.TOO_SHORT: [2],
        Skip.NOT_LETTERS: [3, 4, 8],
        Skip.TOO_LONG: [5],
        Skip.MIXED_ALPHABETS: [6],
        Skip.REPEATED: [7],
    }
    assert reading.dropped[Dropped.FLAGS].examples == [(9, "cats/X")]
    assert reading.dropped[Dropped.TEXT].examples == [(10, "ice cream")]


@pytest.mark.parametrize(
    ("data", "reason", "line"),
    [
        (b"", NoWords.EMPTY, None),
        (b"\xff\xfe", NoWords.EMPTY, None),
        ("# nothing\n\n", NoWords.EMPTY, None),
        ("\n1x\n2y\n", NoWords.ALL_SKIPPED, 2),
        (b"cat\r\ndog\r\n\0\1\2", BadWordFile.BINARY, 3),
        (bytes(4096), BadWordFile.BINARY, 1),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", BadWordFile.BINARY, 3),
        (b"PK\3\4cat", BadWordFile.DOCUMENT, None),
        (b"{\\rtf1\ncat\n}", BadWordFile.DOCUMENT, None),
        (b"<!DOCTYPE html>\nnot\nfound", BadWordFile.DOCUMENT, None),
        (GREEK.encode()[:-2], BadWordFile.ENCODING, 5),
        (GREEK.encode("utf-16")[:-3], BadWordFile.ENCODING, 5),
        (GREEK.encode() + "γη\n".encode("cp1253"), NoWords.GARBLED, 2),
        ("[Header]\nVersion=1\nAuthor=Me\n[Words]\n" + "+yJYAAGM=\n" * 9, NoWords.FEW, 1),
        ("[\n" + '{\n"word": "cat",\n"meaning": "pet"\n},\n' * 3 + "]", NoWords.FEW, 2),
        (gzip.compress(GREEK.encode())[:-6], BadWordFile.PACKING, None),
        (lzma.compress(GREEK.encode())[:-20], BadWordFile.PACKING, None),
        ('word,meaning\ncat,pet\ndog,"pet\nemu,bird\n', BadTable.QUOTES, 3),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_bad_file_is_refused_with_its_cause_and_line(data, reason, line):
    assert refusal(data) == (reason, line)


def test_the_limits_hold_exactly(monkeypatch):
    monkeypatch.setattr(word_reader, "WORDS_MAX", 2)
    monkeypatch.setattr(word_file, "BYTES_MAX", 100)
    assert words(gzip.compress(b"cat\ndog\ncat".ljust(100))) == ["CAT", "DOG"]
    assert refusal("cat\ndog\nemu")[0] is BadLexicon.TOO_MANY_WORDS
    assert refusal(gzip.compress(b"cat".ljust(101)))[0] is BadWordFile.TOO_BIG


def test_line_numbers_and_progress_run_on_across_chunks(monkeypatch):
    monkeypatch.setattr(word_lines, "_CHUNK_CHARS", 10)
    shares = []
    reading = read("cat\n\n" * 20 + "x", progress=shares.append)
    assert reading.skipped[Skip.TOO_SHORT].examples == [(41, "x")]
    assert len(shares) > 5
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1


@given(
    st.lists(st.text("αάβεέΆΕιΐϊνοςσώΩ", min_size=2, max_size=15), min_size=1),
    st.sampled_from([encoding for encoding in ENCODINGS if encoding.startswith("utf")]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n# σχόλιο\n", " a meaning\n"]),
)
def test_any_greek_letters_survive_any_unicode_saving(written, encoding, line_end):
    data = "".join(word + line_end for word in ["νερό", *written]).encode(encoding)
    assert words(data) == sorted({normalise(word) for word in ["νερό", *written]})


@given(
    st.lists(st.sampled_from(EVERYDAY), min_size=4, unique=True),
    st.sampled_from(["cp1253", "iso8859-7"]),
    st.sampled_from([str, str.capitalize, normalise]),
)
def test_any_few_real_words_survive_a_greek_code_page(written, encoding, case):
    data = "".join(case(word) + "\n" for word in written).encode(encoding)
    assert words(data) == sorted(map(normalise, written))


def test_damaged_files_give_playable_words_or_a_problem():
    random, outcomes = Random(7), set()
    seeds = [GREEK.encode(encoding) for encoding in ENCODINGS]
    seeds += [
        b'word,meaning\n"cat","a\npet"\n',
        b"2\ncat/S\n1. 'dog'\n",
        gzip.compress(b"cat\n", mtime=0),
    ]
    for _ in range(4000):
        data = bytearray(random.choice(seeds))
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(data) + 1)
            piece = random.choice([random.randbytes(2), random.choice(seeds)[:9], b'"', b"\n", b""])
            data[at : at + random.randint(0, 3)] = piece
        try:
            taken = words(bytes(data))
        except Problem as problem:
            outcomes.add(problem.reason)
        else:
            assert taken
            assert all(normalise(word) == word and not why_unplayable(word) for word in taken)
    assert {
        BadWordFile.ENCODING,
        BadWordFile.BINARY,
        BadWordFile.PACKING,
        BadTable.QUOTES,
    } <= outcomes
