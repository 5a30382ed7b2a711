"""What the learning scripts share: positions from the expert's games, and a least-squares fit."""

from collections.abc import Iterator

import numpy as np

from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, copy_record, new, new_array
from stavrolexo.core.engine.movegen.policies import RIVAL
from stavrolexo.core.engine.movegen.position import Position, make_move, start_game
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search

NO_FEATURE = -1
_ROUNDS = 60


def games(builder: EngineBuilder, seed: int) -> Iterator[tuple[Array, Array]]:
    """Yield, without end, each position of a game with the last, and the moves between them."""
    tiles = np.array(builder.codebook.encode(builder.tile_set.tiles), np.uint8)
    search, position = new(Search), new(Position)
    while True:
        seed += 1
        start_game(position, tiles, seed)
        positions, moves = new_array(Position, 100), new_array(Move, 100)
        positions[0] = position
        turns = play_game(builder.data, positions, RIVAL, search, moves)
        yield positions[: turns + 1], moves[:turns]


@entry
def play_game(
    data: EngineData, positions: Array, policy: MovePolicy, search: Search, moves: Array
) -> int:
    turn = 0
    while not positions[turn].over and turn + 1 < len(positions):
        find_moves(data, positions[turn], policy, search, moves[turn : turn + 1])
        copy_record(positions[turn + 1], positions[turn])
        make_move(data, positions[turn + 1], moves[turn])
        turn += 1
    return turn


def fit(features: Array, targets: Array, ties: list[tuple[Array, Array | float]]) -> Array:
    """Return the weights whose sums best tell the members of each group apart (ridge regression).

    `features[group, member]` lists indices of weights. Each weight is the sum of one parameter from
    every tie. A tie gives the parameter's index for each weight, and a caution: the number of
    sightings after which a parameter has moved halfway from zero to what they say.
    """
    sizes = [int(index.max()) + 1 for index, _ in ties]
    starts = np.cumsum([0, *sizes])
    indices = np.array([index + start for (index, _), start in zip(ties, starts, strict=False)])
    cautions = np.concatenate(
        [np.ones(size) * tie[1] for tie, size in zip(ties, sizes, strict=True)]
    )

    def gather(by_weight: Array) -> Array:
        return np.bincount(indices.ravel(), np.tile(by_weight, len(ties)), len(cautions))

    def push(parameters: Array, offsets: Array) -> Array:
        totals = np.zeros(indices.shape[1])
        _add_errors(features, parameters[indices].sum(axis=0), offsets, totals)
        return np.asarray(gather(totals) + cautions * parameters)

    # Conjugate gradients, with each step scaled by how often its parameter was seen.
    seen = np.zeros(indices.shape[1])
    for rows in np.array_split(features, 100):
        seen += np.bincount(rows[rows != NO_FEATURE], minlength=len(seen))
    scale, parameters, nothing = 1 / (gather(seen) + cautions), np.zeros_like(cautions), 0 * targets
    left = push(parameters, targets)
    step = scale * left
    for _ in range(_ROUNDS):
        pushed, before = push(step, nothing), left @ (scale * left)
        length = before / (step @ pushed)
        parameters, left = parameters + length * step, left - length * pushed
        step = scale * left + (left @ (scale * left)) / before * step
    return np.asarray(parameters[indices].sum(axis=0))


@entry
def _add_errors(features: Array, weights: Array, offsets: Array, totals: Array) -> None:
    """Add to each feature's total how far its members' sums lie from their groups' means."""
    groups, members, width = features.shape
    for group in range(groups):
        mean = 0.0
        for member in range(members):
            mean += (offsets[group, member] + _sum(features, group, member, weights)) / members
        for member in range(members):
            error = offsets[group, member] + _sum(features, group, member, weights) - mean
            for place in range(width):
                if features[group, member, place] == NO_FEATURE:
                    break
                totals[features[group, member, place]] += error


@kernel
def _sum(features: Array, group: int, member: int, weights: Array) -> float:
    total = 0.0
    for place in range(features.shape[2]):
        if features[group, member, place] == NO_FEATURE:
            break
        total += weights[features[group, member, place]]
    return total
