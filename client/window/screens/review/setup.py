"""Pasting a position or setting one up by hand, to analyse it or to play on from it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from stavrolexo.client.computer.positions import likely_tile_sets
from stavrolexo.client.window.board.letters import rack_letters_for
from stavrolexo.client.window.screens.review.editor import BoardEditor
from stavrolexo.client.window.screens.review.position import PositionScene, play_on_from
from stavrolexo.client.window.screens.review.trial import BoardScene
from stavrolexo.client.window.shared.terms import tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.clipboard import copy_text, pasted_text
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Card,
    Choice,
    Label,
    TextField,
    TextView,
    Widget,
)
from stavrolexo.core.analysis.position import Position, check_position, read_position
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.game import IDLE_TURNS_MAX
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet
from stavrolexo.core.rules.view import View
from stavrolexo.core.words.lexicon import Lexicon

SCORE_LENGTH = 6
SCORE_WIDTH = 96
ROW = 38


class _Field(TextField):
    """It takes only what `accept` leaves of the typing."""

    def __init__(
        self,
        name: str,
        length: int,
        accept: Callable[[str], str],
        on_change: Callable[[str], object],
    ) -> None:
        super().__init__("", name, length, on_change=on_change)
        self._accept = accept

    def type_text(self, text: str) -> bool:
        accepted = self._accept(text)
        return super().type_text(accepted) if accepted or not text else True


class SetupScene(BoardScene):
    def __init__(
        self, app: App, position: Position | None = None, lexicon: Lexicon | None = None
    ) -> None:
        """`lexicon` goes with `position`, for as long as its tile set stays."""
        super().__init__(app)
        given = [position.view.tile_set] if position else []
        self.tile_sets = list(dict.fromkeys([*given, *likely_tile_sets(app.settings)]))
        self.position = position or Position(View(self.tile_sets[0], Board(), ""))
        self.problem: Problem | None = None  # With what was last pasted or asked for.
        self.advice = TextView()
        self._lexicon = lexicon
        self._earlier: list[Position] = []
        self.racks = [
            _Field(self.texts(key), RACK_SIZE, self._as_rack, self._read_fields)
            for key in ("position.rack", "position.other_rack")
        ]
        self.scores = [
            _Field("0", SCORE_LENGTH, partial(re.sub, "[^0-9-]", ""), self._read_fields)
            for _ in "12"
        ]
        self.editor = BoardEditor(
            app, self.position.view, lambda board: self._edit(board=board), self._focus_rack
        )
        self._fill_fields()

    def title(self) -> str:
        return self.texts("position.title")

    def board(self) -> Widget:
        self.editor.show(self.position.view)
        return self.editor

    def side(self, room: FRect) -> Iterable[Widget]:
        texts = self.texts
        analyse, play_on = columns(cut_bottom(room, CONTROL_HEIGHT, 8), 2, 8)
        tools = cut_top(room, ROW, 8)
        icons = [("copy", "copy", self._copy), ("undo", "undo", self._undo)]
        places = columns(cut_right(tools, 3 * ROW + 8, 8), 3, 4)
        yield Button(texts("position.paste"), self._paste).at(tools)
        for (name, icon, action), place in zip(
            [*icons, ("clear", "delete", self._clear)], places, strict=True
        ):
            enabled = name != "undo" or bool(self._earlier)
            label = texts(f"position.{name}")
            yield Button(label, action, icon=icon, icon_only=True, enabled=enabled).at(place)
        yield Card().at(room)
        yield from self._form(inset(room, 14, 8 if self.app.is_tight else 12))
        yield Button(texts("position.analyse"), self._analyse, "primary", icon="search").at(analyse)
        yield Button(texts("review.play_on_here"), self._play_on, icon="play").at(play_on)

    def _form(self, room: FRect) -> Iterator[Widget]:
        texts, view, muted = self.texts, self.position.view, self.theme.muted
        labels = tile_set_options(texts, view.tile_set.name)
        ordered = sorted(self.tile_sets, key=lambda each: each.name)
        options = {each: labels.get(each.name, each.name) for each in ordered}
        height, gap = (32, 4) if self.app.is_tight else (ROW, 11)
        yield Choice(options, view.tile_set, self._choose_tiles).at(cut_top(room, height, gap))
        for who, rack, score in zip(("own", "other"), self.racks, self.scores, strict=True):
            heading, row = cut_top(room, CAPTION.line_height, 4), cut_top(room, height, gap)
            yield Label(texts("position.score"), CAPTION, muted).at(cut_right(heading, SCORE_WIDTH))
            yield Label(texts(f"position.{who}"), CAPTION, muted).at(heading)
            yield rack.at(cut_left(row, row.w - SCORE_WIDTH - 8, 8))
            yield score.at(row)
        heading = cut_top(room, CAPTION.line_height, 4)
        yield Label(texts("position.idle_turns"), CAPTION, muted).at(heading)
        counts = {count: str(count) for count in range(IDLE_TURNS_MAX)}
        idle = Choice(counts, view.idle_turns, lambda count: self._edit(idle_turns=count))
        yield idle.at(cut_top(room, height - 4, gap))
        if problem := self.problem or self._surplus():
            self.advice.passages = [(texts.explain(problem), SMALL, self.theme.bad)]
        else:
            how = [texts("position.how"), *[texts("position.how_blank")] * view.tile_set.has_blanks]
            bag = texts("position.bag", count=self._bag_size())
            self.advice.passages = [(bag, CAPTION, muted), (" ".join(how), SMALL, muted)]
        yield self.advice.at(room)

    def key(self, key: Key) -> None:
        """These mean the same wherever the focus is."""
        is_in_field = isinstance(self.focus, TextField)
        if key == Key(pygame.K_v, command=True) and (not is_in_field or "/" in pasted_text()):
            self._paste()
        elif key == Key(pygame.K_c, command=True) and not is_in_field:
            self._copy()
        elif key == Key(pygame.K_z, command=True):
            self._undo()
        else:
            super().key(key)

    def on_key(self, key: Key) -> bool:
        if key.code == pygame.K_RETURN:
            (self._play_on if key.command else self._analyse)()
        return key.code == pygame.K_RETURN

    def _bag_size(self) -> int:
        """With both racks full, however much of them has been typed."""
        view = self.position.view
        return max(0, len(view.tile_set.tiles) - len(tuple(view.board)) - 2 * RACK_SIZE)

    def _surplus(self) -> Problem | None:
        """The one fault to tell of at once. The others are only a position that is not finished."""
        return self._fault() if self.position.surplus else None

    def _fault(self) -> Problem | None:
        try:
            check_position(self.position)
        except Problem as problem:
            return problem
        return None

    def _become(self, position: Position) -> None:
        self.problem = None
        if position != self.position:
            self._earlier.append(self.position)
            self.position = position

    def _edit(self, **changes: Any) -> None:
        self._become(self.position._replace(view=replace(self.position.view, **changes)))

    def _as_rack(self, text: str) -> str:
        return rack_letters_for(text, self.position.view.tile_set)

    def _read_fields(self, _changed: str) -> None:
        own, other = (
            int(found[0]) if (found := re.match("-?[0-9]+", each.text)) else 0
            for each in self.scores
        )
        view = replace(
            self.position.view, rack=self.racks[0].text, own_score=own, other_score=other
        )
        self._become(Position(view, self.racks[1].text))

    def _fill_fields(self) -> None:
        view, other_rack = self.position
        self.racks[0].text, self.racks[1].text = view.rack, other_rack
        for field, score in zip(self.scores, (view.own_score, view.other_score), strict=True):
            field.text = str(score or "")

    def _focus_rack(self) -> None:
        self.focus = self.racks[0]

    def _choose_tiles(self, tile_set: TileSet) -> None:
        """Tiles that the new set lacks come off."""
        view, other_rack = self.position
        known = tile_set.values
        kept = tuple(
            laid for laid in view.board if {laid.tile.letter, laid.tile.on_rack} <= known.keys()
        )
        own, other = ("".join(filter(known.__contains__, rack)) for rack in (view.rack, other_rack))
        view = replace(view, tile_set=tile_set, board=Board().with_tiles(kept), rack=own)
        self._become(Position(view, other))
        self._fill_fields()

    def _paste(self) -> None:
        text, current = pasted_text(), self.position.view.tile_set
        if not text.strip():
            self.app.toast(self.texts("position.nothing_to_paste"))
            return
        try:
            self._become(read_position(text, [current, *self.tile_sets]))
        except Problem as problem:
            self.problem = problem
        self._fill_fields()

    def _copy(self) -> None:
        copy_text(self.position.cgp)
        self.app.toast(self.texts("window.copied"))

    def _undo(self) -> None:
        if self._earlier:
            self.position, self.problem = self._earlier.pop(), None
            self._fill_fields()

    def _clear(self) -> None:
        self._become(Position(View(self.position.view.tile_set, Board(), "")))
        self._fill_fields()

    def _words(self) -> Lexicon | None:
        return self._lexicon if self.position.view.tile_set == self.tile_sets[0] else None

    def _analyse(self) -> None:
        self.problem = self._fault()
        if not self.problem:
            self.app.push(PositionScene(self.app, self.position, self._words()))

    def _play_on(self) -> None:
        play_on_from(self.app, self.position, self._words())
