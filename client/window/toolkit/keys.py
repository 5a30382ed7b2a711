"""Key presses as the scenes see them. Letters never come this way: they arrive as typed text."""

import sys
from collections.abc import Iterator
from typing import NamedTuple

import pygame
from pygame.event import Event

from stavrolexo.core.clock import now_ms

ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
COMMAND_NAME = "⌘" if sys.platform == "darwin" else "Ctrl"
FULL_SCREEN_NAME = "⌘ F" if sys.platform == "darwin" else "F11"
REPEAT_AFTER_MS = 400
REPEAT_EVERY_MS = 35

_REPEATING = (
    *ARROWS,
    pygame.K_BACKSPACE,
    pygame.K_DELETE,
    pygame.K_PAGEUP,
    pygame.K_PAGEDOWN,
    pygame.K_TAB,
)


class Key(NamedTuple):
    code: int
    shift: bool = False
    command: bool = False  # Ctrl, or ⌘ on a Mac.


class Keyboard:
    """Repeats a held key that moves or deletes, once a frame at most.

    pygame's own repeat runs on a timer until it is shown the key's release, so one slow frame
    would turn a tap into many.
    """

    ONCE = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_F11)

    def __init__(self) -> None:
        self.repeat_at_ms: int | None = None
        self._held: Key | None = None
        self._down: set[int] = set()

    def read(self, event: Event) -> Key | None:
        if event.type == pygame.KEYUP:
            self._down.discard(event.key)
            if self._held and self._held.code == event.key:
                self._held = self.repeat_at_ms = None
            return None
        if event.key in self._down and pygame.key.get_pressed()[event.key]:
            return None
        if event.key in self.ONCE:
            self._down.add(event.key)
        self._held = _key_of(event) if event.key in _REPEATING else None
        self.repeat_at_ms = now_ms() + REPEAT_AFTER_MS if self._held else None
        return _key_of(event)

    def repeat(self, frame_ms: int) -> Key | None:
        """Call it once the events up to `frame_ms`, and so any release, have been read."""
        if not self._held or self.repeat_at_ms is None or frame_ms < self.repeat_at_ms:
            return None
        if pygame.key.get_pressed()[self._held.code]:
            self.repeat_at_ms = frame_ms + REPEAT_EVERY_MS
        else:
            self._held = self.repeat_at_ms = None
        return self._held


def is_full_screen_key(event: Event) -> bool:
    """A Mac keeps F11 for showing its desktop, and answers Ctrl+⌘+F by itself."""
    if sys.platform == "darwin" and _key_of(event) == Key(pygame.K_f, command=True):
        return not event.mod & pygame.KMOD_CTRL
    return bool(event.key == pygame.K_F11)


def forget_dead_key() -> None:
    """An accent that waits for its letter is kept by the system, whatever has the focus."""
    pygame.key.stop_text_input()
    pygame.key.start_text_input()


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
