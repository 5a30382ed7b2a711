"""The moves worth searching in one position of an endgame, and how good each looks.

The rival's best placement in each line is a threat. A move that leaves alone a threat to go out
is worth no more than what that leaves, so most moves are ruled out without being played.
"""

import numpy as np

from stavrolexo.core.engine.data.engine_data import EngineData, LookupTables
from stavrolexo.core.engine.data.racks import count_tiles, tile_at
from stavrolexo.core.engine.data.squares import LINE, LINES, SQUARES, transposed
from stavrolexo.core.engine.jit.bits import count_bits, lowest_bit
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, array, copy_record
from stavrolexo.core.engine.movegen.grid import Grid
from stavrolexo.core.engine.movegen.position import rack_points
from stavrolexo.core.engine.movegen.shortlist import OFF_BOARD
from stavrolexo.core.engine.movegen.subsets import SUBSETS, share_among_twins
from stavrolexo.core.engine.search.line_cache import (
    OUT_BONUS,
    KeyedGrid,
    LineCache,
    line_options,
)
from stavrolexo.core.engine.search.line_moves import Option

UNBOUNDED = 30_000
_THREATS_MAX = 7
# These only order the moves. They are in points, and were tuned for the smallest proofs.
_AMPLE, _A_TILE, _SOME_OUT, _AN_OUT, _A_TURN = 5, 12, 12, 5, 10


class Ply(Struct):
    board: KeyedGrid
    seat: int
    rack: int
    rival_rack: int
    passes_left: int  # The last of them ends the game.
    tiles_key: int  # The grid's key, which is known before the grid is.
    first: int  # Where its options start, and how many there are.
    count: int
    ruled_out: int  # The most that any move which is not listed is worth.
    trying: Option
    best: Option  # The last that was good enough at this ply.


class Outlook(Struct):
    """Room to judge one position's options in."""

    threats: Array = array(Option, _THREATS_MAX + 1)  # Best first. The last is always empty.
    spoils: Array = array(np.uint8, SQUARES)  # The threats that a tile on each square may spoil.
    points: Array = array(np.int64, SUBSETS)
    scores: Array = array(np.int64, SUBSETS)  # The best that each subset makes now, or -1.
    futures: Array = array(np.int64, SUBSETS)  # A guess at what keeping it is worth.
    lines: Array = array(np.int64, SUBSETS)  # Those that it can be played in, a bit each.


@kernel
def list_options(data: EngineData, cache: LineCache, here: Ply, options: Array) -> None:
    """Copy every placement, and the pass, to `options` from `here.first` on."""
    end, lines = here.first, here.board.live_lines[here.seat]
    while lines:
        cached = line_options(data, cache, here.board, lowest_bit(lines), here.seat, here.rack)
        lines &= lines - 1
        if end + cached.count + 2 * LINES >= len(options):
            cache.state.overflowed = True
            break
        for index in range(cached.count):
            copy_record(options[end + index], cache.options[cached.first + index])
        end += cached.count
    passing = options[end]
    passing.square = OFF_BOARD
    passing.tiles = passing.score = passing.used = passing.promise = 0
    here.count = end + 1 - here.first
    cache.state.work += 2 + here.count // 64


@kernel
def weigh_options(
    data: EngineData, cache: LineCache, here: Ply, options: Array, outlook: Outlook, wanted: int
) -> None:
    """Drop the options that cannot be worth `wanted`, and guess what the rest are worth."""
    grid, rival_points = here.board.grid, rack_points(data.tables, here.rival_rack)
    whole = (1 << count_tiles(here.rack)) - 1
    stalemate = rival_points - rack_points(data.tables, here.rack)
    is_plain = _is_plain(here, options, whole, wanted - 2 * rival_points)
    if not is_plain:
        _find_threats(data, cache, here, outlook)
        _guess_futures(data.tables, here, options, outlook, rival_points)
    end, here.ruled_out = here.first, -UNBOUNDED
    for index in range(here.first, here.first + here.count):
        option = options[index]
        spoiled, square, tiles = 0, int(np.int64(option.square)), option.tiles
        while tiles:
            spoiled |= outlook.spoils[square]
            tiles >>= 0 if grid.tiles[square] else 8
            square += 1
        threat, kept = outlook.threats[lowest_bit(~spoiled)], whole ^ option.used
        if not kept:
            at_most = option.score + 2 * rival_points
            promise = OUT_BONUS + option.score
        elif option.square == OFF_BOARD and here.passes_left == 1:
            at_most, promise = stalemate, OUT_BONUS
        elif is_plain:
            at_most, promise = UNBOUNDED, 0
        elif threat.promise >= OUT_BONUS:
            at_most = option.score - threat.score - 2 * outlook.points[kept]
            promise = at_most - wanted
        else:
            at_most = UNBOUNDED
            promise = _promise(outlook, option, kept, threat.promise + wanted)
        if option.square == OFF_BOARD and here.passes_left == 2:
            at_most = min(at_most, stalemate)  # The rival can pass too.
        if at_most < wanted:
            here.ruled_out = max(here.ruled_out, at_most)
        else:
            option.promise = promise
            copy_record(options[end], option)
            end += 1
    here.count = end - here.first


@kernel
def _is_plain(here: Ply, options: Array, whole: int, score_needed: int) -> bool:
    """Whether the choice is clear without looking at the rival's moves."""
    for index in range(here.first, here.first + here.count):
        if options[index].used == whole and options[index].score >= score_needed:
            return True
    return whole == 1 or here.count == 1


@kernel
def _promise(outlook: Outlook, option: Option, kept: int, needed: int) -> int:
    """Once a move looks good enough, the one that ends the game soonest is the easiest to prove."""
    own_lines = 7 << option.square // LINE >> 1
    outs = count_bits(outlook.lines[kept] & ~own_lines)
    promise = min(option.score + outlook.futures[kept] - needed, _AMPLE)
    promise += _A_TILE * count_bits(option.used) + _AN_OUT * min(outs, 4)
    return int(promise + _SOME_OUT * (outs > 0))


@kernel
def take_next(options: Array, here: Ply, best_first: bool) -> None:
    """Move an option from the list to `trying`."""
    here.count -= 1
    chosen = last = here.first + here.count
    for index in range(here.first, last if best_first else 0):
        if options[index].promise > options[chosen].promise:
            chosen = index
    copy_record(here.trying, options[chosen])
    copy_record(options[chosen], options[last])


@kernel
def is_same(one: Option, other: Option) -> bool:
    return one.square == other.square and one.tiles == other.tiles


@kernel
def _find_threats(data: EngineData, cache: LineCache, here: Ply, outlook: Outlook) -> None:
    threats, grid, count = outlook.threats, here.board.grid, 0
    seat, lines = 1 - here.seat, here.board.live_lines[1 - here.seat]
    while lines:
        cached = line_options(data, cache, here.board, lowest_bit(lines), seat, here.rival_rack)
        lines &= lines - 1
        if not cached.count:
            continue
        threat = cache.options[cached.first]
        place, count = count, min(count + 1, _THREATS_MAX)
        while place and threats[place - 1].promise < threat.promise:
            copy_record(threats[place], threats[place - 1])
            place -= 1
        copy_record(threats[place], threat)
    # When every threat is spoiled, something a little worse than the last is likely to be left.
    last = threats[count - 1].promise % OUT_BONUS if count == _THREATS_MAX else 0
    threats[count].promise = last
    for square in range(SQUARES):
        outlook.spoils[square] = 0
    for index in range(count):
        _mark_spoilers(grid, threats[index], outlook.spoils, 1 << index)


@kernel
def _mark_spoilers(grid: Grid, threat: Option, spoils: Array, bit: int) -> None:
    """Mark the squares that it would fill, and those at both ends of every word it would form."""
    square, tiles = int(np.int64(threat.square)), threat.tiles
    while tiles:
        if not grid.tiles[square]:
            tiles >>= 8
            for middle in (square, transposed(square)):
                for step in (-1, 1):
                    end = middle + step
                    while grid.tiles[end]:
                        end += step
                    if end & 15:
                        spoils[end] |= bit
                        spoils[transposed(end)] |= bit
                spoils[middle] |= bit
        square += 1


@kernel
def _guess_futures(
    tables: LookupTables, here: Ply, options: Array, outlook: Outlook, rival_points: int
) -> None:
    """Guess what each leave will add, from what its tiles could play on the board as it is."""
    points, scores, futures = outlook.points, outlook.scores, outlook.futures
    size, repeats = count_tiles(here.rack), 0
    for place in range(size):
        tile = tile_at(here.rack, place)
        if place and tile == tile_at(here.rack, place - 1):
            repeats |= 1 << place
        for rest in range(1 << place):
            points[rest | 1 << place] = points[rest] + tables.values[tile]
            scores[rest | 1 << place], outlook.lines[rest | 1 << place] = -1, 0
    for index in range(here.first, here.first + here.count):
        scores[options[index].used] = max(scores[options[index].used], options[index].score)
        outlook.lines[options[index].used] |= 1 << options[index].square // LINE
    share_among_twins(scores, (1 << size) - 1, repeats)
    share_among_twins(outlook.lines, (1 << size) - 1, repeats)
    for kept in range(1, 1 << size):
        best = -2 * points[kept] - _A_TURN
        if scores[kept] >= 0:
            best = scores[kept] * 3 // 4 + rival_points
        laid = (kept - 1) & kept
        while laid:
            if scores[laid] >= 0:
                best = max(best, scores[laid] * 3 // 4 + futures[kept ^ laid] - _A_TURN)
            laid = (laid - 1) & kept
        futures[kept] = best
