"""One move line of a GCG file, after the nickname: `RACK 8D WORD +score total` and its kin."""

import re
from collections import Counter
from dataclasses import replace

from stavrolexo.core.formats.gcg.syntax import BadGcg, quoted
from stavrolexo.core.formats.notation import ON_BOARD, format_move, parse_move, parse_rack
from stavrolexo.core.formats.transcript import Event, EventKind
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.placement import Scored, rack_letters, score_placement
from stavrolexo.core.rules.tiles import BLANK, RACK_SIZE, TileSet
from stavrolexo.core.text import clean_line

_UNKNOWN_TILE = "_"
_MARKS = {
    "-": EventKind.PASS,
    "--": EventKind.WITHDRAWN,
    "(challenge)": EventKind.CHALLENGE,
    "(time)": EventKind.TIME_PENALTY,
}
# Case matters: (time) is a penalty, and (TIME) is four tiles left on a rack.
_LINE = re.compile(
    r"""
    (?: (?P<rack> [^\s\d(+-]+ ) \s )??
    (?: (?P<mark> -- | - | \(challenge\) | \(time\) )
      | - (?P<count> [1-7] )
      | - (?P<exchanged> [^\s\d-]+ )
      | \( (?P<left> \S* ) \)
      | (?P<start> \d+\S | \S\d+ ) \s (?P<word> \S+ )
    )
    \s (?P<sign> \+- | [+-] ) (?P<points> [0-9]{1,6} )
    \s (?P<total> -?[0-9]{1,6} ) (?: \s .* )?
    """,
    re.VERBOSE,
)


def parse_event(text: str, board: Board, tile_set: TileSet) -> Event:
    """The event on a line. Whose it is, the caller decides."""
    if not (found := _LINE.fullmatch(" ".join(text.split()))):
        raise Problem(BadGcg.MOVE, found=quoted(text))
    is_loss = found["sign"].endswith("-")
    points = int(found["points"]) * (-1 if is_loss else 1)
    rack = parse_letters(found["rack"] or "", tile_set)
    event = Event(0, EventKind.EXCHANGE, rack, points, int(found["total"]))
    if found["mark"]:
        return replace(event, kind=_MARKS[found["mark"]])
    if found["word"]:
        move = _parse_play(found["start"], found["word"], board, tile_set)
        return replace(event, kind=EventKind.PLAY, move=move)
    if found["left"] is not None:
        kind = EventKind.LEFTOVER if is_loss else EventKind.WENT_OUT
        return replace(event, kind=kind, letters=parse_letters(found["left"], tile_set))
    if found["count"]:
        return replace(event, exchanged=int(found["count"]))
    letters = found["exchanged"]
    return replace(event, letters=parse_letters(letters, tile_set), exchanged=len(letters))


def parse_letters(text: str, tile_set: TileSet) -> str:
    """A rack or a part of one, without the tiles that the writer did not know."""
    _check_letters(text, tile_set, BLANK + _UNKNOWN_TILE)
    if len(text) > RACK_SIZE:
        raise Problem(BadGcg.RACK, found=quoted(text))
    return parse_rack(text.replace(_UNKNOWN_TILE, ""), tile_set)


def _parse_play(start: str, word: str, board: Board, tile_set: TileSet) -> Scored:
    word = word.replace("(", "").replace(")", "")  # Some programs bracket the tiles on the board.
    _check_letters(word, tile_set, ON_BOARD)
    move = score_placement(board, parse_move(board, start, word, tile_set), tile_set)
    used = Counter(rack_letters((*board, *move.tiles)))
    for letter in used - Counter(tile_set.tiles):
        raise Problem(BadGcg.TILE_COUNT, letter=letter, tiles=tile_set.name)
    return move


def _check_letters(text: str, tile_set: TileSet, signs: str) -> None:
    """Accents count here, unlike in typing: Polish Ć is a tile of its own, and not a C."""
    for char in text:
        if char not in signs and char.upper() not in tile_set.values:
            raise Problem(BadGcg.LETTER, letter=clean_line(char, 1) or "�", tiles=tile_set.name)


def format_event(event: Event) -> str:
    is_loss = event.points < 0 or event.kind is EventKind.LEFTOVER
    points = f"{'-' if is_loss else '+'}{abs(event.points)}"
    return f"{event.rack} {_what_happened(event)} {points} {event.total}"


def _what_happened(event: Event) -> str:
    if event.move:
        return " ".join(format_move(event.move))
    if event.kind is EventKind.EXCHANGE:
        letters = event.letters.ljust(event.exchanged, _UNKNOWN_TILE)
        return f"-{letters if event.letters else event.exchanged}"
    if event.kind in (EventKind.WENT_OUT, EventKind.LEFTOVER):
        return f"({event.letters})"
    return next((mark for mark, kind in _MARKS.items() if kind is event.kind), "-")
