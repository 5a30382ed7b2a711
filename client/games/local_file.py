"""A local game on disk: one JSON file, which is replaced whole after every turn."""

import json
import secrets
import time
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import BaseFileLock

from stavrolexo.client.games.kind import GameKind, Origin
from stavrolexo.client.games.local_game import LocalGame, LocalTurn, Position, opening_game
from stavrolexo.client.games.locks import hold_lock
from stavrolexo.client.games.seats import BadSeat
from stavrolexo.client.games.transcribe import transcribe
from stavrolexo.client.storage.home import (
    games_folder,
    home,
    own_record,
    unwritable,
    write_atomically,
)
from stavrolexo.client.storage.json_file import read_json
from stavrolexo.core.files import remove_file
from stavrolexo.core.formats.cgp import format_cgp, parse_cgp
from stavrolexo.core.formats.notation import format_move, parse_move
from stavrolexo.core.formats.transcript import ReplayPosition, Transcript
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.game import Seat, Turn
from stavrolexo.core.rules.view import Action, Pass, Play
from stavrolexo.core.text import clean_name
from stavrolexo.protocol import wire
from stavrolexo.protocol.log.report import Report, Status
from stavrolexo.protocol.terms import Terms

FORMAT = 1
LOCAL_SUFFIX = ".stavrolexo-local"
FILE_BYTES_MAX = 256 * 1024
LOST_TURN, PASS = "timeout", "-"


class Unsigned(Reason):
    """Why there is nothing to verify. Each is named after an `Origin`."""

    TAKEN_BACK = "local_game.unsigned.taken_back"
    POSITION = "local_game.unsigned.position"
    ONE_SCREEN = "local_game.unsigned.one_screen"
    IMPORTED = "local_game.unsigned.imported"


@dataclass(frozen=True)
class LocalFile:
    """Pairs are (host, guest), and `seat` is the player's. At one screen it is the host."""

    path: Path
    origin: Origin
    terms: Terms
    names: tuple[str, str]
    level: Level | None  # The computer's, if it plays.
    played: LocalGame
    seat: Seat = Seat.HOST
    allowed_words: frozenset[str] = frozenset()
    elapsed_ms: int = 0  # Of the turn in hand.
    saved_at_ms: int = 0  # On the wall clock, as it was read.
    faces: tuple[str, str] = ("", "")

    @property
    def kind(self) -> GameKind:
        return GameKind.ONE_SCREEN if self.origin is Origin.ONE_SCREEN else GameKind.PRACTICE

    @cached_property
    def report(self) -> Report:
        """Reviews and exports are made from this, so two people's racks wait for the end."""
        played = self.played
        is_open = played.result is not None or self.kind is GameKind.PRACTICE
        return Report(
            Status.UNAUDITED if played.result else Status.UNFINISHED,
            names=self.names,
            terms=self.terms,
            game=played.game,
            result=played.result,
            problem=Problem(Unsigned[self.origin.name]),
            is_over=played.result is not None,
            revealed=(True, True),
            allowed_words=self.allowed_words,
            racks=tuple(position.racks for position in played.positions) if is_open else (),
            replaced=tuple(turn.returned for turn in played.turns) if is_open else (),
        )

    @property
    def transcript(self) -> Transcript:
        written, game = replace(transcribe(self.report), game_id=""), self.played.start.game
        scores = game.scores[game.on_turn], game.scores[game.on_turn.other]
        if game.board.is_empty and scores == (0, 0) and not game.idle_turns:
            return written
        totals, events = list(scores), []
        for event in written.events:
            totals[event.player] += event.points
            events.append(replace(event, total=totals[event.player]))
        start = ReplayPosition(game.tile_set, game.board, ("", ""), scores, game.idle_turns)
        return replace(written, events=tuple(events), start=start)

    def save(self) -> None:
        played, first = self.played, self.played.start.game.on_turn
        turns = zip(played.turns, played.game.turns, strict=True)
        stored = {
            "format": FORMAT,
            "origin": self.origin,
            "terms": wire.encode(self.terms).hex(),
            "names": self.names,
            "faces": self.faces,
            "seat": self.seat,
            "level": self.level,
            "first": first,
            "start": format_cgp(played.rewound(0).view(first), played.start.racks[first.other]),
            "turns": [[_format_turn(turn, judged), turn.drawn] for turn, judged in turns],
            "bag": played.bag,
            "resigned": played.resigned,
            "allowed_words": sorted(self.allowed_words),
            "elapsed_ms": self.elapsed_ms,
            "saved_at_ms": time.time_ns() // 1_000_000,
        }
        write_atomically(self.path, json.dumps(stored, ensure_ascii=False).encode(), private=False)


class SavedLocalGame:
    """A local game on disk, held by this process alone."""

    def __init__(self, file: LocalFile, lock: BaseFileLock) -> None:
        self.file, self._lock = file, lock

    @classmethod
    def create(cls, file: LocalFile) -> "SavedLocalGame":
        file.save()
        return cls(file, _lock(file.path))

    @classmethod
    def reopen(cls, path: Path) -> "SavedLocalGame":
        """One from another player's folder is carried on in ours."""
        own = own_record(path.absolute())
        lock = _lock(own)
        try:
            return cls(replace(load_local(own if own.exists() else path), path=own), lock)
        except Problem:
            lock.release()
            raise

    def keep(self, file: LocalFile) -> None:
        file.save()
        self.file = file

    def close(self) -> None:
        self._lock.release()


def is_local_game(path: Path) -> bool:
    return path.suffix == LOCAL_SUFFIX


def new_local_path() -> Path:
    return games_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(4)}{LOCAL_SUFFIX}"


def _lock(path: Path) -> BaseFileLock:
    return hold_lock(home() / "seats" / f"{path.stem}.lock", BadSeat.IN_USE)


def delete_local(path: Path) -> None:
    """Remove the game, or raise Problem while it is being played."""
    lock = _lock(path)
    try:
        try:
            remove_file(path)
        finally:
            lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def load_local(path: Path) -> LocalFile:
    def parse(stored: dict[str, Any]) -> LocalFile:
        terms = wire.build(Terms, wire.decode(bytes.fromhex(stored["terms"])))
        host, guest = map(clean_name, stored["names"])
        host_face, guest_face = map(clean_name, stored["faces"])
        origin, times = Origin(stored["origin"]), (stored["elapsed_ms"], stored["saved_at_ms"])
        if not origin.is_local or not all(
            type(each) is int and 0 <= each < 2**53 for each in times
        ):
            raise ValueError("not a local game")
        return LocalFile(
            path.absolute(),
            origin,
            terms,
            (host, guest),
            None if origin is Origin.ONE_SCREEN else Level(stored["level"]),
            _parse_game(stored, terms),
            Seat(stored["seat"]),
            frozenset(map(str, stored["allowed_words"])),
            *times,
            (host_face, guest_face),
        )

    return read_json(path, parse, newest_format=FORMAT, bytes_max=FILE_BYTES_MAX)


def _format_turn(turn: LocalTurn, judged: Turn) -> str:
    if isinstance(turn.action, Pass):
        return PASS + turn.returned
    return " ".join(format_move(judged.move)) if judged.move else LOST_TURN


def _parse_game(stored: dict[str, Any], terms: Terms) -> LocalGame:
    view, first = parse_cgp(stored["start"], terms.tile_set), Seat(stored["first"])
    racks = first.pair(view.rack, stored["start"].split()[1].partition("/")[2])
    board, turns = view.board, []
    for text, drawn in stored["turns"]:
        action: Action | None = None
        if text.startswith(PASS):
            action = Pass(text.removeprefix(PASS))
        elif text != LOST_TURN:
            start, word = text.split()
            action = Play(parse_move(board, start, word, terms.tile_set))
            board = board.with_tiles(action.tiles)
        turns.append(LocalTurn(action, drawn))
    resigned = None if stored["resigned"] is None else Seat(stored["resigned"])
    opening = Position(opening_game(view, first, racks), racks)
    game = LocalGame(opening, stored["bag"], tuple(turns), resigned)
    if not game.is_whole:
        raise ValueError("the tiles do not add up")
    return game
