"""Key presses as the scenes see them. Letters never come this way: they arrive as typed text."""

import sys
from collections.abc import Iterator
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


class Keyboard:
    """Lets keys repeat while held, but for those whose repeat would answer what they opened."""

    ONCE = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_F11)

    def __init__(self) -> None:
        self._down: set[int] = set()

    def read(self, event: Event) -> Key | None:
        if event.type == pygame.KEYUP:
            self._down.discard(event.key)
            return None
        if event.key in self._down and pygame.key.get_pressed()[event.key]:
            return None
        if event.key in self.ONCE:
            self._down.add(event.key)
        return _key_of(event)


def without_echoes(events: list[Event]) -> Iterator[Event]:
    """On X11 with a Greek layout, a shortcut such as Ctrl+D also arrives as the text δ."""
    follows_shortcut = False
    for event in events:
        if not (follows_shortcut and event.type == pygame.TEXTINPUT):
            yield event
        if event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            follows_shortcut = event.type == pygame.KEYDOWN and _key_of(event).command


def _key_of(event: Event) -> Key:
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
