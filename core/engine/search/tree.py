"""What an endgame search works in, and how it gets from one ply to the next."""

from typing import NamedTuple

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.data.racks import letters_of, select_tiles
from stavrolexo.core.engine.jit.bits import scramble
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array, copy_record
from stavrolexo.core.engine.movegen.grid import key_after, lay_tiles
from stavrolexo.core.engine.movegen.position import rack_points
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD
from stavrolexo.core.engine.search.line_cache import LineCache, renew_keys
from stavrolexo.core.engine.search.line_moves import Option
from stavrolexo.core.engine.search.options import UNBOUNDED, Outlook, Ply
from stavrolexo.core.rules.tiles import RACK_SIZE

DEPTH_MAX = 4 * RACK_SIZE + 2  # A pass before each tile, and two at the end.
WIDTH_MAX = 1 << 17  # The moves of all plies together.
BARRED_MAX = 4096
# After two passes the same choice comes round again, so a position is worth the same whether two
# or six end the game. A pass itself is not, so the root, whose moves are valued, allows one more.
PASSES = 2


class SearchProgress(Struct):
    # The root's moves keep to this grade, and leave out those that are barred.
    grade_max: int
    barred: Array = array(Option, BARRED_MAX)
    barred_count: int
    is_thorough: int  # If set, the root tries all its moves whatever the depth.
    looks_ahead: int  # If set, moves are ordered for a short proof, which takes time.
    outlook: Outlook
    work_max: int
    called_off: int  # Set when work or time has run out. Values then mean nothing.
    proven: int  # Of the value last returned.
    best: Option  # The root's best move so far, even in a search that was called off.
    has_best: int


class Tree(NamedTuple):
    progress: SearchProgress
    plies: Array
    moves: Array
    memos: Array
    cache: LineCache


@kernel
def key_of(here: Ply) -> int:
    own = scramble(here.tiles_key + (here.passes_left == 1) + 2 * here.rack)
    return scramble(own ^ here.rival_rack)


@kernel
def final_value(data: EngineData, here: Ply) -> int:
    """The value of the move being tried if it ends the game, and otherwise UNBOUNDED."""
    if here.trying.square == OFF_BOARD:
        if here.passes_left == 1:
            return rack_points(data.tables, here.rival_rack) - rack_points(data.tables, here.rack)
    elif not select_tiles(here.rack, 127 ^ here.trying.used):
        return here.trying.score + 2 * rack_points(data.tables, here.rival_rack)
    return UNBOUNDED


@kernel
def step(here: Ply, after: Ply) -> None:
    """Fill in all of the next ply but its board, which may turn out not to be needed."""
    move = here.trying
    after.seat, after.rack = 1 - here.seat, here.rival_rack
    after.rival_rack = select_tiles(here.rack, 127 ^ move.used)
    after.passes_left = here.passes_left - 1 if move.square == OFF_BOARD else PASSES
    after.tiles_key = key_after(here.board.grid, move.square, move.tiles)
    after.first = here.first + here.count


@kernel
def lay_board(data: EngineData, before: Ply, here: Ply) -> None:
    copy_record(here.board, before.board)
    if before.trying.square != OFF_BOARD:
        here.board.grid.letters_in_play &= letters_of(here.rack) | letters_of(here.rival_rack)
        lay_tiles(data, here.board.grid, before.trying.square, before.trying.tiles)
        renew_keys(here.board)
