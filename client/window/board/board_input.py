"""The board above the rack, and every way of moving tiles between them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import dist
from random import Random

import pygame

from stavrolexo.client.window.board.board_display import BoardDisplay, Held
from stavrolexo.client.window.board.draft import Draft, Piece
from stavrolexo.client.window.board.letters import letter_for
from stavrolexo.client.window.board.pickers import BlankPicker
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import Point
from stavrolexo.client.window.toolkit.keys import ARROWS, Key
from stavrolexo.core.rules.board import CENTRE, Board, Square
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.tiles import BLANK, TileSet

DRAG_START = 5  # How far the pointer goes before a click becomes a drag.
SLOT_KEYS = tuple("1234567")


class BoardInput(BoardDisplay):
    takes_input = True

    def __init__(
        self,
        app: App,
        tile_set: TileSet,
        on_submit: Callable[[], object] | None = None,
        on_word: Callable[[Sequence[str]], object] | None = None,
    ) -> None:
        super().__init__(app, tile_set)
        self.on_submit, self.on_word = on_submit, on_word
        self._pressed_at: Point = (0, 0)

    def show(self, board: Board, rack: str) -> None:
        synced = self.draft.synced(board, rack)
        if synced is not self.draft:
            self.welcome(synced)
            self.change(synced, keeps_selection=True)
        if self.held and self.held.piece not in synced.pieces:
            self.held = None

    def change(self, draft: Draft, *, keeps_selection: bool = False) -> None:
        if draft.laid != self.draft.laid or draft.board != self.draft.board:
            self.refusal = None
        if not keeps_selection or self.selected not in draft.pieces:
            self.selected = None
        self.draft = draft

    def refuse(self, refusal: IllegalMove) -> None:
        self.refusal = refusal
        self.app.play_sound("refused")

    def recall(self) -> None:
        self.change(self.draft.recalled())

    def shuffle(self) -> None:
        self.change(self.draft.shuffled(Random()))
        self.app.play_sound("shuffle")

    def sort(self) -> None:
        self.change(self.draft.sorted(self.tile_set.letters))

    def _piece_at(self, point: Point) -> Piece | None:
        if square := self.grid.square_at(point):
            return self.draft.piece_at(square)
        piece = self.draft.slots[self.slot_near(point)]
        return piece if self.rack_rect.collidepoint(point) and piece in self.draft.on_rack else None

    def press(self, point: Point, clicks: int) -> None:
        self._pressed_at = point
        piece = None if self.is_locked else self._piece_at(point)
        self.held = Held(piece) if piece else None

    def drag(self, point: Point) -> None:
        if self.held and (self.held.point or dist(point, self._pressed_at) > DRAG_START):
            self.held, self.selected = self.held._replace(point=point), None
            if self.is_near_rack(point):
                self.draft = self.draft.slid(self.held.piece, self.slot_near(point))

    def release(self, point: Point) -> None:
        self.drag(point)
        held, self.held = self.held, None
        square = self.grid.square_at(point)
        if held and held.point:
            self._drop(held.piece, square)
        elif held:
            self._click_piece(held.piece)
        elif square and square == self.grid.square_at(self._pressed_at):
            self._click_square(square)
        elif self.selected and self.rack_rect.collidepoint(point):
            self._to_slot(self.selected, self.slot_near(point))

    def right_click(self, point: Point) -> None:
        if self.held:
            self.held = None
        elif (piece := self._piece_at(point)) and self.draft.place_of(piece):
            self.change(self.draft.lifted([piece]))
        else:
            self.change(replace(self.draft, laid=(), cursor=None))

    def _drop(self, piece: Piece, square: Square | None) -> None:
        if square is None:
            self.change(self.draft.lifted([piece]))
        elif not self.draft.board.at(square):
            self._lay(piece, square)

    def _click_piece(self, piece: Piece) -> None:
        place, selected = self.draft.place_of(piece), self.selected
        if selected == piece:
            self.change(self.draft.lifted([piece]))
        elif selected and place:
            self._lay(selected, place.square)
        elif self.draft.cursor and not place and not selected:
            self._lay(piece, None)
        else:
            self.selected = piece

    def _click_square(self, square: Square) -> None:
        if self.draft.board.at(square):
            self._look_up(square)
        elif self.selected:
            self._lay(self.selected, square)
        elif not self.is_locked:
            self.change(self.draft.pointed_at(square))

    def _look_up(self, square: Square) -> None:
        if self.on_word and (words := self.draft.board.words_through(square)):
            self.on_word(words)

    def _to_slot(self, piece: Piece, index: int) -> None:
        self.change(self.draft.lifted([piece]).slid(piece, index))

    def _lay(self, piece: Piece, square: Square | None, stands_for: str = "") -> None:
        """Lay `piece` on `square`, or with None at the cursor."""
        # The game goes on while a blank's letter is being picked.
        if (
            self.is_locked
            or piece not in self.draft.pieces
            or (square and self.draft.board.at(square))
        ):
            return
        before = self.draft.place_of(piece)
        stands_for = stands_for or (before.tile.letter if before else "")
        if piece.letter == BLANK and not stands_for:
            self.app.push(BlankPicker(self.app, self.tile_set, partial(self._lay, piece, square)))
            return
        try:
            if square:
                self.change(replace(self.draft.put(piece, square, stands_for), cursor=None))
            else:
                self.change(self.draft.typed(piece, stands_for))
            self.app.play_sound("tile")
        except IllegalMove as refusal:
            self.refuse(refusal)

    def type_text(self, text: str) -> bool:
        if self.is_locked:
            return False
        for char in text:
            try:
                self._type(char)
            except IllegalMove as refusal:
                self.refuse(refusal)
        return True

    def _type(self, char: str) -> None:
        cursor = self.draft.cursor
        if letter := letter_for(char, self.tile_set):
            self._lay(self.draft.piece_for(letter), None, letter)
        elif char == " ":
            self.change(self.draft.pointed_at(cursor.square if cursor else CENTRE))
        elif char == "." and self.tile_set.has_blanks:
            self._lay(self.draft.piece_for(BLANK), None)
        elif char == "?" and cursor:
            self._look_up(cursor.square)
        elif char in SLOT_KEYS:
            self._choose_slot(SLOT_KEYS.index(char))

    def _choose_slot(self, index: int) -> None:
        if self.selected:
            self._to_slot(self.selected, index)
        elif self.draft.slots[index] in self.draft.on_rack:
            self.selected = self.draft.slots[index]

    def key(self, key: Key) -> bool:
        draft = self.draft
        if self.is_locked:
            return False
        if key.code in ARROWS:
            self.change(draft.cursor_moved(*ARROWS[key.code]))
        elif key.code in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self.change(draft.backspaced())
        elif key.code == pygame.K_RETURN and self.on_submit:
            self.on_submit()
        elif key.code == pygame.K_ESCAPE and (
            draft.laid or draft.cursor or self.selected or self.held
        ):
            self.held = None
            self.change(draft.recalled() if draft.laid else replace(draft, cursor=None))
        else:
            return False
        return True
