"""The cards that teach: the rules in half a minute, and the keys."""

from collections.abc import Iterable
from functools import partial

import pygame
from pygame import FRect

from stavrolexo.client.window.board.draw_tiles import (
    LEGEND_HEIGHT,
    draw_legend,
    draw_premium,
    draw_tile,
)
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.keys import COMMAND_NAME, FULL_SCREEN_NAME, Key
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, STRONG, TextStyle
from stavrolexo.client.window.toolkit.widgets import Card, Drawing, Widget
from stavrolexo.core.rules.board import Premium, Tile
from stavrolexo.core.rules.tiles import TileSet, bundled_tile_set

SHORTCUTS = {
    "shuffle": "s",
    "sort": "o",
    "pass": "p",
    "checker": "d",
    "hint": "i",
    "chat": "t",
    "pause": "b",
    "copy": "c",
    "take_back": "z",
}
_PLAIN_KEYS = {
    "type": "A – Z",
    "move": "← ↑ ↓ →",
    "turn": "Space",
    "play": "Enter",
    "undo": "Backspace",
    "recall": "Esc",
    "blank": ".",
    "slot": "1 – 7",
    "meaning": "?",
    "focus": "Tab",
    "fullscreen": FULL_SCREEN_NAME,
    "help": "F1",
}
_RULES = (("place", "star"), ("turns", "clock"), ("pass", "shuffle"), ("bonus", "plus"))


def shortcut_for(key: Key) -> str:
    """The name of the action that `key` stands for, or nothing."""
    if key.code == pygame.K_F1:
        return "help"
    found = (name for name, letter in SHORTCUTS.items() if key == Key(ord(letter), command=True))
    return next(found, "")


def legend_card(app: App, room: FRect, tile_set: TileSet) -> Iterable[Widget]:
    """Cut off the bottom of `room`, unless large text needs the space."""
    if not app.is_tight:
        card = cut_bottom(room, LEGEND_HEIGHT + 20, 8)
        yield Card().at(card)
        paint = partial(draw_legend, tile_set=tile_set, texts=app.texts)
        yield Drawing(paint).at(inset(card, 14, 10))


class RulesCard(Dialog):
    width = 860
    body_height, body_height_min = 340, 312

    def __init__(self, app: App, tile_set: TileSet | None = None) -> None:
        texts = app.texts
        super().__init__(
            app, texts("rules.title"), "", [Answer(texts("rules.done"), kind="primary")]
        )
        self.example_tiles = bundled_tile_set(texts("menu.crossword_tiles"))
        self.tile_set = tile_set or self.example_tiles

    def on_show(self) -> None:
        if not self.app.settings.knows_rules:
            self.app.change_settings(knows_rules=True)

    def body(self, area: FRect) -> Iterable[Widget]:
        yield Drawing(self._draw_example).at(cut_right(area, 280, 28))
        yield Drawing(self._draw_rules).at(area)

    def _draw_rules(self, canvas: Canvas, rect: FRect) -> None:
        for (name, icon), row in zip(_RULES, rows(rect, len(_RULES), 4), strict=True):
            badge = FRect(cut_left(row, 38, 14).move(0, 6).topleft, (38, 38))
            canvas.box(badge, canvas.theme.accent_soft, 10)
            canvas.icon(icon, badge.center, canvas.theme.accent)
            canvas.text(self.texts(f"rules.{name}"), cut_top(row, 24, 0), STRONG)
            canvas.paragraph(
                self.texts(f"rules.{name}_detail"), row, TextStyle(14), canvas.theme.muted
            )

    def _draw_example(self, canvas: Canvas, rect: FRect) -> None:
        texts, room = self.texts, inset(rect, 18, 16 - (self.body_height - rect.h) / 2)
        canvas.box(rect, canvas.theme.page, 12)
        draw_legend(canvas, cut_top(room, LEGEND_HEIGHT, 8), self.tile_set, texts)
        canvas.paragraph(texts("rules.premiums"), cut_top(room, 56, 6), SMALL, canvas.theme.muted)
        premiums = (Premium.DOUBLE_LETTER, Premium.NONE, Premium.DOUBLE_WORD)
        word, cells = texts("rules.example"), columns(centred(cut_top(room, 86, 6), 162, 86), 3, 6)
        for letter, premium, cell in zip(word, premiums, cells, strict=True):
            draw_tile(canvas, Tile(letter), cut_top(cell, cell.w, 5), self.example_tiles)
            label = "" if premium is Premium.NONE else texts(f"premium.label.{premium}")
            draw_premium(canvas, premium, centred(cell, cell.h, cell.h), label)
        first, second, third = (self.example_tiles.values[letter] for letter in word)
        total = (first * 2 + second + third) * 2
        canvas.text(
            f"({first} × 2 + {second} + {third}) × 2 = {total}", room, STRONG, align="centre"
        )


class KeysCard(Dialog):
    width = 900
    body_height, body_height_min = 330, 264

    def __init__(self, app: App, tile_set: TileSet) -> None:
        texts = app.texts
        rules = Answer(texts("menu.rules"), lambda: app.push(RulesCard(app, tile_set)))
        answers = [rules, Answer(texts("window.close"), kind="primary")]
        super().__init__(app, texts("keys.title"), texts("keys.mouse"), answers)
        self._keys = _PLAIN_KEYS | {"type": f"{tile_set.letters[0]} – {tile_set.letters[-1]}"}
        self._keys |= {name: f"{COMMAND_NAME} {key.upper()}" for name, key in SHORTCUTS.items()}

    def body(self, area: FRect) -> Iterable[Widget]:
        yield Drawing(self._draw_keys).at(area)

    def _draw_keys(self, canvas: Canvas, rect: FRect) -> None:
        count = (len(self._keys) + 1) // 2
        cells = (cell for side in columns(rect, 2, 20) for cell in rows(side, count, 5))
        for (name, keys), cell in zip(self._keys.items(), cells, strict=False):
            cap = cut_left(cell, 90, 10)
            canvas.box(cap, canvas.theme.control, 6)
            canvas.text(keys, cap, CAPTION, align="centre")
            canvas.text(self.texts(f"keys.{name}"), cell, TextStyle(14))
