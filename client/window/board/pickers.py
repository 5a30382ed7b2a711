"""The dialogs that choose tiles: a letter for a blank, and what to replace in a pass."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil

from pygame import FRect

from stavrolexo.client.window.board.draft import Piece
from stavrolexo.client.window.board.draw_tiles import draw_tile, rack_slots, rack_tile
from stavrolexo.client.window.board.letters import letters_for, rack_letters_for
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import PADDING, Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import centred, columns, inset, rows
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.widgets import Button, Widget
from stavrolexo.core.rules.board import Tile
from stavrolexo.core.rules.game import IDLE_TURNS_MAX, Game
from stavrolexo.core.rules.placement import Illegal
from stavrolexo.core.rules.tiles import BLANK, TileSet

LETTERS_IN_A_ROW = 9


class TileButton(Button):
    def __init__(
        self, tile: Tile, tile_set: TileSet, on_press: Callable[[], object], is_chosen: bool = False
    ) -> None:
        super().__init__(tile.letter or BLANK, on_press)
        self.tile, self.tile_set, self.is_chosen = tile, tile_set, is_chosen

    def draw(self, canvas: Canvas) -> None:
        rect = centred(self.rect, self.rect.w, self.rect.w)
        rect.y -= 12 if self.is_chosen else 2 if self.pointer else 0
        draw_tile(canvas, self.tile, rect, self.tile_set)
        if self.is_chosen:
            canvas.outline(inset(rect, -2), canvas.theme.accent, rect.w * 0.2, 3)
            canvas.icon("shuffle", (rect.centerx, rect.bottom + 13), canvas.theme.accent, 16)
        if self.shows_focus:
            canvas.outline(inset(rect, -4), canvas.theme.text, rect.w * 0.24, 2)


class BlankPicker(Dialog):
    def __init__(self, app: App, tile_set: TileSet, on_pick: Callable[[str], object]) -> None:
        texts = app.texts
        answers = [Answer(texts("window.cancel"))]
        super().__init__(app, texts("game.blank.title"), texts("game.blank.how"), answers)
        self.tile_set, self.on_pick = tile_set, on_pick
        self._rows = ceil(len(tile_set.letters) / LETTERS_IN_A_ROW)
        self.body_height = self._rows * (self.width - 2 * PADDING) / LETTERS_IN_A_ROW

    def body(self, area: FRect) -> Iterable[Widget]:
        cells = (
            cell for row in rows(area, self._rows, 6) for cell in columns(row, LETTERS_IN_A_ROW, 6)
        )
        for letter, cell in zip(self.tile_set.letters, cells, strict=False):
            button = TileButton(Tile(letter, True), self.tile_set, partial(self._pick, letter))
            yield button.at(cell, focus=True)

    def on_text(self, text: str) -> None:
        if letters := letters_for(text, self.tile_set):
            self._pick(letters[0])

    def _pick(self, letter: str) -> None:
        self.close()
        self.on_pick(letter)


class PassDialog(Dialog):
    def __init__(
        self,
        app: App,
        game: Game,
        pieces: Sequence[Piece],
        on_pass: Callable[[Sequence[Piece]], object],
    ) -> None:
        cancel = Answer(app.texts("window.cancel"))
        super().__init__(app, app.texts("game.pass.title"), "", [cancel])
        self.game, self.pieces, self.on_pass = game, pieces, on_pass
        self.chosen: list[Piece] = []
        ends_game = game.idle_turns + 1 >= IDLE_TURNS_MAX
        self._most = 0 if ends_game else min(game.bag_size, len(pieces))
        how = "ends_game" if ends_game else "how" if self._most else "empty_bag"
        self.message = self.texts(f"game.pass.{how}")
        self.body_height = 84 if self._most else 0

    def update(self) -> None:
        count = len(self.chosen)
        label = (
            self.texts("game.pass.replace", count=count) if count else self.texts("game.pass.keep")
        )
        confirm = Answer(label, lambda: self.on_pass(self.chosen), "primary")
        self.answers = [Answer(self.texts("window.cancel")), confirm]

    def body(self, area: FRect) -> Iterable[Widget]:
        for piece, slot in zip(self.pieces if self._most else (), rack_slots(area), strict=False):
            tile, toggle = rack_tile(piece.letter), partial(self._toggle, piece)
            yield TileButton(tile, self.game.tile_set, toggle, piece in self.chosen).at(slot)

    def on_text(self, text: str) -> None:
        for char in text:
            letter = rack_letters_for(char, self.game.tile_set)
            alike = [
                piece
                for number, piece in enumerate(self.pieces, 1)
                if piece.letter == letter or char == str(number)
            ]
            # Typing a letter again chooses its next copy, and at last puts them all back.
            for piece in [each for each in alike if each not in self.chosen][:1] or alike:
                self._toggle(piece)

    def _toggle(self, piece: Piece) -> None:
        if piece in self.chosen:
            self.chosen.remove(piece)
        elif len(self.chosen) < self._most:
            self.chosen.append(piece)
        elif self._most:
            self.app.toast(self.texts(Illegal.BAG_TOO_SMALL, count=self._most), is_warning=True)
