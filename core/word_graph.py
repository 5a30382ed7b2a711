"""A minimised word graph: a trie in which words that end alike share their endings.

Nodes are numbered children first, so the root is the last and node 0, which has no edges, is where
every longest word ends. Edges are stored node by node, in alphabetical order.
"""

from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from operator import lt

LETTERS_MAX = 15
WORDS_MAX = 5_000_000

# Endings up to this many characters are worth remembering, because they are the shared ones.
_REMEMBERED_CHARS_MAX = 400
_BLOCK_DEPTH = 2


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


def build_graph(words: Iterable[bytes]) -> WordGraph:
    """Build the smallest graph of `words`, which are sorted and distinct (Daciuk et al., 2000)."""
    builder = _Builder()
    for word in words:
        builder.add(word)
    return builder.finish()


class _Builder:
    """Keeps open only the path of the last word, since sorted words never return to the rest."""

    def __init__(self) -> None:
        self._degrees = bytearray(1)
        self._labels = bytearray()
        self._targets = array("I")
        self._nodes = {b"": 0}
        self._path = [(bytearray(), array("I")) for _ in range(LETTERS_MAX + 1)]
        self._last = b""

    def add(self, word: bytes) -> None:
        shared = 0
        for ours, theirs in zip(word, self._last, strict=False):
            if ours != theirs:
                break
            shared += 1
        self._close_below(shared)
        for depth in range(shared, len(word)):
            labels, targets = self._path[depth]
            labels.append(word[depth])
            targets.append(depth == len(word) - 1)
        self._last = word

    def finish(self) -> WordGraph:
        self._close_below(0)
        self._close(0)
        return WordGraph(bytes(self._degrees), bytes(self._labels), self._targets)

    def _close_below(self, depth: int) -> None:
        for child in range(len(self._last), depth, -1):
            self._path[child - 1][1][-1] += self._close(child) * 2

    def _close(self, depth: int) -> int:
        """Return the number of the open node at `depth`, reusing an equal one if there is one."""
        labels, targets = self._path[depth]
        node = self._nodes.setdefault(targets.tobytes() + labels, len(self._degrees))
        if node == len(self._degrees):
            self._degrees.append(len(labels))
            self._labels += labels
            self._targets += targets
        del labels[:], targets[:]
        return node
