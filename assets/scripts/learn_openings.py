"""Learn what a move opens and closes on the board.

In positions from the expert's games, several good moves and a pass are each answered from the same
random racks. Where one move lets the answers gain more than another, its features take the blame.
"""

import numpy as np

from stavrolexo.assets.scripts.learn_fit import NO_FEATURE, fit, games
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.data.engine_data import MARKS, PREMIUMS, REACH, EngineData
from stavrolexo.core.engine.data.racks import BLANK
from stavrolexo.core.engine.jit.compiling import entry
from stavrolexo.core.engine.jit.structs import Array, copy_record, new, new_array
from stavrolexo.core.engine.movegen.grid import lay_tiles
from stavrolexo.core.engine.movegen.openings import FEATURES_MAX, opening_worth
from stavrolexo.core.engine.movegen.policies import RIVAL
from stavrolexo.core.engine.movegen.position import Position, deal_again
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD, Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.rules.tiles import RACK_SIZE

RANKS = (0, 1, 3, 6, 11)  # Of the moves that are compared.
RACKS = 2
# An opening that the other player leaves is there for the one who made it. An answer's equity
# counts that too, in its own term, and so in theory tells twice the opening's cost.
BLAME = 0.6


def learn_openings(builder: EngineBuilder, boards: int, seed: int) -> Array:
    features = np.full((boards, len(RANKS) + 1, FEATURES_MAX), NO_FEATURE, np.int16)
    answers = np.zeros(features.shape[:2])
    workspace = RIVAL, new(Search), new_array(Move, max(RANKS) + 2), new(Position)
    done, source = 0, games(builder, seed)
    while done < boards:
        positions = next(source)[0]
        positions = positions[positions["bag_size"] >= RACK_SIZE][: boards - done]
        answer_moves(builder.data, positions, *workspace, features[done:], answers[done:])
        done += len(positions)
    return fit(features, -BLAME * answers, _ties(builder)).round().astype(np.int16)


@entry
def answer_moves(
    data: EngineData,
    positions: Array,
    policy: MovePolicy,
    search: Search,
    moves: Array,
    trial: Position,
    features: Array,
    answers: Array,
) -> None:
    """Fill a row for each position. Its last member, and any that lacks a placement, is a pass."""
    for row in range(len(positions)):
        position = positions[row]
        count = find_moves(data, position, policy, search, moves[:-1])
        for member in range(len(RANKS) + 1):
            copy_record(trial, position)
            trial.on_turn, trial.idle_turns = 1 - position.on_turn, 0
            if member < len(RANKS) and RANKS[member] < count:
                move = moves[RANKS[member]]
                if move.square != OFF_BOARD:
                    opening_worth(data, trial.grid, move.square, move.tiles, search.openings)
                    for place in range(search.openings.count):
                        features[row, member, place] = search.openings.features[place]
                    lay_tiles(data, trial.grid, move.square, move.tiles)
            for rack in range(RACKS):
                deal_again(trial, trial.on_turn, position.grid.key + position.luck // 2 + rack)
                find_moves(data, trial, policy, search, moves[-1:])
                answers[row, member] += moves[-1].equity / RACKS


def _ties(builder: EngineBuilder) -> list[tuple[Array, Array | float]]:
    """Features that are alike share most of their weight, so that rare ones learn from the rest."""
    mark, distance, premium = np.indices((MARKS, 2 * REACH + 1, PREMIUMS)).reshape(3, -1)
    is_letter = (mark > 0) & (mark < BLANK)
    is_vowel = np.isin(mark, builder.codebook.encode(builder.tile_set.vowels))
    square = distance * PREMIUMS + premium
    side = np.sign(distance - REACH) * np.minimum(abs(distance - REACH), 2) + 2
    return [
        (square * MARKS + np.where(is_letter, 1, mark), 20),
        (square * MARKS + np.where(is_letter, 1 + is_vowel, mark), 100),
        ((side * PREMIUMS + premium) * MARKS + mark, 100),
        (square * MARKS + mark, 300),
    ]
