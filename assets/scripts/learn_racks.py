"""Learn what every leave is worth.

On each board of the expert's games, random racks are tried and the equity of the best move is
noted. A rack's worth is fitted to that, from its tiles, pairs and triples and from the words that
it spells. A leave is worth the mean of the racks that it can be filled up to, which is worked out
exactly, for every leave.
"""

from typing import NamedTuple

import numpy as np

from stavrolexo.assets.scripts.learn_fit import fit, games
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.codebook import unpack
from stavrolexo.core.engine.data.anagrams import letter_key, may_spell
from stavrolexo.core.engine.data.engine_data import (
    CORRECTION_UNIT,
    POINT,
    SHAPES,
    EngineData,
    LookupTables,
)
from stavrolexo.core.engine.data.racks import BLANK, count_tiles, tile_at, with_tile
from stavrolexo.core.engine.jit.bits import count_bits
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, new, new_array
from stavrolexo.core.engine.learned import rank_steps
from stavrolexo.core.engine.leaves import ALL_SHAPES, Leaves, install_leaves, shape_number
from stavrolexo.core.engine.movegen.policies import RIVAL
from stavrolexo.core.engine.movegen.position import deal_again
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.subsets import (
    WORDS,
    Subsets,
    list_subsets,
    take_rack,
    value_leaves,
)
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.rules.tiles import RACK_SIZE

RACKS_A_BOARD = 16
# A rack's features: its 63 tiles, pairs and triples by rank, and then 25 measures of it. Each of
# those is in one of LEVELS, and is told apart by how near the rack is to a seven-tile word.
PARTS, MEASURES, LEVELS, PROSPECTS = 63, 25, 128, 4
PART_RANKS = 8192
WEIGHTS = PART_RANKS + MEASURES * PROSPECTS * LEVELS
PART_CAUTION, MEASURE_CAUTION = 200, 40


class Filling(NamedTuple):
    """For working out every leave. `worths` and `racks` are by rank."""

    weights: Array
    counts: Array  # Of each tile in the set.
    features: Array
    worths: Array
    racks: Array


def learn_racks(builder: EngineBuilder, boards: int, seed: int) -> tuple[Leaves, Array]:
    """Return the terms, and the corrections that bring them to each leave's own worth."""
    steps = builder.data.tables.rank_steps
    steps[:] = rank_steps(builder.codebook)
    data = builder.data
    features, equities = _sample(builder, boards, seed)
    cautions = np.where(np.arange(WEIGHTS) < PART_RANKS, PART_CAUTION, MEASURE_CAUTION)
    weights = fit(features, equities, [(np.arange(WEIGHTS), cautions)])

    counts = np.bincount(builder.codebook.encode(builder.tile_set.tiles), minlength=BLANK + 1)
    ends = np.cumsum(steps.max(axis=0)) + 1  # Of the ranks of each size.
    worths, racks = np.full(ends[-1], np.nan), np.zeros(ends[-1], np.int64)
    fill_up(data, new(Subsets), Filling(weights, counts, features[0, 0], worths, racks))
    ranks = np.flatnonzero(racks[: ends[-2]])
    leaves, missed = _split(builder, racks[ranks], worths[ranks] - worths[0])
    corrections = np.zeros(ends[-2], np.int8)
    corrections[ranks] = np.clip(np.round(missed / CORRECTION_UNIT), -127, 127)
    return leaves, corrections


def _sample(builder: EngineBuilder, boards: int, seed: int) -> tuple[Array, Array]:
    features = np.zeros((boards, RACKS_A_BOARD, PARTS + MEASURES), np.int16)
    equities = np.zeros(features.shape[:2])
    workspace = RIVAL, new(Search), new_array(Move, 1)
    done, source = 0, games(builder, seed)
    while done < boards:
        positions = next(source)[0][1:]
        positions = positions[positions["bag_size"] >= RACK_SIZE][: boards - done]
        try_racks(builder.data, positions, *workspace, features[done:], equities[done:])
        done += len(positions)
    return features, equities


@entry
def try_racks(
    data: EngineData,
    positions: Array,
    policy: MovePolicy,
    search: Search,
    move: Array,
    features: Array,
    equities: Array,
) -> None:
    for row in range(len(positions)):
        position = positions[row]
        position.idle_turns, seed = 0, position.grid.key // 2 + position.luck // 4
        for attempt in range(RACKS_A_BOARD):
            deal_again(position, position.on_turn, seed + attempt)
            find_moves(data, position, policy, search, move)
            equities[row, attempt] = move[0].equity
            _describe(data, search.subsets, search.subsets.rack, features[row, attempt])


@kernel
def _describe(data: EngineData, subsets: Subsets, rack: int, features: Array) -> None:
    take_rack(data.tables, subsets, rack)
    value_leaves(data.tables, subsets)
    list_subsets(data, subsets)
    whole, place, best_leave = subsets.whole, 0, 0
    for subset in range(1, whole):
        best_leave = max(best_leave, subsets.leave[subset])
        if count_bits(subset) <= 3:
            features[place] = subsets.ranks[subset]
            place += 1
    eights = 0  # The percentage of tiles through which the rack spells a word.
    for letter in range(1, data.tables.letter_count + 1):
        spells = may_spell(data.anagrams, subsets.keys[whole] + letter_key(letter))
        eights += spells * data.tables.tile_percents[letter]
    prospect = 3 if subsets.listed_count[WORDS, RACK_SIZE] else (eights > 0) + (eights > 15)

    measures = features[PARTS:]
    for place in range(RACK_SIZE):
        measures[place] = tile_at(rack, place)
    measures[7] = int(2 * np.sqrt(eights))
    measures[8] = best_leave // (2 * POINT)
    measures[9] = subsets.shapes[whole] % 8 + 8 * count_bits(subsets.places[BLANK])
    for size in range(2, RACK_SIZE):
        words, tripled = subsets.listed_count[WORDS, size], -60 * POINT
        for index in range(words):
            laid = subsets.listed[WORDS, size, index]
            tripled = max(tripled, 3 * POINT * subsets.points[laid] + subsets.leave[whole ^ laid])
        measures[3 * size + 4] = int(2 * np.sqrt(words))
        measures[3 * size + 5] = max(subsets.best_worth[WORDS, size] // (3 * POINT) + 20, 0)
        measures[3 * size + 6] = tripled // (4 * POINT) + 15
    for place in range(MEASURES):
        measure = place if place >= RACK_SIZE else 0  # A tile is the same in any place.
        level = min(measures[place], LEVELS - 1)
        measures[place] = PART_RANKS + (measure * PROSPECTS + prospect) * LEVELS + level


@entry
def fill_up(data: EngineData, subsets: Subsets, filling: Filling) -> None:
    _worth(data, subsets, filling, 0)


@kernel
def _worth(data: EngineData, subsets: Subsets, filling: Filling, rack: int) -> float:
    """Work out a leave from those with one more tile, and so on up to whole racks."""
    worth = ways = 0.0
    if count_tiles(rack) == RACK_SIZE:
        _describe(data, subsets, rack, filling.features)
        for place in range(len(filling.features)):
            worth += filling.weights[filling.features[place]]
        ways = 1.0
    else:
        for tile in range(1, BLANK + 1):
            if filling.counts[tile]:
                longer = with_tile(rack, tile)
                rank = _rank(data.tables, longer)
                if not filling.racks[rank]:
                    filling.counts[tile] -= 1
                    _worth(data, subsets, filling, longer)
                    filling.counts[tile] += 1
                worth += filling.counts[tile] * filling.worths[rank]
                ways += filling.counts[tile]
    rank = _rank(data.tables, rack)
    filling.racks[rank], filling.worths[rank] = rack, worth / ways
    return worth / ways


@kernel
def _rank(tables: LookupTables, rack: int) -> int:
    rank = 0
    for place in range(count_tiles(rack)):
        rank += tables.rank_steps[tile_at(rack, place), place]
    return rank


def _split(builder: EngineBuilder, racks: Array, worths: Array) -> tuple[Leaves, Array]:
    """Terms and shapes that come near the worths, and what they miss of each."""
    tables, codebook = builder.data.tables, builder.codebook
    tiles = racks.astype("<i8").view(np.uint8).reshape(-1, 8)
    sizes, shapes = np.count_nonzero(tiles, axis=1), tables.shape_steps[tiles].sum(axis=1)
    tables.leave_corrections[:] = 0
    leaves = Leaves({}, {})

    def missed() -> Array:
        install_leaves(leaves, builder.tile_set, codebook, tables)
        values = np.zeros(len(racks))
        value_all(tables, new(Subsets), racks, values)
        return np.asarray(worths - values)

    for size in (1, 2, 3):  # Each term is what the terms of its own parts leave unexplained.
        for rack, rest in zip(racks[sizes == size], missed()[sizes == size], strict=True):
            leaves.terms[codebook.decode(unpack(rack))] = round(rest)
    means = np.bincount(shapes, missed(), SHAPES) / np.maximum(np.bincount(shapes, None, SHAPES), 1)
    leaves.shapes.update({shape: round(means[shape_number(shape)]) for shape in ALL_SHAPES})
    return leaves, missed()


@entry
def value_all(tables: LookupTables, subsets: Subsets, racks: Array, values: Array) -> None:
    for row in range(len(racks)):
        take_rack(tables, subsets, racks[row])
        value_leaves(tables, subsets)
        values[row] = subsets.leave[subsets.whole]
