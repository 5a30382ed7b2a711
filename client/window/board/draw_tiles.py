"""Tiles, racks, and the legend that explains the colours."""

from functools import lru_cache

from pygame import FRect, Surface

from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.toolkit.geometry import centred, columns, cut_left, cut_top, rows
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL, TextStyle
from stavrolexo.client.window.toolkit.paint.shapes import clear_surface
from stavrolexo.client.window.toolkit.paint.theme import (
    BLACK,
    IVORY,
    LIGHT,
    Colour,
    Theme,
    ink_on,
    mix,
)
from stavrolexo.core.rules.board import Premium, Tile
from stavrolexo.core.rules.tiles import BLANK, RACK_SIZE, TileSet

ROUNDING, BAND, VALUE_SIZE = 0.17, 0.15, 0.38  # Of a tile's side.
RACK_ASPECT = 6.5  # A rack's width over its height.
LEGEND_HEIGHT, BRIEF_LEGEND_HEIGHT = 116, 79


def rack_tile(letter: str) -> Tile:
    """How a letter of a rack looks: a blank stands for nothing yet."""
    return Tile("", is_blank=True) if letter == BLANK else Tile(letter)


@lru_cache(maxsize=256)
def tile_picture(
    tile: Tile, value: int | None, side: int, colour: Colour, is_banded: bool = False
) -> Surface:
    fill = IVORY if is_banded else colour
    edge, ink = mix(fill, BLACK, 0.48), ink_on(fill)
    canvas = Canvas(clear_surface((side, side), edge), LIGHT)
    rim = max(1, round(side * 0.028))
    face = FRect(rim, rim, side - 2 * rim, side - rim - max(2, round(side * 0.06)))
    canvas.box(canvas.area, edge, side * ROUNDING)
    canvas.box(face, fill, side * ROUNDING - rim)
    if tile.is_blank:
        ring = centred(face, side * 0.78, side * 0.78)
        canvas.outline(ring, mix(fill, ink, 0.45), side, side * 0.04)
        canvas.text(tile.letter, face, TextStyle(side * 0.48, bold=True), ink, "centre")
        return canvas.surface
    band = round(side * BAND) if is_banded else 0
    with canvas.clipped(FRect(face.x, face.y, band, face.h)):
        canvas.box(face, colour, side * ROUNDING - rim)
    if value is None:
        cut_left(face, band, 0)
        canvas.text(tile.letter, face, TextStyle(side * 0.58, bold=True), ink, "centre")
        return canvas.surface
    size, rise = (0.52, 0.16) if value > 9 else (0.57, 0.11)  # Two digits reach under the letter.
    letter = face.move(band * 0.7 - side * 0.1, -side * rise)
    canvas.text(tile.letter, letter, TextStyle(side * size, bold=True), ink, "centre")
    corner = FRect(0, face.bottom - side * 0.33, side * 0.94, side * 0.3)
    canvas.text(str(value), corner, TextStyle(max(8, side * VALUE_SIZE), bold=True), ink, "right")
    return canvas.surface


def draw_tile(
    canvas: Canvas, tile: Tile, rect: FRect, tile_set: TileSet, opacity: float = 1
) -> None:
    value = 0 if tile.is_blank else tile_set.values[tile.letter]
    colour, side = canvas.theme.tile_colour(value, tile_set), max(4, round(rect.w * canvas.scale))
    picture = tile_picture(tile, value, side, colour, canvas.theme.has_bands)
    if opacity < 1:
        picture = picture.copy()
        picture.set_alpha(round(255 * opacity))
    canvas.surface.blit(picture, canvas.pixels(rect))


def draw_swatch(canvas: Canvas, text: str, rect: FRect, colour: Colour) -> None:
    """A tile that belongs to no game, with only `text` on it."""
    side = max(4, round(rect.w * canvas.scale))
    picture = tile_picture(Tile(text), None, side, colour, canvas.theme.has_bands)
    canvas.surface.blit(picture, canvas.pixels(rect))


def rack_slots(rect: FRect) -> list[FRect]:
    """Where the seven tiles of a rack stand."""
    side = min(rect.h * 0.8, rect.w / 7.9)
    gap = side * 0.1
    return columns(centred(rect, RACK_SIZE * (side + gap) - gap, side), RACK_SIZE, gap)


def draw_rack(canvas: Canvas, rect: FRect, letters: str, tile_set: TileSet) -> None:
    canvas.box(rect, canvas.theme.control, rect.h * 0.2)
    for letter, slot in zip(letters, rack_slots(rect), strict=False):
        draw_tile(canvas, rack_tile(letter), slot, tile_set)


def premium_ink(theme: Theme, premium: Premium) -> Colour:
    colour = theme.squares[premium]
    return mix(colour, ink_on(colour), 0.8)


def draw_premium(canvas: Canvas, premium: Premium, rect: FRect, label: str) -> None:
    canvas.box(rect, canvas.theme.squares[premium], rect.w * 0.12)
    if label:
        style = TextStyle(max(10, rect.w * 0.42), bold=True)
        canvas.text(label, rect, style, premium_ink(canvas.theme, premium), "centre")


def draw_legend(canvas: Canvas, rect: FRect, tile_set: TileSet, texts: Texts) -> None:
    """What each tile colour is worth, and what each premium does.

    It needs LEGEND_HEIGHT; or BRIEF_LEGEND_HEIGHT, and then it has no caption.
    """
    theme, rest, is_brief = canvas.theme, rect.copy(), rect.h < LEGEND_HEIGHT - 1
    if not is_brief:
        canvas.text(texts("legend.values"), cut_top(rest, 18, 4), CAPTION, theme.muted)
    values = sorted(set(tile_set.values.values()))
    strip = cut_top(rest, 28, 6) if is_brief else cut_top(rest, 30, 10)
    side = min(strip.h, strip.w / len(values) * 0.9)
    for value in values:
        place = cut_left(strip, side, min(8, rect.w / len(values) - side))
        draw_swatch(canvas, str(value), place, theme.tile_colour(value, tile_set))
    meanings = {each: texts(f"premium.meaning.{each}") for each in list(Premium)[1:]}
    first, _, third, _ = (canvas.ruler.width(text, SMALL) for text in meanings.values())
    rest.h = min(rest.h, 54)
    letters = cut_left(rest, (rest.w - 4 + first - third) / 2, 4)
    cells = (*rows(letters, 2, 3), *rows(rest, 2, 3))
    for (premium, meaning), cell in zip(meanings.items(), cells, strict=True):
        label = texts(f"premium.label.{premium}")
        draw_premium(canvas, premium, cut_left(cell, cell.h, 4 if is_brief else 6), label)
        canvas.text(meaning, cell, SMALL)
