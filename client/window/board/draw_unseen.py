"""The tiles that a player has not seen: those in the bag and on the other rack."""

from collections import Counter
from math import ceil

from pygame import FRect

from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.toolkit.geometry import centred, columns, rows
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import TextStyle
from stavrolexo.client.window.toolkit.paint.theme import mix
from stavrolexo.core.rules.tiles import BLANK
from stavrolexo.core.rules.view import View

ROWS = 4


def draw_unseen(canvas: Canvas, rect: FRect, view: View, size: float = 12) -> None:
    """Every letter of the set, with how many of it are left. `size` is the letters'."""
    theme, kinds, unseen = canvas.theme, view.tile_set.kinds, Counter(view.unseen)
    across, faint = ceil(len(kinds) / ROWS), mix(theme.muted, theme.card, 0.6)
    cells = (cell for row in rows(rect, ROWS, 2) for cell in columns(row, across, 2))
    for kind, cell in zip(kinds, cells, strict=False):
        if count := unseen[kind.letter]:
            canvas.box(cell, mix(theme.control, theme.card, 0.2), 4)
            letter, number = columns(centred(cell, min(cell.w - 5, size * 2.25), cell.h), 2, 0)
            canvas.text(kind.letter, letter, TextStyle(size, bold=True), align="centre")
            canvas.text(str(count), number, TextStyle(size - 1.5), theme.muted, "centre")
        else:
            canvas.text(kind.letter, cell, TextStyle(size), faint, "centre")


def name_balance(view: View, texts: Texts) -> str:
    """How many of the unseen tiles are vowels, and how many consonants."""
    letters = view.unseen.replace(BLANK, "")
    vowels = sum(letter in view.tile_set.vowels for letter in letters)
    consonants = len(letters) - vowels
    return f"{texts('game.vowels', count=vowels)} · {texts('game.consonants', count=consonants)}"
