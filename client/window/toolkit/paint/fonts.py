"""Inter at any size, with emoji among its letters, and how much room a text takes in it."""

import io
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

import pygame
from pygame import Surface
from pygame.font import Font

from stavrolexo.client.window.toolkit.paint.shapes import clear_surface
from stavrolexo.client.window.toolkit.paint.theme import Colour
from stavrolexo.core.resources import asset_bytes, has_asset

CAP_HEIGHT = 0.727  # Of Inter, as a share of its size.
LINE_HEIGHT = 1.4
SHRINK_MOST = 0.8
SHORT_LENGTH = 80  # Such a text most often fits whole, so that is tried first.
LENGTH_MAX = 600  # No line that long fits a window, and SDL cannot draw one of any width.

# A NUL makes SDL raise, and a lone surrogate (from a file name) cannot be encoded.
_UNDRAWABLE = dict.fromkeys([*range(32), *range(127, 160), *range(0xD800, 0xE000)], " ")
# Skin tones, joiners and the like mean nothing to outlines in the colour of the text.
_UNDRAWABLE |= dict.fromkeys([*range(0x1F3FB, 0x1F400), 0x200D, 0x20E3, 0xFE0E, 0xFE0F], "")
# The stars and ticks that are left out are no emoji, and Inter has them.
_EMOJI = re.compile(
    "((?:(?![★☆✓✗])[\u231a\u231b\u23e9-\u23fa\u2600-\u27bf\u2b50\u2b55\U0001f000-\U0001faff])+)"
)
_SIGN = re.compile("[\U0001f1e6-\U0001f1ff]{2}|.")  # Two of those letters are one flag.


class TextStyle(NamedTuple):
    size: float
    bold: bool = False

    @property
    def line_height(self) -> float:
        return self.size * LINE_HEIGHT


TITLE = TextStyle(26, bold=True)
HEADING = TextStyle(19, bold=True)
BODY = TextStyle(15)
STRONG = TextStyle(15, bold=True)
SMALL = TextStyle(13)
CAPTION = TextStyle(13, bold=True)


@cache
def _face(bold: bool) -> bytes:
    return asset_bytes(f"fonts/Inter-{'SemiBold' if bold else 'Regular'}.otf")


@lru_cache(maxsize=48)
def _font(size_px: int, bold: bool) -> Font:
    pygame.font.init()
    return Font(io.BytesIO(_face(bold)), size_px)


@lru_cache(maxsize=8)
def _emoji_font(size_px: int) -> Font:
    pygame.font.init()
    return Font(io.BytesIO(asset_bytes("fonts/NotoEmoji-Medium.woff")), size_px)


@lru_cache(maxsize=128)
def _emoji_picture(char: str, side: int) -> Surface | None:
    """The common emoji have one. The others are outlines."""
    if not has_asset(name := f"emoji/{ord(char):x}.svg"):
        return None
    return pygame.image.load_sized_svg(io.BytesIO(asset_bytes(name)), (side, side))


def is_emoji(text: str) -> bool:
    return bool(_EMOJI.fullmatch(text.translate(_UNDRAWABLE)))


def _runs(text: str, size_px: int, bold: bool) -> Iterator[tuple[Font, str]]:
    for index, run in enumerate(_EMOJI.split(text.translate(_UNDRAWABLE))):
        if index % 2:
            yield from ((_emoji_font(size_px), sign) for sign in _SIGN.findall(run))
        elif run:
            yield _font(size_px, bold), run


def _zoom(size_px: int) -> int:
    """SDL puts each letter on a whole pixel. Small text is drawn big, to be spaced evenly."""
    return 4 if size_px < 16 else 2 if size_px < 28 else 1


@lru_cache(maxsize=4096)
def _width_px(text: str, size_px: int, bold: bool) -> int:
    zoom = _zoom(size_px)
    return ceil(sum(font.size(run)[0] for font, run in _runs(text, size_px * zoom, bold)) / zoom)


@lru_cache(maxsize=512)
def render(text: str, size_px: int, bold: bool, colour: Colour) -> Surface:
    """The baseline lies `size_px` below the top."""
    if not (width := _width_px(text, size_px, bold)):
        return Surface((0, 0))  # SDL refuses a text with no width.
    zoom, height = _zoom(size_px), ceil(size_px * 1.3)
    sheet, left = clear_surface((width * zoom, height * zoom), colour), 0
    for font, run in _runs(text, size_px * zoom, bold):
        run_width, side = font.size(run)[0], round(size_px * zoom * 1.12)
        if picture := is_emoji(run) and _emoji_picture(run[0], side):
            sheet.blit(picture, (left + (run_width - side) // 2, round(size_px * zoom * 0.08)))
        elif run_width:
            sheet.blit(font.render(run, True, colour), (left, size_px * zoom - font.get_ascent()))
        left += run_width
    return pygame.transform.smoothscale(sheet, (width, height))


class Ruler(NamedTuple):
    """Measures text in units, exactly as it will be drawn at this scale."""

    scale: float

    def size_px(self, style: TextStyle) -> int:
        return max(1, round(style.size * self.scale))

    def width(self, text: str, style: TextStyle = BODY) -> float:
        return _width_px(text[:LENGTH_MAX], self.size_px(style), style.bold) / self.scale

    def height(self, text: str, width: float, style: TextStyle = BODY) -> float:
        """Of `text` wrapped to `width`."""
        return len(self.wrap(text, width, style)) * style.line_height

    def wrap(self, text: str, width: float, style: TextStyle = BODY) -> tuple[str, ...]:
        return _wrap(self, text, width, style)

    def fit(self, text: str, width: float, style: TextStyle) -> tuple[str, TextStyle]:
        """Make one line fit: first a little smaller, then cut short with an ellipsis."""
        return _fit(self, text[:LENGTH_MAX], width + 1 / self.scale, style)

    def count_fitting(self, text: str, width: float, style: TextStyle, suffix: str = "") -> int:
        """How many characters from the start of `text` fit, with `suffix` after them."""
        low, high = 0, min(len(text), LENGTH_MAX)
        if high <= SHORT_LENGTH and self.width(text + suffix, style) <= width:
            return high
        while low < high:
            middle = (low + high + 1) // 2
            fits = self.width(text[:middle] + suffix, style) <= width
            low, high = (middle, high) if fits else (low, middle - 1)
        return low


@lru_cache(maxsize=1024)
def _fit(ruler: Ruler, text: str, width: float, style: TextStyle) -> tuple[str, TextStyle]:
    smaller = style
    for share in (1, 0.93, 0.86, SHRINK_MOST):
        smaller = style._replace(size=style.size * share)
        if ruler.width(text, smaller) <= width:
            return text, smaller
    return text[: ruler.count_fitting(text, width, smaller, "…")].rstrip() + "…", smaller


@lru_cache(maxsize=1024)
def _wrap(ruler: Ruler, text: str, width: float, style: TextStyle) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        rest = paragraph
        while (count := max(1, ruler.count_fitting(rest, width, style))) < len(rest):
            space = rest.rfind(" ", 0, count + 1)
            folder = max(rest.rfind(slash, 1, count) for slash in "/\\") + 1  # In a long path.
            end = space if space > 0 else folder or count
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)
