"""Colours that everyone can tell apart, and text that everyone can read."""

from itertools import combinations, product

import pytest

from stavrolexo.client.storage.settings import THEME_NAMES
from stavrolexo.client.window.board.draw_tiles import premium_ink
from stavrolexo.client.window.toolkit.paint.theme import THEMES, ink_on, mix
from stavrolexo.core.rules.board import Premium
from stavrolexo.core.rules.tiles import TileKind, TileSet
from tests.client.window.vision import EYES, ciede2000, contrast, distance

DISTANCE_MIN = 10  # In CIEDE2000, where 1 is about the least difference that can be seen.
CONTRAST_MIN = 4.5

each_theme = pytest.mark.parametrize(
    "theme", [THEMES[name] for name in THEME_NAMES], ids=THEME_NAMES
)


def test_the_measures_give_their_known_answers():
    assert ciede2000((50, 2.6772, -79.7751), (50, 0, -82.7485)) == pytest.approx(2.0425, abs=1e-4)
    assert ciede2000((50, 2.5, 0), (73, 25, -18)) == pytest.approx(27.1492, abs=1e-4)
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    red, green = (200, 70, 40), (110, 135, 30)
    assert distance(red, green, "deuteranopia") < DISTANCE_MIN < distance(red, green, "typical")


@each_theme
@pytest.mark.parametrize("eye", EYES)
def test_value_and_premium_colours_all_differ(theme, eye):
    colours = theme.tiles | {
        each: theme.squares[each] for each in Premium if each is not Premium.NONE
    }
    distances = {(a, b): distance(colours[a], colours[b], eye) for a, b in combinations(colours, 2)}
    assert {pair: apart for pair, apart in distances.items() if apart < DISTANCE_MIN} == {}


@each_theme
def test_all_text_has_enough_contrast(theme):
    inks = (theme.text, theme.muted, theme.accent, theme.good, theme.warning, theme.bad)
    tints = [mix(theme.card, colour, 0.1) for colour in inks]
    pairs = [
        *product(inks, (theme.page, theme.card, theme.accent_soft)),
        *product((theme.text, theme.muted), (theme.control, *tints)),
        (mix(theme.board, theme.text, 0.8), theme.board),
        (theme.on_accent, theme.accent),
        *(
            (ink_on(each), each)
            for each in (*theme.tiles.values(), theme.good, theme.bad, theme.muted)
        ),
        *(
            (ink_on(each), each)
            for each in (theme.wood, theme.sun, theme.sky, theme.leaf, theme.peach)
        ),
        *((premium_ink(theme, each), theme.squares[each]) for each in Premium),
    ]
    assert [pair for pair in pairs if contrast(*pair) < CONTRAST_MIN] == []


@each_theme
def test_a_set_with_other_values_gets_a_colour_for_each(theme):
    values = (1, 2, 6, 7, 9, 10, 20)
    kinds = tuple(
        TileKind(letter, 3, value) for letter, value in zip("ABCDEFG", values, strict=True)
    )
    tile_set = TileSet("own", "en", "A", kinds)
    assert len({theme.tile_colour(value, tile_set) for value in values}) == len(values)
