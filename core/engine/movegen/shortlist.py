"""The best moves found so far: a heap in an array of `Move`, with the worst on top."""

from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Struct, copy_record
from stavrolexo.core.engine.movegen.subsets import HOPELESS

OFF_BOARD = 0  # The square of a pass, whose tiles are the ones to replace.


class Move(Struct):
    square: int  # Of the first tile laid.
    tiles: int
    kept: int  # The rest of the rack.
    score: int
    opening: int  # The part of the equity that is for what it opens and closes on the board.
    equity: int


class Shortlist(Struct):
    length: int
    floor: int  # A move has to beat this equity to get in.
    newcomer: Move  # Filled in before `admit`.


@kernel
def clear_shortlist(shortlist: Shortlist) -> None:
    shortlist.length = 0
    shortlist.floor = HOPELESS


@kernel
def admit(shortlist: Shortlist, moves: Array) -> None:
    """Add the newcomer, which beats the floor. When the array is full it replaces the worst."""
    if shortlist.length == len(moves):
        _sink_newcomer(shortlist, moves, shortlist.length)
    else:
        place = shortlist.length
        while place and moves[(place - 1) >> 1].equity > shortlist.newcomer.equity:
            copy_record(moves[place], moves[(place - 1) >> 1])
            place = (place - 1) >> 1
        copy_record(moves[place], shortlist.newcomer)
        shortlist.length += 1
    if shortlist.length == len(moves):
        shortlist.floor = moves[0].equity


@kernel
def sort_best_first(shortlist: Shortlist, moves: Array) -> None:
    last = shortlist.length - 1
    while last > 0:
        copy_record(shortlist.newcomer, moves[last])
        copy_record(moves[last], moves[0])
        _sink_newcomer(shortlist, moves, last)
        last -= 1


@kernel
def _sink_newcomer(shortlist: Shortlist, moves: Array, length: int) -> None:
    """Put the newcomer in the place of the top of a heap of `length` moves."""
    place = 0
    while 2 * place + 1 < length:
        child = 2 * place + 1
        if child + 1 < length and moves[child + 1].equity < moves[child].equity:
            child += 1
        if moves[child].equity >= shortlist.newcomer.equity:
            break
        copy_record(moves[place], moves[child])
        place = child
    copy_record(moves[place], shortlist.newcomer)
