"""Learn the leave values in assets/leaves from the expert's games against itself.

On each board of those games, several random racks are tried and the equity of the best move is
noted. Any part of a random rack is a leave that was filled up at random, so a leave is worth the
mean advantage of the racks that contain it. The best move's equity includes the next leave, which
is why the learning is repeated, each generation playing with the values of the one before.
"""

import argparse
from itertools import combinations
from pathlib import Path

import numpy as np

from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.data.engine_data import POINT, SHAPES, EngineData
from stavrolexo.core.engine.data.racks import BLANK
from stavrolexo.core.engine.jit.compiling import entry
from stavrolexo.core.engine.jit.structs import Array, copy_record, new, new_array
from stavrolexo.core.engine.leaves import (
    ALL_SHAPES,
    Leaves,
    estimate_leaves,
    install_leaves,
    shape_number,
)
from stavrolexo.core.engine.movegen.policies import RIVAL
from stavrolexo.core.engine.movegen.position import Position, deal_again, make_move, start_game
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.subsets import SUBSETS
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.rules.tiles import RACK_SIZE, bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon

LEAVES = Path(__file__).parents[1] / "leaves"
GENERATIONS = (0.05, 0.1, 0.2, 1.0)  # Each one's share of --boards.
RACKS_A_BOARD = 16
# A term moves halfway from zero to its mean after this many sightings, by its number of tiles.
CAUTION = {1: 1, 2: 60, 3: 500}
SHAPE_CAUTION = 200
KINDS = BLANK + 1


@entry
def try_racks(
    data: EngineData,
    tables: Array,
    tiles: Array,
    policy: MovePolicy,
    search: Search,
    move: Array,
    seed: int,
    racks: Array,
    equities: Array,
) -> None:
    """Play games, and fill a row of `racks` and of `equities` for each board on the way."""
    position, trial = tables[0], tables[1]
    board = 0
    while board < len(racks):
        seed += 1
        if position.over or position.bag_size < RACK_SIZE:
            start_game(position, tiles, seed)
        elif position.grid.tile_count:
            copy_record(trial, position)
            for attempt in range(RACKS_A_BOARD):
                deal_again(trial, trial.on_turn, seed * RACKS_A_BOARD + attempt)
                find_moves(data, trial, policy, search, move)
                racks[board, attempt] = trial.racks[trial.on_turn]
                equities[board, attempt] = move[0].equity
            board += 1
        find_moves(data, position, policy, search, move)
        make_move(data, position, move[0])


def sample(builder: EngineBuilder, boards: int, seed: int) -> tuple[Array, Array]:
    """Return racks as rows of tiles, and how much better each did than the rest on its board."""
    racks = np.zeros((boards, RACKS_A_BOARD), "<i8")
    equities = np.zeros((boards, RACKS_A_BOARD))
    tiles = np.array(builder.codebook.encode(builder.tile_set.tiles), np.uint8)
    workspace = new_array(Position, 2), tiles, RIVAL, new(Search), new_array(Move, 1)
    try_racks(builder.data, *workspace, seed << 32, racks, equities)
    others = (equities.sum(axis=1, keepdims=True) - equities) / (RACKS_A_BOARD - 1)
    return racks.view(np.uint8).reshape(-1, 8)[:, :RACK_SIZE], (equities - others).ravel()


def term_index(racks: Array, places: tuple[int, ...]) -> Array:
    index = np.zeros(len(racks), np.int64)
    for place in places:
        index = index * KINDS + racks[:, place]
    return index


def fit_terms(racks: Array, advantages: Array) -> Array:
    """Each term explains what the terms of its own parts left unexplained."""
    terms = np.zeros(KINDS**3)
    for size, caution in CAUTION.items():
        totals, counts = np.zeros_like(terms), np.zeros_like(terms)
        for places in combinations(range(RACK_SIZE), size):
            parts = (part for fewer in range(1, size) for part in combinations(places, fewer))
            unexplained = advantages - sum(terms[term_index(racks, part)] for part in parts)
            index = term_index(racks, places)
            totals += np.bincount(index, unexplained, len(terms))
            counts += np.bincount(index, minlength=len(terms))
        terms += totals / (counts + caution)
    return terms


def fit_shapes(racks: Array, advantages: Array, terms: Array, steps: Array) -> Array:
    """What the terms leave unexplained, by the shape of the leave."""
    totals, counts = np.zeros(SHAPES), np.zeros(SHAPES)
    for rows in np.array_split(np.arange(len(racks)), 1 + len(racks) // 20_000):
        values = np.zeros((SUBSETS, len(rows)))
        shapes = np.zeros((SUBSETS, len(rows)), np.int64)
        for size in CAUTION:
            for places in combinations(range(RACK_SIZE), size):
                values[sum(1 << place for place in places)] = terms[term_index(racks[rows], places)]
        for place in range(RACK_SIZE):
            halves = (-1, 2, 1 << place, len(rows))  # The subsets without the place, and with it.
            values.reshape(halves)[:, 1] += values.reshape(halves)[:, 0]
            shapes.reshape(halves)[:, 1] += steps[racks[rows, place]]
        totals += np.bincount(shapes.ravel(), (advantages[rows] - values).ravel(), SHAPES)
        counts += np.bincount(shapes.ravel(), minlength=SHAPES)
    return totals / (counts + SHAPE_CAUTION)


def fit(builder: EngineBuilder, racks: Array, advantages: Array) -> Leaves:
    terms = fit_terms(racks, advantages)
    shapes = fit_shapes(racks, advantages, terms, builder.data.tables.shape_steps)
    cube = terms.round().reshape(KINDS, KINDS, KINDS)
    named = {
        builder.codebook.decode(tile for tile in index if tile): int(cube[tuple(index)])
        for index in np.argwhere(cube)
    }
    return Leaves(named, {shape: round(shapes[shape_number(shape)]) for shape in ALL_SHAPES})


def learn(name: str, boards: int) -> Leaves:
    tile_set = bundled_tile_set(name)
    builder = EngineBuilder(tile_set, bundled_lexicon(tile_set.language), None)
    leaves = estimate_leaves(tile_set)
    for generation, share in enumerate(GENERATIONS, 1):
        install_leaves(leaves, tile_set, builder.codebook, builder.data.tables)
        leaves = fit(builder, *sample(builder, round(boards * share), generation))
        singles = sorted((-leaves.terms.get(tile, 0), tile) for tile in tile_set.values)
        values = (f"{tile} {-value / POINT:.1f}" for value, tile in singles)
        print(name, generation, *values, sep="  ", flush=True)
    return leaves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tiles", nargs="+", help="names of bundled tile sets")
    parser.add_argument("--boards", type=int, default=60_000, help="in the last generation")
    args = parser.parse_args()
    for name in args.tiles:
        (LEAVES / f"{name}.json").write_bytes(learn(name, args.boards).to_json().encode())


if __name__ == "__main__":
    main()
