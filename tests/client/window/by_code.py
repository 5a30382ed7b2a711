"""Two people at real windows, who start a game by reading out its code."""

import pygame
from pygame import Surface

from stavrolexo.client.window.screens.online.code_panel import CODE_HEIGHT, CODE_STYLE
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.theme import LIGHT
from tests.client.window.desktop import wait_until
from tests.client.window.driver import driving


def menu_place(key):
    """Where a button of the menu is, from a window of the same size on paper."""
    with driving() as d:
        return d.find(d.app.texts(key)).rect


def blue_button(window, unlike=None):
    """The screen's main button, once it is there and is not the one from the screen before."""

    def is_button(patch):
        """Not the mere outline of a field, nor the chosen one of some options, which is lower."""
        is_like = patch.w > 100 and patch.h > 38
        return is_like and window.patches(LIGHT.accent, patch.inflate(-16, -16))

    def lowest():
        found = sorted(
            filter(is_button, window.patches(LIGHT.accent, window.area)),
            key=lambda each: each.bottom,
        )
        return found and found[-1] != unlike and found[-1]

    window.point_at(pygame.Rect(0, 0, 2, 2))  # Under the pointer it has another colour.
    return wait_until(lowest, "a blue button")


def _glyphs(surface):
    ink = pygame.mask.from_threshold(surface, LIGHT.text, (70, 70, 70))
    shapes = sorted(ink.connected_components(20), key=lambda each: each.get_bounding_rects()[0].x)
    return [(shape, shape.get_bounding_rects()[0]) for shape in shapes]


def read_code(window):
    """The twelve digits on the host's screen, if they are there."""
    boxes = [each for each in window.patches(LIGHT.control, window.area) if each.h == CODE_HEIGHT]
    seen = _glyphs(window.picture().subsurface(boxes[0])) if boxes else []
    canvas = Canvas(Surface(window.size), LIGHT)
    canvas.box(canvas.area, LIGHT.control, 0)
    canvas.text(" ".join("0123456789"), canvas.area, CODE_STYLE)
    digits = _glyphs(canvas.surface)

    def difference(one, other):
        offset = (one[1].x - other[1].x, one[1].y - other[1].y)
        return one[0].count() + other[0].count() - 2 * one[0].overlap_area(other[0], offset)

    read = [min(range(10), key=lambda digit: difference(each, digits[digit])) for each in seen]
    return "".join(map(str, read)) if len(read) == 12 else None


def press_and_consent(window):
    window.click(button := blue_button(window))
    window.click(blue_button(window, unlike=button))


def meet_by_code(host, guest):
    """From two menus that have never been used."""
    host.click(menu_place("menu.host"))
    press_and_consent(host)
    code = wait_until(lambda: read_code(host), "the code")
    guest.click(menu_place("menu.join"))
    blue_button(guest)
    guest.xdotool("type", code)
    press_and_consent(guest)
