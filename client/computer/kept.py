"""Judgements that took time, kept in the cache folder: one small file for each question."""

import hashlib
import json
import math
import os
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.client.storage.json_file import read_json
from stavrolexo.core.analysis.judgement import JudgedMove, Judgement
from stavrolexo.core.analysis.turns import Question, TurnAnalysis, judge
from stavrolexo.core.engine.ready_made import engine_digest
from stavrolexo.core.files import forget_oldest, replace_file
from stavrolexo.core.formats.cgp import format_cgp
from stavrolexo.core.formats.notation import format_tile, parse_tile
from stavrolexo.core.problems import Problem
from stavrolexo.core.resources import asset_bytes, asset_names
from stavrolexo.core.rules.board import SQUARES, Laid
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.rules.view import Action, Pass, Play
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.core.words.vocabulary import do_not_play

FORMAT = 1
FILES_MAX = 4000  # Some 160 games. Those that were last used longest ago go first.
_FILE_BYTES_MAX = 1024 * 1024


class KeptAnalyses:
    """It is only a cache: a file that cannot be read or written is worked out again."""

    def __init__(self, tile_set: TileSet, lexicon: Lexicon) -> None:
        self._tile_set, self._lexicon = tile_set, lexicon
        self._folder = cache_folder() / "analyses"
        self._has_made_room = False

    def find(self, question: Question, count: int, seconds: float) -> TurnAnalysis | None:
        """An answer that had at least `seconds`, or needed no more."""

        def parse(stored: dict[str, Any]) -> TurnAnalysis | None:
            judgement = _read_judgement(stored, self._tile_set)
            is_enough = judgement.exact or stored["seconds"] >= seconds
            return judge(question, judgement, searched=True) if is_enough else None

        path, found = self._path(question, count), None
        with suppress(Problem, OSError, IndexError):
            found = read_json(path, parse, newest_format=FORMAT, bytes_max=_FILE_BYTES_MAX)
            os.utime(path)
        return found

    def keep(self, question: Question, count: int, seconds: float, judgement: Judgement) -> None:
        stored = {"format": FORMAT, "seconds": seconds, **_as_json(judgement)}
        with suppress(OSError):
            replace_file(self._path(question, count), json.dumps(stored).encode())
        if not self._has_made_room:
            self._has_made_room = True
            forget_oldest(self._folder, "*.json", FILES_MAX)

    def _path(self, question: Question, count: int) -> Path:
        view = replace(question.view, rack="".join(sorted(question.view.rack)))
        asked = (self._recipe, format_cgp(view), view.last_turn, _as_json(question.played), count)
        return self._folder / f"{hashlib.sha256(repr(asked).encode()).hexdigest()[:32]}.json"

    @cached_property
    def _recipe(self) -> str:
        """All that an answer depends on, but for the question."""
        banned = sorted(do_not_play(self._tile_set.language))
        parts = (FORMAT, _engine_name(), self._tile_set, self._lexicon.digest, banned)
        return hashlib.sha256(repr(parts).encode()).hexdigest()


@cache
def _engine_name() -> str:
    """For its code and what it has learned."""
    digest = hashlib.sha256(engine_digest().encode())
    for name in asset_names("leaves"):
        digest.update(asset_bytes(f"leaves/{name}"))
    return digest.hexdigest()


def _as_json(value: object) -> Any:
    match value:
        case Judgement() | JudgedMove():
            return {each.name: _as_json(getattr(value, each.name)) for each in fields(value)}
        case Play(tiles):
            return [[square.number, format_tile(tile)] for square, tile in sorted(tiles)]
        case Pass(letters):
            return "".join(sorted(letters))
        case tuple():
            return [_as_json(each) for each in value]
    return value


def _read_judgement(stored: dict[str, Any], tile_set: TileSet) -> Judgement:
    def action(found: Any) -> Action:
        if isinstance(found, str):
            return Pass(found)
        return Play(tuple(Laid(SQUARES[at], parse_tile(char, tile_set)) for at, char in found))

    def move(found: dict[str, Any]) -> JudgedMove:
        figures = {key: float(found[key]) for key in ("equity", "win", "equity_error", "win_error")}
        if not all(map(math.isfinite, figures.values())):
            raise ValueError("not a number")
        return JudgedMove(
            action(found["action"]),
            int(found["score"]),
            found["leave"],
            line=tuple(map(action, found["line"])),
            exact=bool(found["exact"]),
            **figures,
        )

    played, bingo = (move(stored[key]) if stored[key] else None for key in ("played", "bingo"))
    first, *others = map(move, stored["best"])
    exact, is_proved = bool(stored["exact"]), bool(stored["best_is_proved"])
    return Judgement((first, *others), played, bingo, exact, is_proved, int(stored["trials"]))
