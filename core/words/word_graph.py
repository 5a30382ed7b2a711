"""A minimised word graph: a trie in which words that end alike share their endings.

Nodes are numbered children first, so the root is the last and node 0, which has no edges, is where
every longest word ends. Edges are stored node by node, in alphabetical order.
"""

from array import array
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from operator import lt

LETTERS_MAX = 15
WORDS_MAX = 5_000_000

# Endings up to this many characters are worth remembering, because they are the shared ones.
_REMEMBERED_CHARS_MAX = 400
_BLOCK_DEPTH = 2
_PROGRESS_WORDS = 20_000


class WordGraph:
    """Words spelled in letter codes, one byte to a letter. Code 0 is never a letter."""

    def __init__(self, degrees: bytes, labels: bytes, targets: "array[int]") -> None:
        self.degrees = degrees
        """How many edges leave each node."""
        self.labels = labels
        """Each edge's letter."""
        self.targets = targets
        """Each edge's next node times two, plus one if a word ends on the edge."""
        self._starts = array("I", accumulate(degrees, initial=0))
        self._root = len(degrees) - 1

    def __contains__(self, word: bytes) -> bool:
        target = self._root * 2
        for letter in word:
            node = target >> 1
            edge = self.labels.find(letter, self._starts[node], self._starts[node + 1])
            if edge < 0:
                return False
            target = self.targets[edge]
        return bool(target & 1)

    @property
    def start(self) -> int:
        """The target that no letters lead to."""
        return self._root * 2

    def branches(self, target: int) -> tuple[bytes, "array[int]"]:
        """The letters that may come after those that led to `target`, and their own targets."""
        first, last = self._starts[target >> 1], self._starts[(target >> 1) + 1]
        return self.labels[first:last], self.targets[first:last]

    def blocks(self) -> Iterator[bytes]:
        """Yield all the words in order, many at a time, with a zero byte before each."""
        return self._blocks(self._root, b"\0", {0: b""})

    def _blocks(self, node: int, prefix: bytes, known: dict[int, bytes]) -> Iterator[bytes]:
        if len(prefix) > _BLOCK_DEPTH:
            yield self._endings(node, known).replace(b"\0", prefix)
            return
        for edge in self._edges(node):
            longer = prefix + self.labels[edge : edge + 1]
            if self.targets[edge] & 1:
                yield longer
            yield from self._blocks(self.targets[edge] >> 1, longer, known)

    def _endings(self, node: int, known: dict[int, bytes]) -> bytes:
        if node in known:
            return known[node]
        parts = []
        for edge in self._edges(node):
            start = b"\0" + self.labels[edge : edge + 1]
            if self.targets[edge] & 1:
                parts.append(start)
            # One replace puts the letter before every ending, far quicker than a walk per word.
            parts.append(self._endings(self.targets[edge] >> 1, known).replace(b"\0", start))
        endings = b"".join(parts)
        if len(endings) <= _REMEMBERED_CHARS_MAX:
            known[node] = endings
        return endings

    def _edges(self, node: int) -> range:
        return range(self._starts[node], self._starts[node + 1])

    def count_words(self) -> int:
        """Count the words, or raise ValueError if the arrays are not a graph within the limits.

        A few bytes can describe billions of words, or a loop. This takes time in step with the
        edges, and after it every walk of the graph is known to be short.
        """
        if self.degrees[:1] != b"\0" or self.degrees.count(0) != 1:
            raise ValueError("only the first node has no edges")
        if not self._starts[-1] == len(self.labels) == len(self.targets):
            raise ValueError("the nodes do not account for the edges")
        counts, depths = array("I", [0]), bytearray(1)
        for node, (start, end) in enumerate(pairwise(self._starts[1:]), start=1):
            labels, targets = self.labels[start:end], self.targets[start:end]
            if not all(map(lt, b"\0" + labels, labels)):
                raise ValueError("edges are out of order")
            if max(targets) >> 1 >= node or 0 in targets:
                raise ValueError("an edge leads back, or to no word")
            count = sum([counts[target >> 1] + (target & 1) for target in targets])
            depth = 1 + max([depths[target >> 1] for target in targets])
            if count > WORDS_MAX or depth > LETTERS_MAX:
                raise ValueError("too many words, or one too long")
            counts.append(count)
            depths.append(depth)
        return counts[-1]


def build_graph(words: bytes, progress: Callable[[float], None]) -> WordGraph:
    """Build the smallest graph of `words`: sorted, distinct, and with a zero byte before each."""
    builder = _Builder(words.count(0), progress)
    builder.node(words, 0)
    return WordGraph(bytes(builder.degrees), bytes(builder.labels), builder.targets)


class _Builder:
    """A node is the endings that follow it, so equal endings are looked up and not built again.

    That makes the graph minimal, and spends a step on each edge of it rather than on each letter
    of the list.
    """

    def __init__(self, word_count: int, progress: Callable[[float], None]) -> None:
        self.degrees = bytearray(1)
        self.labels = bytearray()
        self.targets = array("I")
        self._nodes = {b"": 0}
        self._word_count, self._done_count, self._progress = word_count, 0, progress

    def node(self, endings: bytes, depth: int) -> int:
        if endings not in self._nodes:
            labels, targets = bytearray(), []
            for letter, is_word, rest in _by_first_letter(endings):
                labels.append(letter)
                targets.append(self.node(rest, depth + 1) * 2 + is_word)
                if depth == 1:
                    self._advance(rest.count(0))
            self._nodes[endings] = len(self.degrees)
            self.degrees.append(len(labels))
            self.labels += labels
            self.targets.extend(targets)
        return self._nodes[endings]

    def _advance(self, count: int) -> None:
        before, self._done_count = self._done_count, self._done_count + count
        if before // _PROGRESS_WORDS != self._done_count // _PROGRESS_WORDS:
            self._progress(self._done_count / self._word_count)


def _by_first_letter(endings: bytes) -> Iterator[tuple[int, bool, bytes]]:
    """Yield each first letter, whether it is an ending by itself, and the endings after it."""
    start = 0
    while start < len(endings):
        mark = endings[start : start + 2]
        end = endings.find(0, endings.rfind(mark) + 2)
        end = len(endings) if end < 0 else end
        rest = endings[start:end].replace(mark, b"\0")
        is_word = rest[1:2] in (b"", b"\0")
        yield mark[1], is_word, rest[is_word:]
        start = end
