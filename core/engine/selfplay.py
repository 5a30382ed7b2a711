"""Games between two levels. A game depends only on the match's seed and its own number."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

import numpy as np

from stavrolexo.core.engine.builder import SEED_MASK, Equipment
from stavrolexo.core.engine.codebook import pack, unpack
from stavrolexo.core.engine.data.engine_data import Kit
from stavrolexo.core.engine.jit.compiling import entry
from stavrolexo.core.engine.jit.structs import Array, new, new_array
from stavrolexo.core.engine.movegen.policies import STYLES
from stavrolexo.core.engine.movegen.position import Table, make_move, start_game
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import Search, Style
from stavrolexo.core.engine.search.budget import Budget, searches_in
from stavrolexo.core.engine.search.master import master_move
from stavrolexo.core.engine.selfplay_result import Scores
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import RACK_SIZE

_GAMES_A_BATCH = 50


@dataclass(frozen=True)
class Match:
    """The master's `seconds` become a count of searches, so no clock has a say in the result."""

    equipment: Equipment
    levels: tuple[Level, Level]
    seed: int
    seconds: float = 1.0

    def prepare(self) -> None:
        """Compile what the match needs, by playing one game in a hurry."""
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
        equipment = self.equipment
        kit = equipment.kit_for(*(STYLES[level] for level in self.levels))
        tiles = np.array(equipment.codebook.encode(equipment.tile_set.tiles), np.uint8)
        table, search, move = new(Table), new(Search), new_array(Move, 1)
        results = []
        for number in numbers:
            swapped = number % 2
            seated = self.levels[::-1] if swapped else self.levels
            static = sum(1 << seat for seat in range(2) if seated[seat] is not Level.MASTER)
            styles = STYLES[seated[0]], STYLES[seated[1]]
            start_game(table, tiles, _bag_seed(self.seed, number // 2))
            while not play_statically(kit, table, styles, static, search, move):
                make_move(kit, table, master_move(kit, as_seen_by_mover(table), budget))
            results.append((int(table.scores[swapped]), int(table.scores[1 - swapped])))
        return results


@entry
def play_statically(
    kit: Kit, table: Table, styles: tuple[Style, Style], seats: int, search: Search, move: Array
) -> int:
    """Play while one of the `seats` (a bit each) is on turn. Return whether the game is over."""
    while not table.over and (seats >> table.on_turn) & 1:
        find_moves(kit, table, styles[table.on_turn], search, move)
        make_move(kit, table, move[0])
    return table.over


def as_seen_by_mover(table: Table) -> Table:
    """A copy that has forgotten which unseen tiles are on the other rack, and the bag's order."""
    seen = new_array(Table, 1)
    seen[0] = table
    copy: Table = seen[0]
    other = 1 - table.on_turn
    unseen = sorted(unpack(table.racks[other]) + table.bag[: table.bag_size].tobytes())
    copy.racks[other] = pack(unseen[:RACK_SIZE])
    copy.bag[:] = 0
    copy.bag[: table.bag_size] = unseen[RACK_SIZE:]
    copy.luck = table.grid.key
    return copy


def _bag_seed(seed: int, pair: int) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed} {pair}".encode()).digest()) & SEED_MASK
