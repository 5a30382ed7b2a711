"""A tile's letter and value can both be read, in either style."""

import pygame
import pytest

from stavrolexo.client.window.board.draw_tiles import tile_picture
from stavrolexo.client.window.toolkit.paint.theme import IVORY, LIGHT, ink_on
from stavrolexo.core.rules.board import Tile
from stavrolexo.core.rules.tiles import bundled_tile_set

SIDE = 76


def where(picture, colour, leeway=1):
    return pygame.mask.from_threshold(picture, colour, (leeway, leeway, leeway))


@pytest.mark.parametrize("is_banded", [False, True])
@pytest.mark.parametrize("language", ["el", "en"])
def test_a_value_is_over_a_quarter_of_its_tile_high_and_clear_of_the_letter(language, is_banded):
    for letter, value in bundled_tile_set(language).values.items():
        if not value:
            continue
        colour = LIGHT.tiles[1]
        whole, bare = (
            where(tile_picture(Tile(text), value, SIDE, colour, is_banded), ink_on(colour), 90)
            for text in (letter, "")
        )
        parts = bare.connected_components(20)
        assert min(part.get_bounding_rects()[0].h for part in parts) > SIDE / 4
        digits = [part.count() for part in parts]
        assert set(digits) <= {part.count() for part in whole.connected_components()}, letter


def test_a_band_shows_the_values_colour_on_a_small_part_of_an_ivory_tile():
    colour = LIGHT.tiles[4]
    full, banded = (tile_picture(Tile("Ω"), 4, SIDE, colour, each) for each in (False, True))
    assert where(full, colour).count() > SIDE**2 / 2 < where(banded, IVORY).count()
    assert 0.08 < where(banded, colour).count() / SIDE**2 < 0.2
