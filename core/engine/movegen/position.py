"""A whole game in one record, and the rules that move it on, for compiled play."""

import numpy as np

from stavrolexo.core.engine.data.engine_data import Kit, Tables
from stavrolexo.core.engine.data.racks import count_tiles, with_tile
from stavrolexo.core.engine.jit.bits import scramble
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array
from stavrolexo.core.engine.movegen.grid import Grid, clear_grid, lay_tiles
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD, Move
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.tiles import RACK_SIZE, TILES_MAX


class Table(Struct):
    grid: Grid
    racks: Array = array(np.int64, 2)
    scores: Array = array(np.int64, 2)  # With the final adjustment, once the game is over.
    bag: Array = array(np.uint8, TILES_MAX)  # Drawn from the end.
    bag_size: int
    on_turn: int
    idle_turns: int
    over: int
    luck: int  # The state of the game's random numbers.


@kernel
def roll(table: Table, sides: int) -> int:
    """Return a random number below `sides`."""
    table.luck = scramble(table.luck)
    return ((table.luck >> 31) * sides) >> 32


@kernel
def rack_points(tables: Tables, rack: int) -> int:
    points = 0
    while rack:
        points += tables.values[rack & 0xFF]
        rack >>= 8
    return points


@kernel
def lead(table: Table, seat: int) -> int:
    return int(table.scores[seat] - table.scores[1 - seat])


@entry
def set_board(kit: Kit, table: Table, squares: Array, tiles: Array) -> None:
    clear_grid(table.grid)
    for index in range(len(squares)):
        lay_tiles(kit, table.grid, squares[index], tiles[index])


@entry
def start_game(table: Table, tiles: Array, seed: int) -> None:
    """Shuffle `tiles` and deal them, with seat 0 to move."""
    clear_grid(table.grid)
    table.luck = seed
    table.bag_size = table.on_turn = table.idle_turns = table.over = 0
    for index in range(len(tiles)):
        _mix_in(table, tiles[index])
    for seat in range(2):
        table.scores[seat] = 0
        table.racks[seat] = _refilled(table, 0)


@kernel
def deal_again(table: Table, seat: int, seed: int) -> None:
    """Shuffle one seat's rack into the bag, and deal it a new one."""
    table.luck = seed
    in_bag, table.bag_size = table.bag_size, 0
    for index in range(in_bag):
        _mix_in(table, table.bag[index])
    _mix_in_all(table, table.racks[seat])
    table.racks[seat] = _refilled(table, 0)


@entry
def make_move(kit: Kit, table: Table, move: Move) -> None:
    """Play a legal move for the seat on turn."""
    seat = table.on_turn
    table.on_turn = 1 - seat
    if move.square == OFF_BOARD:
        table.idle_turns += 1
        if table.idle_turns >= IDLE_TURNS_MAX:
            _settle(kit.tables, table)
        else:
            table.racks[seat] = _refilled(table, move.kept)
            _mix_in_all(table, move.tiles)
        return
    lay_tiles(kit, table.grid, move.square, move.tiles)
    table.idle_turns = 0
    table.scores[seat] += move.score
    table.racks[seat] = _refilled(table, move.kept)
    if not table.racks[seat]:
        table.scores[seat] += rack_points(kit.tables, table.racks[1 - seat])
        _settle(kit.tables, table)


@kernel
def _settle(tables: Tables, table: Table) -> None:
    for seat in range(2):
        table.scores[seat] -= rack_points(tables, table.racks[seat])
    table.over = 1


@kernel
def _refilled(table: Table, rack: int) -> int:
    for _ in range(min(RACK_SIZE - count_tiles(rack), table.bag_size)):
        table.bag_size -= 1
        rack = with_tile(rack, table.bag[table.bag_size])
    return rack


@kernel
def _mix_in(table: Table, tile: int) -> None:
    """Add a tile at a random place. A shuffled bag stays shuffled (inside-out Fisher-Yates)."""
    place = roll(table, table.bag_size + 1)
    table.bag[table.bag_size] = table.bag[place]
    table.bag[place] = tile
    table.bag_size += 1


@kernel
def _mix_in_all(table: Table, tiles: int) -> None:
    while tiles:
        _mix_in(table, tiles & 0xFF)
        tiles >>= 8
