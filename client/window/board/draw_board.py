"""The board, with or without a game on it."""

from collections.abc import Collection
from functools import lru_cache

from pygame import FRect, Surface

from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.board.draw_tiles import ROUNDING, draw_premium, draw_tile, premium_ink
from stavrolexo.client.window.toolkit.geometry import Point, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import TextStyle
from stavrolexo.client.window.toolkit.paint.theme import LIGHT, Colour, Theme, mix
from stavrolexo.core.formats.notation import COLUMNS
from stavrolexo.core.rules.board import (
    CENTRE,
    SIZE,
    SQUARES,
    Board,
    Placement,
    Premium,
    Square,
    premium_at,
)
from stavrolexo.core.rules.tiles import TileSet

# In squares: the margin that holds the coordinates, and the one opposite.
LABELS, RIM = 0.55, 0.2


class BoardGrid:
    """Where the squares of a board fall in `rect`. Each is a whole number of pixels wide."""

    def __init__(self, rect: FRect, scale: float) -> None:
        self.rect = rect
        side_px = round(rect.w * scale)
        pitch_px = max(2, int(side_px / (SIZE + LABELS + RIM)))
        margin_px = round((side_px - SIZE * pitch_px) * LABELS / (LABELS + RIM))
        self.pitch = pitch_px / scale
        self.side = (pitch_px - max(1, round(pitch_px * 0.05))) / scale
        self._left = (round(rect.x * scale) + margin_px) / scale
        self._top = (round(rect.y * scale) + margin_px) / scale

    def cell(self, square: Square) -> FRect:
        x, y = self._left + square.column * self.pitch, self._top + square.row * self.pitch
        return FRect(x, y, self.side, self.side)

    def span(self, squares: Collection[Square]) -> FRect:
        first, *others = map(self.cell, squares)
        return first.unionall(others)

    def square_at(self, point: Point) -> Square | None:
        row, column = (point[1] - self._top) // self.pitch, (point[0] - self._left) // self.pitch
        square = Square(int(row), int(column))
        return square if square.on_board else None


@lru_cache(maxsize=2)
def _empty_board(side_px: int, theme: Theme, language: str) -> Surface:
    canvas, texts = Canvas(Surface((side_px, side_px)), theme), Texts(language)
    grid = BoardGrid(canvas.area, 1)
    canvas.surface.fill(theme.page)
    canvas.box(canvas.area, theme.board, grid.pitch * 0.33)
    canvas.outline(canvas.area, mix(theme.board, theme.text, 0.15), grid.pitch * 0.33)
    for square in SQUARES:
        premium = premium_at(square)
        is_plain = premium is Premium.NONE or square == CENTRE
        label = "" if is_plain else texts(f"premium.label.{premium}")
        draw_premium(canvas, premium, grid.cell(square), label)
    ink = premium_ink(theme, premium_at(CENTRE))
    canvas.icon("star", grid.cell(CENTRE).center, ink, grid.side * 0.62)
    style, ink = TextStyle(grid.pitch * 0.33), mix(theme.board, theme.text, 0.8)
    for index in range(SIZE):
        cell = grid.cell(Square(index, index))
        margin = grid.cell(Square(0, 0)).x
        canvas.text(COLUMNS[index], FRect(cell.x, 1, cell.w, margin), style, ink, "centre")
        canvas.text(str(index + 1), FRect(1, cell.y, margin, cell.h), style, ink, "centre")
    return canvas.surface


def draw_board(
    canvas: Canvas,
    rect: FRect,
    board: Board,
    tile_set: TileSet,
    texts: Texts,
    *,
    marked: Collection[Square] = (),
    preview: Placement = (),
) -> BoardGrid:
    """Draw the board in the square `rect`, ringing the `marked` move and the `preview` tiles."""
    picture = _empty_board(round(rect.w * canvas.scale), canvas.theme, texts.language)
    canvas.surface.blit(picture, canvas.pixels(rect))
    grid = BoardGrid(rect, canvas.scale)
    for square, tile in board:
        draw_tile(canvas, tile, grid.cell(square), tile_set)
    ring_squares(canvas, grid, marked, canvas.theme.marker)
    draw_preview(canvas, grid, preview, tile_set)
    return grid


def draw_preview(
    canvas: Canvas, grid: BoardGrid, tiles: Placement, tile_set: TileSet, *, ringed: bool = True
) -> None:
    """Faint tiles, for a move that is only being shown."""
    for square, tile in tiles:
        draw_premium(canvas, Premium.NONE, grid.cell(square), "")
        draw_tile(canvas, tile, grid.cell(square), tile_set, opacity=0.7 if ringed else 0.4)
    if ringed:
        ring_squares(canvas, grid, [square for square, _ in tiles], canvas.theme.accent)


def ring_squares(
    canvas: Canvas, grid: BoardGrid, squares: Collection[Square], colour: Colour
) -> None:
    """One ring round all of `squares`, which lie in a line."""
    if squares:
        ring_tiles(canvas, grid.span(squares), colour)


def ring_tiles(canvas: Canvas, rect: FRect, colour: Colour) -> None:
    """A hairline parts the ring from the tiles, which may be close to it in colour."""
    side = min(rect.size)
    stroke = side * 0.07
    ring, radius = inset(rect, -stroke), side * ROUNDING + stroke
    canvas.outline(inset(ring, stroke / 2), canvas.theme.card, radius - stroke / 2, stroke * 1.05)
    canvas.outline(ring, colour, radius, stroke)


def board_picture(
    board: Board, tile_set: TileSet, texts: Texts, side_px: int = 1200, theme: Theme = LIGHT
) -> Surface:
    """The board alone, on a surface that needs no window."""
    canvas = Canvas(Surface((side_px, side_px)), theme)
    draw_board(canvas, canvas.area, board, tile_set, texts)
    return canvas.surface
