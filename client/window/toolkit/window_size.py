"""How big the window opens, and remembering how the player left it."""

import contextlib
from collections.abc import Callable

import pygame
from pygame.event import Event

from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.window.toolkit.geometry import SMALLEST

Size = tuple[int, int]

SIZE_MIN = (SMALLEST[0] * 5 // 8, SMALLEST[1] * 5 // 8)
FRAME_HEIGHT = 100  # For a title bar and a task bar, round a window that is centred.
ASPECT_MAX = 1.9
SETTLE_MS = 500  # A desktop reports a new size and its reason separately, in either order.


def first_size(desktop: Size) -> Size:
    """Most of the desktop, leaving room for its panels and the title bar."""
    height = max(min(round(desktop[1] * 0.88), desktop[1] - FRAME_HEIGHT), SMALLEST[1])
    width = max(round(min(desktop[0] * 0.94, height * ASPECT_MAX)), SMALLEST[0])
    return min(width, desktop[0]), min(height, desktop[1])


def opening_size(settings: Settings, desktop: Size) -> Size:
    """The size that was left, as far as today's desktop has room for it."""
    width, height = settings.window_width, settings.window_height
    if width < SIZE_MIN[0] or height < SIZE_MIN[1] or width > desktop[0] or height > desktop[1]:
        return first_size(desktop)
    return width, min(height, max(desktop[1] - FRAME_HEIGHT * 2 // 3, first_size(desktop)[1]))


class SizeKeeper:
    """Stores the window's size and mode once the player has changed them and let go."""

    def __init__(self, window: pygame.Window, store: Callable[..., object]) -> None:
        self.is_fullscreen = False
        self.due_ms: int | None = None
        self._window, self._store = window, store
        self._is_maximised = False
        # X11 also says "restored" when a window comes back from the task bar, still maximised.
        self._maximised_size: Size | None = None
        self._was_maximised = False  # Before it took the full screen.
        self._size, self._mode = window.size, "normal"

    def restore(self, mode: str) -> None:
        self._mode = mode
        if mode == "maximised":
            self.maximise()
        elif mode == "fullscreen":
            self.toggle_fullscreen()

    def maximise(self) -> None:
        if not self.is_fullscreen:
            with contextlib.suppress(pygame.error):
                self._window.maximize()
                self._is_maximised = True  # SDL tells only of what it was not asked to do.

    def toggle_fullscreen(self) -> None:
        with contextlib.suppress(pygame.error):
            if self.is_fullscreen:
                self._window.set_windowed()
            else:
                self._was_maximised = self._mode == "maximised"
                self._window.set_fullscreen(desktop=True)
            self.is_fullscreen = not self.is_fullscreen
            if self._was_maximised:
                self.maximise()

    def notice(self, event: Event, now_ms: int) -> None:
        if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
            self._is_maximised = event.type == pygame.WINDOWMAXIMIZED
        elif event.type != pygame.WINDOWSIZECHANGED:
            return
        self.due_ms = now_ms + SETTLE_MS

    def settle(self) -> None:
        """A window that fills the screen keeps the size that it will go back to."""
        if self.due_ms is None:
            return
        self.due_ms, before = None, (self._size, self._mode)
        if self.is_fullscreen:
            self._mode = "fullscreen"
        elif self._is_maximised or self._window.size == self._maximised_size:
            self._maximised_size, self._mode = self._window.size, "maximised"
        else:
            self._size, self._mode = self._window.size, "normal"
        if self._size != before[0]:
            width, height = self._size
            self._store(window_width=width, window_height=height, window_mode=self._mode)
        elif self._mode != before[1]:
            self._store(window_mode=self._mode)
