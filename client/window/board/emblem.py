"""The game's icon: a cross of five tiles, one in each value's colour."""

from pygame import FRect, Surface

from stavrolexo.client.window.board.draw_tiles import draw_swatch
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.shapes import clear_surface
from stavrolexo.client.window.toolkit.paint.theme import DARK

# The centre and the value of each small tile.
_ARMS = ((0.5, 0.19, 2), (0.19, 0.5, 4), (0.81, 0.5, 8), (0.5, 0.81, 10))


def emblem(side_px: int) -> Surface:
    canvas = Canvas(clear_surface((side_px, side_px), DARK.card), DARK, side_px)
    canvas.box(canvas.area, DARK.card, 0.2)
    for x, y, value in _ARMS:
        draw_swatch(canvas, "", FRect(x - 0.13, y - 0.13, 0.26, 0.26), DARK.tiles[value])
    draw_swatch(canvas, "Σ", FRect(0.26, 0.26, 0.48, 0.48), DARK.tiles[1])
    return canvas.surface
