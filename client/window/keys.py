"""Key presses as the scenes see them. Letters never come this way: they arrive as typed text."""

import sys
from typing import NamedTuple

import pygame
from pygame.event import Event

ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
COMMAND_NAME = "⌘" if sys.platform == "darwin" else "Ctrl"


class Key(NamedTuple):
    code: int
    shift: bool = False
    command: bool = False  # Ctrl, or ⌘ on a Mac.


def read_key(event: Event) -> Key:
    code, held = event.key, getattr(event, "mod", 0)
    place = getattr(event, "scancode", 0)
    if code > 127 and pygame.KSCAN_A <= place <= pygame.KSCAN_Z:
        code = pygame.K_a + place - pygame.KSCAN_A  # Ctrl+C must work on a Greek layout too.
    if code == pygame.K_KP_ENTER:
        code = pygame.K_RETURN
    # Windows reports AltGr as Ctrl and Alt together, and it is there to type a character.
    is_alt_gr = held & (pygame.KMOD_ALT | pygame.KMOD_MODE)
    command = held & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not is_alt_gr
    return Key(code, bool(held & pygame.KMOD_SHIFT), bool(command))
