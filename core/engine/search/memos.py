"""The endgame's transposition table: what is known of a position, however it was reached."""

from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array, Short, Struct, copy_record
from stavrolexo.core.engine.search.line_moves import Option
from stavrolexo.core.engine.search.options import UNBOUNDED

NO_MOVE = -1  # As a square.


class Memo(Struct):
    key: int
    best: Option
    at_least: Short  # Proven.
    at_most: Short
    seems_at_least: Short  # At `depth`.
    seems_at_most: Short
    depth: Short
    work: Short  # The binary length of what it cost, so that the dear ones are kept.


@kernel
def memo_for(memos: Array, key: int) -> Memo:
    """The key's memo, or else the cheaper of the two that it could replace."""
    first = key & (len(memos) - 1)
    one: Memo = memos[first]
    other: Memo = memos[first ^ 1]
    return one if one.key == key or (other.key != key and one.work <= other.work) else other


@kernel
def is_proven(memo: Memo, wanted: int) -> bool:
    return not memo.at_least < wanted <= memo.at_most


@kernel
def recall(memo: Memo, key: int, depth: int, wanted: int) -> int:
    """A bound that says whether the value reaches `wanted`, or else UNBOUNDED."""
    if memo.key != key:
        return UNBOUNDED
    if is_proven(memo, wanted):
        return memo.at_least if memo.at_least >= wanted else memo.at_most
    if memo.depth < depth:
        return UNBOUNDED
    if memo.seems_at_least >= wanted:
        return memo.seems_at_least
    return memo.seems_at_most if memo.seems_at_most < wanted else UNBOUNDED


@kernel
def claim(memos: Array, key: int, depth: int, work: int) -> Memo:
    """The key's memo, ready for what a search of this depth has found."""
    memo = memo_for(memos, key)
    if memo.key != key or memo.depth != depth:
        memo.depth, memo.seems_at_least, memo.seems_at_most = depth, -UNBOUNDED, UNBOUNDED
    if memo.key != key:
        memo.key, memo.work, memo.best.square = key, 0, NO_MOVE
        memo.at_least, memo.at_most = -UNBOUNDED, UNBOUNDED
    while work >> memo.work:
        memo.work += 1
    return memo


@kernel
def remember(memo: Memo, best: Option, value: int, is_reached: bool, proven: bool) -> None:
    if is_reached:
        copy_record(memo.best, best)
        memo.seems_at_least, memo.seems_at_most = value, max(value, memo.seems_at_most)
        memo.at_least = value if proven else memo.at_least
    else:
        memo.seems_at_least, memo.seems_at_most = min(value, memo.seems_at_least), value
        memo.at_most = value if proven else memo.at_most
