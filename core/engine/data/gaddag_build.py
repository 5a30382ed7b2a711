"""Building the GADDAG from spellings: rows of letter numbers, sorted and padded with zeros.

What follows `TURN` depends only on the prefix before it. So the plain word graph is built first,
and then a graph of the reversed prefixes whose `TURN` arcs lead into it. That sorts one row for
each distinct prefix, a fifth of the rows that one for each letter of each word would take.
"""

from typing import NamedTuple

import numpy as np

from stavrolexo.core.engine.data.gaddag import COMPLETE, FIRST_NODE, ROOT_CELL, TURN, follow
from stavrolexo.core.engine.jit.bits import scramble
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.rules.tiles import LETTERS_MAX

ROW_BYTES = 16  # The longest word and a closing zero.


class GraphBuffers(NamedTuple):
    graph: Array
    cells_used: Array  # One number.
    known_nodes: Array  # An open hash table of node indices, so that equal nodes are stored once.
    drafts: Array  # The unfinished node at each depth.


def build_gaddag(spellings: Array) -> Array:
    """Return the smallest GADDAG of the spellings."""
    shared = _shared_lengths(spellings)
    lengths = np.count_nonzero(spellings, axis=1)
    prefix_count = int((lengths - shared).sum())
    # Room for the worst case. Pages that are never written take no memory.
    nodes_max = prefix_count + int(((lengths * (lengths + 1) - shared * (shared + 1)) // 2).sum())
    buffers = GraphBuffers(
        graph=np.zeros(FIRST_NODE + 4 * (nodes_max + 2), np.uint32),
        cells_used=np.array([FIRST_NODE], np.int64),
        known_nodes=np.zeros(2 << (nodes_max // 2 + 2).bit_length(), np.uint32),
        drafts=np.zeros((ROW_BYTES, LETTERS_MAX + 3), np.uint32),
    )
    forwards = _add_rows(buffers, spellings, np.full(len(spellings), COMPLETE, np.uint32))

    prefixes = np.zeros((prefix_count, ROW_BYTES), np.uint8)
    tails = np.zeros(prefix_count, np.uint32)
    _reverse_prefixes(buffers.graph, forwards, spellings, shared, prefixes, tails)
    order = row_order(prefixes)
    prefixes, tails = prefixes[order], tails[order]
    buffers.graph[ROOT_CELL] = _add_rows(buffers, prefixes, tails)
    return buffers.graph[: buffers.cells_used[0]].copy()


def row_order(rows: Array) -> Array:
    """Return the indices that sort the rows."""
    halves = rows.view(">u8")
    return np.lexsort((halves[:, 1], halves[:, 0]))


def _shared_lengths(spellings: Array) -> Array:
    """How many first letters each spelling has in common with the one before."""
    shared = np.zeros(len(spellings), np.int64)
    shared[1:] = (spellings[1:] != spellings[:-1]).argmax(axis=1)
    return shared


@entry
def _reverse_prefixes(
    graph: Array, forwards: int, spellings: Array, shared: Array, prefixes: Array, tails: Array
) -> None:
    """Write each distinct prefix backwards, with the arc that it reaches in the plain graph."""
    count = 0
    for row in range(len(spellings)):
        arc = forwards
        last = 0
        while spellings[row, last]:
            arc = follow(graph, arc, spellings[row, last])
            if last >= shared[row]:
                for place in range(last + 1):
                    prefixes[count, place] = spellings[row, last - place]
                tails[count] = arc
                count += 1
            last += 1


@entry
def _add_rows(buffers: GraphBuffers, rows: Array, tails: Array) -> int:
    return _add_branch(buffers, rows, tails, 0, len(rows), 0)


@kernel
def _add_branch(
    buffers: GraphBuffers, rows: Array, tails: Array, first: int, end: int, depth: int
) -> int:
    """Return the arc into the node for some rows that agree on their first `depth` letters.

    A row's tail says whether it completes a word, and where `TURN` leads from it.
    """
    complete = 0
    letters = 0
    cells = 2
    if first < end and rows[first, depth] == 0:
        complete = tails[first] & COMPLETE
        if tails[first] > COMPLETE:
            letters = 1 << TURN
            buffers.drafts[depth, cells] = tails[first] - complete
            cells += 1
        first += 1
    while first < end:
        letter = np.int64(rows[first, depth])
        branch_end = first + 1
        while branch_end < end and rows[branch_end, depth] == letter:
            branch_end += 1
        buffers.drafts[depth, cells] = _add_branch(
            buffers, rows, tails, first, branch_end, depth + 1
        )
        letters |= 1 << int(letter)
        cells += 1
        first = branch_end
    if not letters:
        return complete
    buffers.drafts[depth, 0] = letters & 0xFFFFFFFF
    buffers.drafts[depth, 1] = (letters >> 32) & 0xFFFFFFFF
    return _store_draft(buffers, depth, cells) * 2 + complete


@kernel
def _store_draft(buffers: GraphBuffers, depth: int, cells: int) -> int:
    """Return the index of a node equal to the draft, adding it if there is none."""
    key = 0
    for cell in range(cells):
        key = scramble(key ^ buffers.drafts[depth, cell])
    while True:
        key &= len(buffers.known_nodes) - 1
        node = int(np.int64(buffers.known_nodes[key]))
        if not node:
            break
        same = 0
        while same < cells and buffers.graph[node + same] == buffers.drafts[depth, same]:
            same += 1
        if same == cells:
            return node
        key += 1
    node = int(buffers.cells_used[0])
    for cell in range(cells):
        buffers.graph[node + cell] = buffers.drafts[depth, cell]
    buffers.cells_used[0] += cells
    buffers.known_nodes[key] = node
    return node
