"""The endgame's tree search: negamax with alpha-beta pruning and a transposition table.

A value is what the mover adds to their lead from here to the end of the game. At the depth limit
the game is finished with static moves, and near it only the best-looking moves are tried. A value
is `proven` when neither short cut had a part in it.
"""

from typing import NamedTuple

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.jit.bits import scramble
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array, copy_record
from stavrolexo.core.engine.movegen.position import Position, lead, make_move
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD, Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import MovePolicy, Search
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.tiles import RACK_SIZE

DEPTH_MAX = 4 * RACK_SIZE + 2  # A pass before each tile, and two at the end.
WIDTH_MAX = 1 << 14
UNBOUNDED = 1 << 30
_PROVEN = DEPTH_MAX + 1  # As a depth: good for any.
_ROOT_WIDTH_MIN = 400


class Memo(Struct):
    key: int
    depth: int
    at_least: int
    at_most: int
    best: Move


class Ply(Struct):
    position: Position
    first: Move  # Tried before the others are even listed, since it is often enough.
    best: Move


class SearchProgress(Struct):
    policies: Array = array(MovePolicy, 2)
    search: Search
    searches_left: int
    called_off: int  # Set when work or time has run out. Values then mean nothing.
    proven: int  # Of the value last returned.


class Tree(NamedTuple):
    progress: SearchProgress
    plies: Array
    moves: Array  # For each ply, room for `WIDTH_MAX` moves and a pass.
    memos: Array


@entry
def search_root(data: EngineData, tree: Tree, depth: int) -> int:
    """Search `plies[0].table`, starting with `plies[0].best` and keeping it the best so far."""
    return _negamax(data, tree, 0, depth, -UNBOUNDED, UNBOUNDED)


@kernel
def _negamax(data: EngineData, tree: Tree, ply: int, depth: int, alpha: int, beta: int) -> int:
    progress, here = tree.progress, tree.plies[ply]
    position, child = here.position, tree.plies[ply + 1].position
    # After two passes the same choice comes round again, so two decide as much as six would.
    position.idle_turns = max(position.idle_turns, IDLE_TURNS_MAX - 2)
    key = _position_key(position)
    memo = tree.memos[key & (len(tree.memos) - 1)]
    if ply and memo.key == key and memo.depth >= depth and _settles(memo, alpha, beta):
        progress.proven = memo.depth == _PROVEN
        return int(memo.at_most if memo.at_most <= alpha else memo.at_least)
    if not depth:
        return _finish_statically(data, tree, ply)

    _choose_first(data, tree, ply, memo, key)
    width = min(max(8 << depth, 0 if ply else _ROOT_WIDTH_MIN), WIDTH_MAX)
    best, all_proven = -UNBOUNDED, True
    index, count = -1, 0
    while index < count:
        move = here.first if index < 0 else tree.moves[ply, index]
        if index < 0 or move.square != here.first.square or move.tiles != here.first.tiles:
            copy_record(child, position)
            make_move(data, child, move)
            value = lead(child, position.on_turn) - lead(position, position.on_turn)
            progress.proven = True
            if not child.over:
                low, high = value - beta, value - max(alpha, best)
                value -= _negamax(data, tree, ply + 1, depth - 1, low, high)
            if progress.called_off:
                return 0
            if value > best:
                best = value
                copy_record(here.best, move)
            if best >= beta:
                all_proven = progress.proven != 0  # One refutation is the whole proof.
                break
            all_proven &= progress.proven != 0
        if index < 0:
            count = _list_moves(data, tree, ply, width)
            all_proven &= count <= width
        index += 1

    progress.proven = all_proven
    memo.key, memo.depth = key, _PROVEN if all_proven else depth
    memo.at_least = best if best > alpha else -UNBOUNDED
    memo.at_most = best if best < beta else UNBOUNDED
    copy_record(memo.best, here.best)
    return best


@kernel
def _position_key(position: Position) -> int:
    key = scramble(position.grid.key ^ (2 * position.idle_turns + position.on_turn))
    return scramble(scramble(key ^ position.racks[0]) ^ position.racks[1])


@kernel
def _settles(memo: Memo, alpha: int, beta: int) -> bool:
    return memo.at_least >= beta or memo.at_most <= alpha or memo.at_least == memo.at_most


@kernel
def _best_moves(data: EngineData, tree: Tree, position: Position, moves: Array) -> int:
    progress = tree.progress
    count = find_moves(data, position, progress.policies[position.on_turn], progress.search, moves)
    progress.searches_left -= 1 + count // 16  # A long list is that much more work.
    if progress.searches_left < 0:
        progress.called_off = True
    return count


@kernel
def _choose_first(data: EngineData, tree: Tree, ply: int, memo: Memo, key: int) -> None:
    here = tree.plies[ply]
    if not ply:
        copy_record(here.first, here.best)
    elif memo.key == key:
        copy_record(here.first, memo.best)
    else:
        _best_moves(data, tree, here.position, tree.moves[ply, :1])
        copy_record(here.first, tree.moves[ply, 0])


@kernel
def _list_moves(data: EngineData, tree: Tree, ply: int, width: int) -> int:
    """List up to `width` placements, best first, and then the pass. Return how many in all."""
    position = tree.plies[ply].position
    count = _best_moves(data, tree, position, tree.moves[ply, :width])
    if tree.moves[ply, 0].square == OFF_BOARD:
        return count
    passing = tree.moves[ply, count]
    passing.square = OFF_BOARD
    passing.tiles = passing.score = 0
    passing.kept = position.racks[position.on_turn]
    return count + 1


@kernel
def _finish_statically(data: EngineData, tree: Tree, ply: int) -> int:
    position = tree.plies[ply].position
    seat = position.on_turn
    before = lead(position, seat)
    while not position.over:
        _best_moves(data, tree, position, tree.moves[ply, :1])
        make_move(data, position, tree.moves[ply, 0])
    tree.progress.proven = False
    return lead(position, seat) - before
