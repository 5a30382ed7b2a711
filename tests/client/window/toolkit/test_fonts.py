import pygame
import pytest

from stavrolexo.client.window.toolkit.paint.fonts import Ruler, render


def pixels(text):
    return pygame.image.tobytes(render(text, 15, False, (0, 0, 0)), "RGBA")


def test_each_emoji_has_a_picture_of_its_own_and_none_is_a_box():
    signs = [*"😀👍❤🎉😂🙏☕⭐⏰★✓", "\u0378", "\U0001faff"]  # No font has the last two.
    assert len(set(map(pixels, signs[:-1]))) == len(signs) - 1
    assert pixels(signs[-1]) not in map(pixels, signs[:-2])


@pytest.mark.parametrize(("typed", "plain"), [("👍🏽", "👍"), ("❤\ufe0f", "❤"), ("\ufe0f", "")])
def test_tones_and_selectors_draw_nothing(typed, plain):
    assert pixels(f"a{typed}") == pixels(f"a{plain}")


def test_a_line_is_as_wide_as_its_words_and_its_emoji():
    ruler, parts = Ruler(1), ("Μπράβο ", "😀👍", " γιαγιά")
    assert ruler.width("".join(parts)) == pytest.approx(sum(map(ruler.width, parts)), abs=3)
    assert render("".join(parts), 15, False, (0, 0, 0)).width == ruler.width("".join(parts))


@pytest.mark.parametrize("slash", "/\\")
def test_a_long_path_is_broken_between_its_names(slash):
    path = slash.join(["C:", "Users", "Ελένη", "Downloads", "words.txt"])
    lines = Ruler(1).wrap(path, 130)
    assert len(lines) > 1 and "".join(lines) == path
    assert all(line.endswith(slash) for line in lines[:-1])
