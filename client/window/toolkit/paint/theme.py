"""The light and the dark colours.

Tests hold every text to 4.5:1 contrast, and keep the tile and premium colours apart for people
with each of the three common kinds of colour blindness.
"""

from dataclasses import dataclass, replace
from functools import cache

from stavrolexo.core.rules.board import Premium
from stavrolexo.core.rules.tiles import TileSet

Colour = tuple[int, int, int] | tuple[int, int, int, int]


def rgb(code: int) -> Colour:
    return (code >> 16, code >> 8 & 255, code & 255)


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(base[i] + (other[i] - base[i]) * share) for i in range(3))
    return (red, green, blue)


def faded(colour: Colour, opacity: float) -> Colour:
    return (colour[0], colour[1], colour[2], round(255 * opacity))


WHITE, BLACK, INK = rgb(0xFFFFFF), rgb(0x000000), rgb(0x14161C)
IVORY = rgb(0xFFFCF0)
ALARM = rgb(0xF22B2B)  # Rings a refused move, against tiles of every colour.


def ink_on(colour: Colour) -> Colour:
    """White or near-black, whichever reads better on `colour`."""
    weights = (0.2126, 0.7152, 0.0722)
    luminance = sum(weight * (colour[i] / 255) ** 2.2 for i, weight in enumerate(weights))
    return INK if luminance > 0.2 else WHITE


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    page: Colour
    card: Colour
    control: Colour  # Buttons, and wells sunk into a card.
    line: Colour
    text: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    accent_soft: Colour  # Behind what is selected.
    good: Colour
    warning: Colour
    bad: Colour
    wood: Colour  # The menu's panel. The next four are its cards.
    sun: Colour
    sky: Colour
    leaf: Colour
    peach: Colour
    board: Colour
    marker: Colour  # Rings the last move.
    squares: dict[Premium, Colour]
    tiles: dict[int, Colour]  # By value; a blank is worth 0.
    has_bands: bool = False  # Whether tiles are ivory, with only a band of their colour.

    def tile_colour(self, value: int, tile_set: TileSet) -> Colour:
        """A value with no colour of its own borrows one that this tile set leaves unused."""
        if value in self.tiles:
            return self.tiles[value]
        used = set(tile_set.values.values())
        spare = [each for each in self.tiles if each and each not in used] or list(self.tiles)[1:]
        return self.tiles[spare[sorted(used - self.tiles.keys()).index(value) % len(spare)]]


def _squares(*codes: int) -> dict[Premium, Colour]:
    return dict(zip(Premium, map(rgb, codes), strict=True))


def _tiles(*codes: int) -> dict[int, Colour]:
    return dict(zip((0, 1, 2, 3, 4, 5, 8, 10), map(rgb, codes), strict=True))


LIGHT = Theme(
    name="light",
    page=rgb(0xF7EFE0),
    card=rgb(0xFFFDF8),
    control=rgb(0xEEE3CE),
    line=rgb(0xDFD1B6),
    text=rgb(0x1D2330),
    muted=rgb(0x635B52),
    accent=rgb(0x1A5CC0),
    on_accent=WHITE,
    accent_soft=rgb(0xE1ECFC),
    good=rgb(0x14703F),
    warning=rgb(0x8F5200),
    bad=rgb(0xB92525),
    wood=rgb(0x45301F),
    sun=rgb(0xFFD875),
    sky=rgb(0xBFDFF5),
    leaf=rgb(0xC5E5B4),
    peach=rgb(0xFFC9AE),
    board=rgb(0xCDA873),
    marker=rgb(0x1D2330),
    squares=_squares(0xE4D7BF, 0xC6E2F7, 0x86B9EA, 0xF8BEC0, 0xFA686C),
    tiles=_tiles(0xFFFFFF, 0xFFE88E, 0xF79F18, 0x8A5A1E, 0x19776C, 0x2F62D9, 0x5237A2, 0x7A1230),
)

DARK = Theme(
    name="dark",
    page=rgb(0x14171E),
    card=rgb(0x1F242E),
    control=rgb(0x2D3441),
    line=rgb(0x3B4353),
    text=rgb(0xECEFF4),
    muted=rgb(0xA3ACBC),
    accent=rgb(0x7DB4FF),
    on_accent=rgb(0x0C1B33),
    accent_soft=rgb(0x243753),
    good=rgb(0x62D295),
    warning=rgb(0xF4B860),
    bad=rgb(0xFF8A84),
    wood=rgb(0x2E241D),
    sun=rgb(0x634A14),
    sky=rgb(0x24486B),
    leaf=rgb(0x2B5234),
    peach=rgb(0x6B3A2E),
    board=rgb(0x1B1F28),
    marker=rgb(0xFFFFFF),
    squares=_squares(0x2A303C, 0x2B4A66, 0x2061A3, 0x5E3B45, 0x9C3D42),
    tiles=_tiles(0xFFFFFF, 0xF8E3A6, 0xF5B041, 0xBA8A49, 0x4FC1A6, 0x9FD8FF, 0x9C8CF5, 0xEF7183),
)

THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


@cache
def chosen_theme(name: str, tile_style: str) -> Theme:
    return replace(THEMES[name], has_bands=True) if tile_style == "band" else THEMES[name]
