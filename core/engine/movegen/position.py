"""A whole game in one record, and the rules that move it on, for compiled play."""

import numpy as np

from stavrolexo.core.engine.data.engine_data import EngineData, LookupTables
from stavrolexo.core.engine.data.racks import count_tiles, with_tile
from stavrolexo.core.engine.jit.bits import scramble
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.engine.movegen.grid import Grid, clear_grid, lay_tiles
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD, Move
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.tiles import RACK_SIZE, TILES_MAX


class LastPlay(Struct):
    line: int
    columns: int  # A bit for each tile laid. None if the last turn was idle, or is not known.
    score: int


class Position(Struct):
    grid: Grid
    last_play: LastPlay
    racks: Array = array(np.int64, 2)
    scores: Array = array(np.int64, 2)  # With the final adjustment, once the game is over.
    bag: Array = array(np.uint8, TILES_MAX)  # Drawn from the end.
    bag_size: int
    on_turn: int
    idle_turns: int
    over: int
    luck: int  # The state of the game's random numbers.


@kernel
def roll(position: Position, sides: int) -> int:
    """Return a random number below `sides`."""
    position.luck = scramble(position.luck)
    return ((position.luck >> 31) * sides) >> 32


@kernel
def rack_points(tables: LookupTables, rack: int) -> int:
    points = 0
    while rack:
        points += tables.values[rack & 0xFF]
        rack >>= 8
    return points


@kernel
def lead(position: Position, seat: int) -> int:
    return int(position.scores[seat] - position.scores[1 - seat])


@entry
def set_board(data: EngineData, position: Position, squares: Array, tiles: Array) -> None:
    clear_grid(position.grid)
    for index in range(len(squares)):
        lay_tiles(data, position.grid, squares[index], tiles[index])


@entry
def start_game(position: Position, tiles: Array, seed: int) -> None:
    """Shuffle `tiles` and deal them, with seat 0 to move."""
    clear_grid(position.grid)
    position.luck, position.last_play.columns = seed, 0
    position.bag_size = position.on_turn = position.idle_turns = position.over = 0
    for index in range(len(tiles)):
        _mix_in(position, tiles[index])
    for seat in range(2):
        position.scores[seat] = 0
        position.racks[seat] = _refilled(position, 0)


@kernel
def deal_again(position: Position, seat: int, seed: int) -> None:
    """Shuffle one seat's rack into the bag, and deal it a new one."""
    position.luck = seed
    in_bag, position.bag_size = position.bag_size, 0
    for index in range(in_bag):
        _mix_in(position, position.bag[index])
    _mix_in_all(position, position.racks[seat])
    position.racks[seat] = _refilled(position, 0)


@entry
def make_move(data: EngineData, position: Position, move: Move) -> None:
    """Play a legal move for the seat on turn."""
    seat = position.on_turn
    position.on_turn = 1 - seat
    if move.square == OFF_BOARD:
        position.idle_turns += 1
        position.last_play.columns = 0
        if position.idle_turns >= IDLE_TURNS_MAX:
            _settle(data.tables, position)
        else:
            position.racks[seat] = _refilled(position, move.kept)
            _mix_in_all(position, move.tiles)
        return
    position.last_play.columns = lay_tiles(data, position.grid, move.square, move.tiles)
    position.last_play.line, position.last_play.score = move.square >> 4, move.score
    position.idle_turns = 0
    position.scores[seat] += move.score
    position.racks[seat] = _refilled(position, move.kept)
    if not position.racks[seat]:
        position.scores[seat] += rack_points(data.tables, position.racks[1 - seat])
        _settle(data.tables, position)


@kernel
def _settle(tables: LookupTables, position: Position) -> None:
    for seat in range(2):
        position.scores[seat] -= rack_points(tables, position.racks[seat])
    position.over = 1


@kernel
def _refilled(position: Position, rack: int) -> int:
    for _ in range(min(RACK_SIZE - count_tiles(rack), position.bag_size)):
        position.bag_size -= 1
        rack = with_tile(rack, position.bag[position.bag_size])
    return rack


@kernel
def _mix_in(position: Position, tile: int) -> None:
    """Add a tile at a random place. A shuffled bag stays shuffled (inside-out Fisher-Yates)."""
    place = roll(position, position.bag_size + 1)
    position.bag[position.bag_size] = position.bag[place]
    position.bag[place] = tile
    position.bag_size += 1


@kernel
def _mix_in_all(position: Position, tiles: int) -> None:
    while tiles:
        _mix_in(position, tiles & 0xFF)
        tiles >>= 8
