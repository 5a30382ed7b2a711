"""Reads a GCG file into a transcript, or says which line is wrong and why."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from stavrolexo.core.formats.cgp import parse_cgp
from stavrolexo.core.formats.gcg.lines import MOVE, GcgLine, read_lines
from stavrolexo.core.formats.gcg.moves import parse_event, parse_letters
from stavrolexo.core.formats.gcg.portable import from_portable
from stavrolexo.core.formats.gcg.syntax import (
    GREEK_TILES,
    LOST_TURN_NOTE,
    MOVES_MAX,
    RESIGNED_NOTES,
    USUAL_TILES,
    BadGcg,
    at_line,
    named_tile_set,
    parse_definition,
    quoted,
)
from stavrolexo.core.formats.transcript import Event, EventKind, ReplayPosition, Transcript
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.tiles import TileSet, bundled_tile_set
from stavrolexo.core.text import clean_line, clean_name

HEADER_LENGTH_MAX = 1000

_PLAYERS = ("player1", "player2")
_RACKS = ("rack1", "rack2")
_USUAL_BOARDS = ("standard15", "standard", "crosswordgame")


def parse_gcg(data: bytes, tile_set: TileSet | None = None) -> Transcript:
    """`tile_set`, if given, replaces the one that the file names."""
    lines = read_lines(data)
    if not any(line.keyword in (MOVE, *_PLAYERS) for line in lines):
        raise Problem(BadGcg.EMPTY)
    _check_board(lines)
    game = _GameSoFar(tile_set or _declared_tile_set(lines))
    for line in lines:
        with _blaming(line):
            game.add(line)
    return from_portable(game.transcript())


@contextmanager
def _blaming(line: GcgLine) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if line.code_page and problem.reason is BadGcg.LETTER:
            problem = Problem(BadGcg.READ_AS, cause=problem, encoding=line.code_page)
        raise at_line(line.number, problem) from None


def _check_board(lines: list[GcgLine]) -> None:
    for line in lines:
        if line.keyword == "board-layout" and line.text.casefold() not in _USUAL_BOARDS:
            raise at_line(line.number, Problem(BadGcg.BOARD, name=quoted(line.text)))


def _declared_tile_set(lines: list[GcgLine]) -> TileSet:
    headers = {line.keyword: line for line in lines}
    if definition := headers.get("tile-definition"):
        with _blaming(definition):
            return parse_definition(definition.text)
    if name := headers.get("tile-distribution") or headers.get("tile-set"):
        with _blaming(name):
            return named_tile_set(name.text)
    # Quackle names no tile set. What follows the first move's nickname shows the alphabet.
    first = next((line.text for line in lines if line.keyword in (MOVE, *_RACKS)), "")
    tiles = " ".join(re.split(r":\s", first, maxsplit=1)[-1].split()[:3]).upper()
    greek = bundled_tile_set(GREEK_TILES)
    return bundled_tile_set(USUAL_TILES) if set(tiles).isdisjoint(greek.letters) else greek


class _GameSoFar:
    """The game as far as the file has been read."""

    def __init__(self, tile_set: TileSet) -> None:
        self.tile_set = tile_set
        self.headers: dict[str, str] = {}
        self.nicknames = ["", ""]
        self.names = ["", ""]
        self.last_racks = ["", ""]
        self.totals = [0, 0]
        self.resigned: set[int] = set()
        self.events: list[Event] = []
        self.notes: list[list[str]] = [[]]  # Before the first event, then after each.
        self.start: ReplayPosition | None = None
        self.board = Board()
        self.last_mover = 1
        self.board_if_withdrawn: Board | None = None

    def add(self, line: GcgLine) -> None:
        if line.keyword == MOVE:
            self._add_event(line)
        elif line.keyword == "note":
            self._add_note(clean_line(line.text, len(line.text)))
        elif line.keyword in _PLAYERS:
            self._add_player(_PLAYERS.index(line.keyword), line.text)
        elif line.keyword == "position":
            self._start_from(line.text)
        elif line.keyword in _RACKS:
            self.last_racks[_RACKS.index(line.keyword)] = parse_letters(line.text, self.tile_set)
        else:
            self.headers[line.keyword] = clean_line(line.text, HEADER_LENGTH_MAX)

    def transcript(self) -> Transcript:
        noted = zip(self.events, self.notes[1:], strict=True)
        return Transcript(
            self.tile_set,
            (self.names[0] or "1", self.names[1] or "2"),
            tuple(replace(event, notes=tuple(notes)) for event, notes in noted),
            (self.last_racks[0], self.last_racks[1]),
            tuple(sorted(self.resigned)),
            title=self.headers.get("title", ""),
            description=self.headers.get("description", ""),
            game_id=self.headers.get("id", ""),
            words_name=self.headers.get("lexicon", ""),
            notes=tuple(self.notes[0]),
            start=self.start,
        )

    def _start_from(self, cgp: str) -> None:
        if self.events:
            raise Problem(BadGcg.SECOND_GAME)
        view = parse_cgp(cgp, self.tile_set)
        racks = (view.rack, parse_letters(cgp.split()[1].partition("/")[2], self.tile_set))
        scores = (view.own_score, view.other_score)
        self.start = ReplayPosition(self.tile_set, view.board, racks, scores, view.idle_turns)
        self.board, self.totals = view.board, list(scores)

    def _add_player(self, player: int, text: str) -> None:
        if self.events:
            raise Problem(BadGcg.SECOND_GAME)
        nickname, _, name = " ".join(text.split()).partition(" ")
        self.nicknames[player] = nickname
        self.names[player] = clean_name(name) or clean_name(nickname)

    def _add_note(self, note: str) -> None:
        if note == LOST_TURN_NOTE and self.events and self.events[-1].kind is EventKind.PASS:
            self.events[-1] = replace(self.events[-1], kind=EventKind.TIMEOUT)
        elif note in RESIGNED_NOTES:
            self.resigned.add(RESIGNED_NOTES.index(note))
        elif note:
            self.notes[-1].append(note)

    def _add_event(self, line: GcgLine) -> None:
        if len(self.events) >= MOVES_MAX:
            raise Problem(BadGcg.TOO_MANY_MOVES, most=MOVES_MAX)
        nickname, text = self._split(line.text)
        try:
            event = parse_event(text, self.board, self.tile_set)
        except Problem as problem:
            is_cut = problem.reason is BadGcg.MOVE and not line.is_ended
            raise Problem(BadGcg.CUT_SHORT) if is_cut else problem from None
        event = replace(event, player=self._player(nickname, event))
        expected, written = str(self.totals[event.player] + event.points), str(event.total)
        if not line.is_ended and expected != written and expected.startswith(written):
            raise Problem(BadGcg.CUT_SHORT)
        self._apply(event)

    def _split(self, text: str) -> tuple[str, str]:
        """The nickname, which may itself hold a colon, and the rest of the line."""
        for nickname in sorted(self.nicknames, key=len, reverse=True):
            if nickname and text.startswith(f"{nickname}:"):
                return nickname, text.removeprefix(f"{nickname}:")
        nickname, colon, rest = text.partition(":")
        return (nickname.strip(), rest) if colon else ("", text)

    def _player(self, nickname: str, event: Event) -> int:
        if nickname not in self.nicknames and "" in self.nicknames:  # No header named them.
            player = self.nicknames.index("")
            self.nicknames[player], self.names[player] = nickname, clean_name(nickname)
        if not nickname or nickname not in self.nicknames:
            raise Problem(BadGcg.PLAYER, name=quoted(nickname))
        if self.nicknames[0] != self.nicknames[1]:
            return self.nicknames.index(nickname)
        # Quackle calls both players NoName. Turns alternate; for the rest, the total tells.
        if event.kind.is_turn:
            return 1 - self.last_mover
        is_others = self.totals[1 - self.last_mover] + event.points == event.total
        is_own = self.totals[self.last_mover] + event.points == event.total
        return 1 - self.last_mover if is_others and not is_own else self.last_mover

    def _apply(self, event: Event) -> None:
        if event.kind is EventKind.WITHDRAWN:
            if self.board_if_withdrawn is None or event.player != self.last_mover:
                raise Problem(BadGcg.NOTHING_TO_WITHDRAW)
            self.board, self.board_if_withdrawn = self.board_if_withdrawn, None
        elif event.kind.is_turn:
            self.last_mover = event.player
            self.board_if_withdrawn = self.board if event.move else None
            self.board = self.board.with_tiles(event.move.tiles if event.move else ())
        self.totals[event.player] = event.total
        self.events.append(event)
        self.notes.append([])
