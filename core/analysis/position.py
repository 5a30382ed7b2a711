"""A position that a player pasted or set up: what it says, and whether a game could be in it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from stavrolexo.core.analysis.turns import Question
from stavrolexo.core.formats.cgp import format_cgp, parse_cgp
from stavrolexo.core.formats.notation import parse_move, parse_rack
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.board import SIZE
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.placement import (
    Illegal,
    IllegalMove,
    check_words,
    rack_letters,
    score_placement,
    take,
)
from stavrolexo.core.rules.tiles import BLANK, RACK_SIZE, TileSet
from stavrolexo.core.rules.view import Action, Pass, Play, View
from stavrolexo.core.text import clean_line, composed, normalise
from stavrolexo.core.words.lexicon import Lexicon

_WRAPPERS = "\ufeff\u200b\"'`“”‘’«»"
_COMMAND = re.compile(
    r"\s*(?:load\s+)?cgp\s+", re.IGNORECASE
)  # As other programs print a position.
_OPERATION = re.compile(r"[\s;]-?(ld|lex)\s+([^\s;]+)")
_TOURNAMENT_SETS = {"english": "en-classic", "greek": "el-classic"}


class Unplayable(Reason):
    SEVERAL = "position.several"
    TILE_COUNT = "position.tile_count"
    NO_RACK = "position.no_rack"
    OVER = "position.over"
    MOVE = "position.bad_move"


class Position(NamedTuple):
    view: View
    other_rack: str = ""  # For playing on. Analysis never sees it.

    @property
    def cgp(self) -> str:
        return format_cgp(self.view, self.other_rack)

    @property
    def surplus(self) -> list[str]:
        """The letters that are used more often than the tile set has them."""
        view = self.view
        used = Counter(view.rack + self.other_rack + rack_letters(tuple(view.board)))
        return list(used - Counter(view.tile_set.tiles))

    def question(self, played: Action | None = None) -> Question:
        """The rack is taken as given, however short it is."""
        return Question(0, 0, self.view, played, len(self.view.rack))


def read_position(text: str, tile_sets: Sequence[TileSet]) -> Position:
    """Read CGP with the tile set that it fits best, the earlier of any that fit alike."""
    line = _bare(text)
    if sum(field.count("/") >= SIZE - 1 for field in line.split()) > 1:
        raise Problem(Unplayable.SEVERAL)
    readings, problems = [], []
    for tile_set in tile_sets:
        try:
            view = parse_cgp(line, tile_set)
            readings.append(Position(view, parse_rack(line.split()[1].split("/")[1], tile_set)))
        except Problem as problem:
            problems.append(problem)
    if not readings:
        letters = Counter(line.upper())
        known = [sum(letters[each] for each in tile_set.values) for tile_set in tile_sets]
        raise problems[known.index(max(known))]
    return min(readings, key=lambda each: _misfit(each, _named_tile_sets(line)))


def _bare(text: str) -> str:
    line = composed(text).strip().strip(_WRAPPERS).strip()
    if command := _COMMAND.match(line):
        line = line[command.end() :].strip(_WRAPPERS)
    # Mail and chat programs break a long line after a slash.
    line = "/".join(row.lstrip("\r\n") for row in line.split("/", SIZE - 1))
    return re.sub(r"(?<=\s[0-9]);", " ", line, count=1)


def _named_tile_sets(line: str) -> list[str]:
    """Only other programs name a word list, and they play with tournament tiles."""
    operations = dict(_OPERATION.findall(line.casefold()))
    if name := operations.get("ld"):
        return [_TOURNAMENT_SETS.get(name, name)]
    return list(_TOURNAMENT_SETS.values()) if operations else []


def _misfit(position: Position, named: list[str]) -> tuple[bool, ...]:
    view, other_rack = position
    is_ending = any(0 < len(rack) < RACK_SIZE for rack in (view.rack, other_rack))
    return (
        bool(position.surplus),
        view.tile_set.name not in named,
        is_ending and len(view.unseen) != len(other_rack),  # Then every tile is accounted for.
        is_ending and view.bag_size > 0,
    )


def check_position(position: Position) -> None:
    """Raise Problem unless its player has a turn to play."""
    view = position.view
    for letter in position.surplus:
        count = view.tile_set.tiles.count(letter)
        raise Problem(Unplayable.TILE_COUNT, letter=letter, tiles=view.tile_set.name, count=count)
    if not view.rack:
        raise Problem(Unplayable.NO_RACK)
    if not view.unseen or view.idle_turns >= IDLE_TURNS_MAX:
        raise Problem(Unplayable.OVER)


def read_action(text: str, view: View, lexicon: Lexicon) -> Action:
    """A legal move, written as in GCG: `8G CAT`, `-` for a pass, or `-ABC` to replace tiles."""
    action: Action
    match text.split():
        case [word] if word.casefold() == "pass":
            action = Pass()
        case [word] if word.startswith("-"):
            action = Pass(parse_rack(word[1:], view.tile_set))
        case [start, word]:
            word = word.replace("(", "").replace(")", "")  # Round the tiles that were on the board.
            if word.islower() and sum(map(str.isalpha, word)) > view.rack.count(BLANK):
                word = normalise(word)  # Small letters are blanks, but these cannot all be.
            action = Play(parse_move(view.board, start, word, view.tile_set))
        case _:
            raise Problem(Unplayable.MOVE, found=clean_line(text, 40))
    check_action(action, view, lexicon)
    return action


def check_action(action: Action, view: View, lexicon: Lexicon) -> None:
    """Raise IllegalMove unless the rules allow it."""
    if isinstance(action, Play):
        move = score_placement(view.board, action.tiles, view.tile_set)
        take(view.rack, rack_letters(action.tiles))
        check_words(move, lexicon)
    else:
        take(view.rack, action.letters)
        if len(action.letters) > view.bag_size:
            raise IllegalMove(Illegal.BAG_TOO_SMALL, count=view.bag_size)
