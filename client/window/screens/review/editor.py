"""A board on which any tile can be typed or removed, to set up a position."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from stavrolexo.client.window.board.board_display import BoardDisplay
from stavrolexo.client.window.board.draft import Cursor, Draft
from stavrolexo.client.window.board.letters import rack_letters_for
from stavrolexo.client.window.board.pickers import BlankPicker
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import Point
from stavrolexo.client.window.toolkit.keys import ARROWS, Key
from stavrolexo.core.rules.board import CENTRE, Board, Square, Tile
from stavrolexo.core.rules.tiles import BLANK
from stavrolexo.core.rules.view import View


class BoardEditor(BoardDisplay):
    takes_input = True

    def __init__(
        self,
        app: App,
        view: View,
        on_change: Callable[[Board], object],
        on_rack: Callable[[], object],
    ) -> None:
        """`on_rack` is for a click on the rack, which is typed elsewhere."""
        super().__init__(app, view.tile_set)
        self.on_change, self.on_rack = on_change, on_rack
        self.draft = Draft(cursor=Cursor(CENTRE))
        self.show(view)

    @property
    def cursor(self) -> Cursor:
        return self.draft.cursor or Cursor(CENTRE)

    def show(self, view: View) -> None:
        self.tile_set = view.tile_set
        self.draft = replace(Draft().synced(view.board, view.rack), cursor=self.cursor)

    def press(self, point: Point, clicks: int) -> None:
        if square := self.grid.square_at(point):
            self.draft = self.draft.pointed_at(square)
        elif self.rack_rect.collidepoint(point):
            self.on_rack()

    def right_click(self, point: Point) -> None:
        if square := self.grid.square_at(point):
            self._put(square, None)

    def type_text(self, text: str) -> bool:
        for char in text:
            letter = rack_letters_for(char, self.tile_set)
            if char == " ":
                self.draft = self.draft.pointed_at(self.cursor.square)
            elif letter == BLANK:
                self.app.push(BlankPicker(self.app, self.tile_set, partial(self._type, True)))
            elif letter:
                self._type(False, letter)
        return True

    def key(self, key: Key) -> bool:
        if key.code in ARROWS:
            self.draft = self.draft.cursor_moved(*ARROWS[key.code])
        elif key.code in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if key.code == pygame.K_BACKSPACE and not self.draft.board.at(self.cursor.square):
                self._step(-1)
            self._put(self.cursor.square, None)
        else:
            return False
        return True

    def _type(self, is_blank: bool, letter: str) -> None:
        self._put(self.cursor.square, Tile(letter, is_blank))
        self._step(1)

    def _step(self, by: int) -> None:
        square, direction = self.cursor
        if (reached := square.step(direction, by)).on_board:
            self.draft = replace(self.draft, cursor=Cursor(reached, direction))

    def _put(self, square: Square, tile: Tile | None) -> None:
        cells = list(self.draft.board.cells)
        cells[square.number] = tile
        self.draft = replace(self.draft, board=Board(tuple(cells)))
        self.on_change(self.draft.board)
