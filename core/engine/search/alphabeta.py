"""The endgame's tree search: negamax with null windows and a transposition table.

A value is what the mover adds to their lead from here to the end of the game. Each search asks only
whether the value reaches `wanted`, and a few such searches close in on it. Every line is followed
to the end of the game, but as `depth` runs out fewer moves are tried, and at last only one. A value
is `proven` when no move that could matter was left untried.
"""

from stavrolexo.core.engine.data.engine_data import EngineData
from stavrolexo.core.engine.data.racks import count_tiles, letters_of
from stavrolexo.core.engine.data.squares import ALL_LINES, LINE
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.jit.structs import copy_record
from stavrolexo.core.engine.movegen.grades import OFFENSIVE, forms_known_words
from stavrolexo.core.engine.movegen.position import Position
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD
from stavrolexo.core.engine.search.line_cache import line_options, renew_keys
from stavrolexo.core.engine.search.line_moves import Option
from stavrolexo.core.engine.search.look_ahead import look_ahead
from stavrolexo.core.engine.search.memos import (
    NO_MOVE,
    Memo,
    claim,
    is_proven,
    memo_for,
    recall,
    remember,
)
from stavrolexo.core.engine.search.options import (
    UNBOUNDED,
    Ply,
    is_same,
    list_options,
    take_next,
    weigh_options,
)
from stavrolexo.core.engine.search.tree import (
    PASSES,
    WIDTH_MAX,
    SearchProgress,
    Tree,
    final_value,
    key_of,
    lay_board,
    step,
)
from stavrolexo.core.rules.game import IDLE_TURNS_MAX

_KILLER_TILES_MAX = 2
# Once so many moves have failed, all are likely to, and their order matters only if few are tried.
_SORTED_MAX, _SORTED_WIDTH_MAX = 12, 256


@entry
def search_root(
    data: EngineData, tree: Tree, position: Position, depth: int, guess: int, low: int, high: int
) -> int:
    """Return the position's value, with `progress.best` its best move, or -UNBOUNDED with none.

    A value that is not between `low` and `high` is only a bound.
    """
    progress, root = tree.progress, tree.plies[0]
    copy_record(root.board.grid, position.grid)
    root.board.grid.changed_lines = root.board.live_lines[0] = root.board.live_lines[1] = ALL_LINES
    renew_keys(root.board)
    root.seat, root.tiles_key = position.on_turn, position.grid.key
    root.rack, root.rival_rack = position.racks[root.seat], position.racks[1 - root.seat]
    root.board.grid.letters_in_play &= letters_of(root.rack) | letters_of(root.rival_rack)
    root.passes_left = max(min(IDLE_TURNS_MAX - position.idle_turns, PASSES + 1), 1)
    low_is_proven = high_is_proven = True
    is_reached = False
    while low < high:
        wanted = min(max(guess, low + 1), high)
        guess = _negamax(data, tree, 0, depth, wanted)
        if progress.called_off:
            break
        if guess >= wanted:
            low, low_is_proven, progress.has_best = guess, progress.proven != 0, True
            is_reached = True
            copy_record(progress.best, root.best)
        else:
            high, high_is_proven = guess, progress.proven != 0
    progress.proven = low_is_proven and high_is_proven and not tree.cache.state.overflowed
    return low if is_reached else high


@kernel
def _negamax(data: EngineData, tree: Tree, ply: int, depth: int, wanted: int) -> int:
    """Return a value of `wanted` or more that the mover can get, or a lower one as their limit."""
    progress, state, here = tree.progress, tree.cache.state, tree.plies[ply]
    key = key_of(here)
    memo, work_before = memo_for(tree.memos, key), state.work
    if ply:
        known = recall(memo, key, depth, wanted)
        if known != UNBOUNDED:
            progress.proven = is_proven(memo, wanted)
            return known
        lay_board(data, tree.plies[ply - 1], here)
    state.work += 2
    if state.work > progress.work_max:
        progress.called_off = True

    has_hunch, is_listed = _pick_hunch(data, tree, ply, memo, key), False
    width = WIDTH_MAX if not ply and progress.is_thorough else 2 << depth if depth > 0 else 1
    best, all_proven, tried, here.count = -UNBOUNDED, True, 0, 0
    while best < wanted:
        if tried or not has_hunch:
            if not is_listed:
                _list(data, tree, ply, depth, wanted, has_hunch)
                best, is_listed = max(best, here.ruled_out), True
            if not here.count or tried >= width + has_hunch:
                all_proven &= not here.count
                break
            take_next(tree.moves, here, tried < _SORTED_MAX or width < _SORTED_WIDTH_MAX)
        tried += 1
        progress.proven = True
        value = final_value(data, here)
        if value == UNBOUNDED:
            step(here, tree.plies[ply + 1])
            value = here.trying.score
            value -= _negamax(data, tree, ply + 1, depth - 1, value - wanted + 1)
        if progress.called_off:
            return 0
        # One move that is good enough is the whole proof.
        all_proven = progress.proven != 0 and (all_proven or value >= wanted)
        best = max(best, value)

    progress.proven = all_proven
    if best >= wanted:
        copy_record(here.best, here.trying)
    if ply or (progress.grade_max == OFFENSIVE and not progress.barred_count):
        memo = claim(tree.memos, key, depth, state.work - work_before)
        remember(memo, here.best, best, best >= wanted, all_proven)
    return best


@kernel
def _pick_hunch(data: EngineData, tree: Tree, ply: int, memo: Memo, key: int) -> bool:
    """Put in `trying` a move to try before the others are even listed, if there is one."""
    here = tree.plies[ply]
    if not ply and (tree.progress.has_best or tree.progress.is_thorough):
        copy_record(here.trying, tree.progress.best)
        return tree.progress.has_best != 0
    if memo.key == key and memo.best.square != NO_MOVE:
        copy_record(here.trying, memo.best)
        return True
    # What did well a moment ago at this ply. With a larger rack, choosing afresh does better.
    killer = here.best
    if killer.square == OFF_BOARD or count_tiles(here.rack) > _KILLER_TILES_MAX:
        return False
    cached = line_options(data, tree.cache, here.board, killer.square // LINE, here.seat, here.rack)
    for index in range(cached.first, cached.first + cached.count):
        if is_same(tree.cache.options[index], killer):
            copy_record(here.trying, tree.cache.options[index])
            return True
    return False


@kernel
def _list(data: EngineData, tree: Tree, ply: int, depth: int, wanted: int, has_hunch: bool) -> None:
    """List the moves that are still to try."""
    progress, here, moves = tree.progress, tree.plies[ply], tree.moves
    list_options(data, tree.cache, here, moves)
    for index in range(here.first + here.count - 1, here.first - 1, -1):
        option = moves[index]
        if (has_hunch and is_same(option, here.trying)) or (
            not ply and not _is_allowed(data, progress, here, option)
        ):
            here.count -= 1
            copy_record(option, moves[here.first + here.count])
    weigh_options(data, tree.cache, here, moves, progress.outlook, wanted)
    if progress.looks_ahead and ply and depth > 0:
        look_ahead(data, tree, ply, wanted)


@kernel
def _is_allowed(data: EngineData, progress: SearchProgress, root: Ply, option: Option) -> bool:
    for index in range(progress.barred_count):
        if is_same(progress.barred[index], option):
            return False
    if progress.grade_max == OFFENSIVE or option.square == OFF_BOARD:
        return True
    grid = root.board.grid
    return forms_known_words(data.grades, grid, option.square, option.tiles, progress.grade_max)
