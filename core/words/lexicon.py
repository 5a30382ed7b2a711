"""A word list: small, quick to load, and known by the hash of its words."""

import codecs
import hashlib
import struct
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from sys import byteorder

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.resources import asset_bytes, asset_names
from stavrolexo.core.text import clean_name
from stavrolexo.core.words.word_graph import LETTERS_MAX, WORDS_MAX, WordGraph, build_graph

FORMAT = 1
ALPHABET_MAX = 255
MAGIC = b"STAVROLEXO-WORDS"

# Magic and format; the CRC of what follows; digest, words, nodes, edges, and two texts' lengths.
_FRAME = struct.Struct("<16sHI")
_SIZES = struct.Struct("<32sIIIHH")

Progress = Callable[[float], None]
"""Told now and then how much of a long job is done, from 0 to 1."""


def no_progress(_done: float) -> None:
    """For a job that nobody watches."""


class BadLexicon(Reason):
    DAMAGED = "lexicon.damaged"
    NEWER = "lexicon.newer"
    TOO_MANY_WORDS = "lexicon.too_many_words"
    TOO_MANY_LETTERS = "lexicon.too_many_letters"
    NOT_BUNDLED = "lexicon.not_bundled"


class Lexicon:
    """An immutable set of normalised words. Two with the same words are equal.

    `digest` is the SHA-256 of the words in code point order, in UTF-8, each ending in a line feed.
    """

    def __init__(self, name: str, alphabet: str, graph: WordGraph, count: int, digest: bytes):
        self.name = name
        self.alphabet = alphabet
        self.digest = digest
        self._graph = graph
        self._count = count
        self._codes = _codes(alphabet)
        self._letters = "\0" + alphabet

    def __contains__(self, word: object) -> bool:
        # Code 0 is on no edge, so a foreign letter ends the walk.
        return isinstance(word, str) and bytes([self._codes.get(x, 0) for x in word]) in self._graph

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        for text in _texts(self._graph, self.alphabet):
            yield from text.split()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name!r}, {self._count} words, {self.digest.hex()[:8]}>"

    @property
    def root(self) -> int:
        """The node of the empty prefix, from which `branches` walks the list letter by letter."""
        return self._graph.start

    def branches(self, node: int) -> dict[str, int]:
        """Each letter that may come next, in order, and its node, which is odd if a word ends."""
        codes, nodes = self._graph.branches(node)
        letters = codecs.charmap_decode(codes, "strict", self._letters)[0]
        return dict(zip(letters, nodes, strict=True))

    @classmethod
    def from_words(
        cls, words: Iterable[str], name: str, progress: Progress = no_progress
    ) -> "Lexicon":
        """Build a list from normalised words, in any order and with any repeats."""
        ordered = sorted(dict.fromkeys(words))  # Keeps the order, since sorted input sorts fast.
        if len(ordered) > WORDS_MAX:
            raise Problem(BadLexicon.TOO_MANY_WORDS, most=WORDS_MAX)
        if not all(word.isalpha() and len(word) <= LETTERS_MAX for word in ordered):
            raise ValueError(f"a word is not made of 1 to {LETTERS_MAX} letters")
        alphabet = "".join(sorted(set("".join(ordered))))
        if len(alphabet) > ALPHABET_MAX:
            raise Problem(BadLexicon.TOO_MANY_LETTERS, most=ALPHABET_MAX)
        graph = build_graph(_encoded(ordered, alphabet), progress)
        return cls(clean_name(name), alphabet, graph, len(ordered), _digest(graph, alphabet))

    def to_bytes(self) -> bytes:
        """Return the stored form, which docs/words.md describes."""
        graph, name, alphabet = self._graph, self.name.encode(), self.alphabet.encode()
        nodes, edges = len(graph.degrees), len(graph.labels)
        sizes = _SIZES.pack(self.digest, self._count, nodes, edges, len(name), len(alphabet))
        raw = graph.targets.tobytes()
        planes = [raw[place::4] for place in _places(nodes)]
        body = b"".join([sizes, name, alphabet, graph.degrees, graph.labels, *planes])
        return _FRAME.pack(MAGIC, FORMAT, zlib.crc32(body)) + body

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lexicon":
        """Read a list from anyone: check the whole graph, and work out its digest afresh."""
        claimed = cls.from_own_bytes(data)
        graph, alphabet = claimed._graph, claimed.alphabet
        try:
            count = graph.count_words()
        except ValueError:
            raise Problem(BadLexicon.DAMAGED) from None
        is_sound = (
            all(letter.isalpha() for letter in alphabet)
            and list(alphabet) == sorted(set(alphabet))
            and set(graph.labels) == set(claimed._codes.values())
            and count == len(claimed)
            and _digest(graph, alphabet) == claimed.digest
        )
        if not is_sound:
            raise Problem(BadLexicon.DAMAGED)
        return claimed

    @classmethod
    def from_own_bytes(cls, data: bytes) -> "Lexicon":
        """Read, in milliseconds, what this program wrote. It notices damage, but not forgery."""
        try:
            magic, version, crc = _FRAME.unpack_from(data)
            if magic == MAGIC and version > FORMAT:
                raise Problem(BadLexicon.NEWER)
            if (magic, version, crc) != (MAGIC, FORMAT, zlib.crc32(data[_FRAME.size :])):
                raise Problem(BadLexicon.DAMAGED)
            return cls(*_unpack(data))
        except (struct.error, UnicodeDecodeError):
            raise Problem(BadLexicon.DAMAGED) from None


def _unpack(data: bytes) -> tuple[str, str, WordGraph, int, bytes]:
    digest, count, nodes, edges, name_size, alphabet_size = _SIZES.unpack_from(data, _FRAME.size)
    places = _places(nodes)
    sizes = (name_size, alphabet_size, nodes, edges, *(edges for _ in places))
    # This refuses sizes that are not exactly the data's, before anything is allocated for them.
    layout = "".join(f"{size}s" for size in sizes)
    name, alphabet, degrees, labels, *planes = struct.unpack(
        f"<{_FRAME.size + _SIZES.size}x{layout}", data
    )
    letters = alphabet.decode()
    if len(letters) > ALPHABET_MAX:
        raise Problem(BadLexicon.DAMAGED)
    raw = bytearray(4 * edges)
    for place, plane in zip(places, planes, strict=True):
        raw[place::4] = plane
    graph = WordGraph(degrees, labels, array("I", raw))
    return clean_name(name.decode()), letters, graph, count, digest


def _places(nodes: int) -> range:
    """Where the bytes of a target that can be other than zero lie in memory, lowest first."""
    width = 3 if nodes <= 1 << 23 else 4
    return (range(4) if byteorder == "little" else range(3, -1, -1))[:width]


def _codes(alphabet: str) -> dict[str, int]:
    return {letter: code for code, letter in enumerate(alphabet, start=1)}


def _encoded(words: list[str], alphabet: str) -> bytes:
    """An alphabet is a small code page, and the codec for those is far quicker than `translate`."""
    table = codecs.charmap_build("\0" + alphabet)
    return codecs.charmap_encode("\0".join(["", *words]), "strict", table)[0]


def _texts(graph: WordGraph, alphabet: str) -> Iterator[str]:
    """Yield the words in order, many at a time, each ending in a line feed."""
    table = "\n" + alphabet
    for block in graph.blocks():
        if block:
            yield codecs.charmap_decode(block[1:], "strict", table)[0] + "\n"


def _digest(graph: WordGraph, alphabet: str) -> bytes:
    digest = hashlib.sha256()
    for text in _texts(graph, alphabet):
        digest.update(text.encode())
    return digest.digest()


def bundled_languages() -> list[str]:
    names = asset_names("words")
    return [name.removesuffix(".lexicon") for name in names if name.endswith(".lexicon")]


@cache
def bundled_lexicon(language: str) -> Lexicon:
    if language not in bundled_languages():
        raise Problem(BadLexicon.NOT_BUNDLED, language=clean_name(language))
    return Lexicon.from_own_bytes(asset_bytes(f"words/{language}.lexicon"))
