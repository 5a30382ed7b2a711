"""Games between two levels. A game depends only on the match's seed and its own number."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

import numpy as np

from stavrolexo.core.engine.builder import SEED_MASK, EngineBuilder
from stavrolexo.core.engine.codebook import pack, unpack
from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.jit.compiling import entry
from stavrolexo.core.engine.jit.structs import Array, new, new_array
from stavrolexo.core.engine.movegen.policies import POLICIES
from stavrolexo.core.engine.movegen.position import Position, make_move, start_game
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import Search
from stavrolexo.core.engine.search.budget import Budget, searches_in
from stavrolexo.core.engine.search.master import compile_master, master_move
from stavrolexo.core.engine.selfplay_result import Scores
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import RACK_SIZE

_GAMES_A_BATCH = 50


@dataclass(frozen=True)
class SelfPlay:
    """The master's `seconds` become a count of searches, so no clock has a say in the result."""

    builder: EngineBuilder
    levels: tuple[Level, Level]
    seed: int
    seconds: float = 1.0

    def prepare(self) -> None:
        """Compile what the match needs, by playing one game in a hurry."""
        if Level.MASTER in self.levels:
            compile_master(self.builder.data, self.builder.opening_position())
        self.play(range(1), Budget(searches=1))

    def play_in_batches(self, games: int, jobs: int) -> Iterator[list[Scores]]:
        """Yield the scores in order. Threads are enough, as compiled code holds no lock."""
        size = 1 if Level.MASTER in self.levels else _GAMES_A_BATCH
        abandoned = Event()
        budget = Budget(searches_in(self.seconds), abandoned.is_set)
        batches = (range(first, min(first + size, games)) for first in range(0, games, size))
        pool = ThreadPoolExecutor(jobs)
        try:
            yield from pool.map(lambda numbers: self.play(numbers, budget), batches)
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)

    def play(self, numbers: range, budget: Budget) -> list[Scores]:
        """Play the games with these numbers. The second level starts the odd ones."""
        builder = self.builder
        data = builder.data_for(*(POLICIES[level] for level in self.levels))
        tiles = np.array(builder.codebook.encode(builder.tile_set.tiles), np.uint8)
        policies = np.array([POLICIES[level] for level in self.levels])
        seeds = np.array([_bag_seed(self.seed, number // 2) for number in numbers], np.int64)
        starters, scores = np.array(numbers) % 2, np.zeros((len(numbers), 2), np.int64)
        position, search, move = new(Position), new(Search), new_array(Move, 1)
        if Level.MASTER not in self.levels:
            play_statically(data, policies, tiles, seeds, starters, position, search, move, scores)
            return [(first, second) for first, second in scores.tolist()]
        results = []
        for seed, starter in zip(seeds.tolist(), starters.tolist(), strict=True):
            start_game(position, tiles, seed)
            while not position.over:
                level = self.levels[position.on_turn ^ starter]
                if level is Level.MASTER:
                    move[0] = master_move(data, as_seen_by_mover(position), budget)
                else:
                    find_moves(data, position, POLICIES[level], search, move)
                make_move(data, position, move[0])
            results.append((int(position.scores[starter]), int(position.scores[1 - starter])))
        return results


@entry
def play_statically(
    data: EngineData,
    policies: Array,
    tiles: Array,
    seeds: Array,
    starters: Array,
    position: Position,
    search: Search,
    move: Array,
    scores: Array,
) -> None:
    """Play a game for each seed, begun by that one of the policies. Note each policy's score."""
    for game in range(len(seeds)):
        start_game(position, tiles, seeds[game])
        while not position.over:
            find_moves(data, position, policies[position.on_turn ^ starters[game]], search, move)
            make_move(data, position, move[0])
        for seat in range(2):
            scores[game, seat ^ starters[game]] = position.scores[seat]


def as_seen_by_mover(position: Position) -> Position:
    """A copy that has forgotten which unseen tiles are on the other rack, and the bag's order."""
    seen = new_array(Position, 1)
    seen[0] = position
    copy: Position = seen[0]
    other = 1 - position.on_turn
    unseen = sorted(unpack(position.racks[other]) + position.bag[: position.bag_size].tobytes())
    copy.racks[other] = pack(unseen[:RACK_SIZE])
    copy.bag[:] = 0
    copy.bag[: position.bag_size] = unseen[RACK_SIZE:]
    copy.luck = position.grid.key
    return copy


def _bag_seed(seed: int, pair: int) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed} {pair}".encode()).digest()) & SEED_MASK
