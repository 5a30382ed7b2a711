"""One level of the window's stack: it lays out widgets, and hands them the pointer and keys."""

from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Protocol

import pygame
from pygame import FRect, Vector2

from stavrolexo.client.window.toolkit.geometry import Point
from stavrolexo.client.window.toolkit.keys import ARROWS, Key
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import Ruler
from stavrolexo.client.window.toolkit.widgets import ScrollPane, Widget


class Stack(Protocol):
    """What a layer needs of the window that shows it."""

    is_using_keys: bool

    @property
    def scene(self) -> "Layer | None": ...

    @property
    def ruler(self) -> Ruler: ...

    def remove(self, scene: "Layer") -> None: ...


class Layer:
    """Screens derive from `Scene`, which adds the rest of the app."""

    is_overlay = False  # Whether the scene below shows through.

    def __init__(self, app: Stack) -> None:
        self.app = app
        self.widgets: list[Widget] = []
        self.focus: Widget | None = None
        self._pressed: Widget | None = None

    def layout(self, area: FRect) -> Iterable[Widget]:
        """The widgets for the scene's present state, back to front. Runs for every frame."""
        raise NotImplementedError

    def update(self) -> None:
        """Catch up with other threads and with time. Runs for every frame, even when covered."""

    def on_show(self) -> None:
        """The scene has come to the top, for the first time or again."""

    def on_close(self) -> None:
        """The scene has left the stack, or the window is closing."""

    def on_key(self, key: Key) -> bool:
        """A key that the focused widget did not use. Say whether the scene did."""
        return False

    def on_text(self, text: str) -> None:
        """Typed text that the focused widget did not use."""

    def on_drop(self, path: Path) -> None:
        """A file was dropped on the window."""

    def back(self) -> None:
        """What Escape does."""
        self.close()

    def may_quit(self) -> bool:
        """To hold the window open, ask the player something and return False."""
        return True

    def close(self) -> None:
        self.app.remove(self)

    def arrange(self, area: FRect, pointer: Point | None) -> None:
        self.widgets = list(self.layout(area))
        self._pressed = self._successor(self._pressed)
        wanting = (widget for widget in self._usable() if widget.wants_focus)
        self.focus = self._successor(self.focus) or next(wanting, None)
        hovered = self._pressed or self.widget_at(pointer)
        is_on_top = self.app.scene is self
        for widget in self.widgets:
            is_under = widget is hovered and pointer is not None and widget.covers(pointer)
            widget.pointer = pointer if is_under else None
            widget.is_pressed = widget is self._pressed
            widget.has_focus = widget is self.focus and is_on_top
            widget.shows_focus = widget.has_focus and self.app.is_using_keys
            widget.ruler = self.app.ruler
            widget.settle()

    def draw(self, canvas: Canvas) -> None:
        for widget in self.widgets:
            with canvas.clipped(widget.clip) if widget.clip else nullcontext():
                widget.draw(canvas)
        for widget in self.widgets:
            widget.draw_on_top(canvas)

    def _usable(self) -> list[Widget]:
        return [widget for widget in self.widgets if widget.takes_input and widget.enabled]

    def _successor(self, old: Widget | None) -> Widget | None:
        """The widget of the new layout that stands for `old`: alike in name, or else in place."""
        alike = [widget for widget in self._usable() if type(widget) is type(old)]
        if old is None or old in alike:
            return old
        named = [widget for widget in alike if widget.name == old.name]
        placed = [widget for widget in named or alike if widget.rect == old.rect]
        return next(iter(placed or named), None)

    def widget_at(self, point: Point | None) -> Widget | None:
        under = (widget for widget in reversed(self._usable()) if point and widget.covers(point))
        return next(under, None)

    def press(self, point: Point, clicks: int) -> None:
        self._pressed = widget = self.widget_at(point)
        if widget:
            self.focus = widget if widget.takes_focus else self.focus
            widget.press(point, clicks)

    def drag(self, point: Point) -> None:
        if self._pressed:
            self._pressed.drag(point)

    def release(self, point: Point) -> None:
        widget, self._pressed = self._pressed, None
        if widget:
            widget.release(point)

    def scroll(self, point: Point | None, steps: float) -> None:
        """The wheel turns what is under the pointer, or else the pane round it."""
        widget = self.widget_at(point)
        if not (widget and widget.scroll(steps)) and (pane := self._pane_near(point)):
            pane.scroll(steps)

    def _pane_near(self, point: Point | None) -> ScrollPane | None:
        panes = [widget for widget in self.widgets if isinstance(widget, ScrollPane)]
        under = [pane for pane in panes if point and pane.view.collidepoint(point)]
        return next(iter(under or panes), None)

    def reveal(self, widget: Widget) -> None:
        """Scroll `widget` into sight, if it is in a pane."""
        if widget.clip and (pane := self._pane_near(widget.clip.center)):
            pane.reveal(widget.rect)

    def type_text(self, text: str) -> None:
        if (focus := self.focus) and focus.type_text(text):
            self.reveal(focus)
        else:
            self.on_text(text)

    def key(self, key: Key) -> None:
        if (self.focus and self.focus.key(key)) or self.on_key(key):
            return
        before = self.focus
        if key.code == pygame.K_ESCAPE:
            self.back()
        elif key.code == pygame.K_TAB or (key.code in ARROWS and not self.focus):
            self._focus_next(-1 if key.shift else 1)
        elif key.code in ARROWS and self.focus:
            self._focus_towards(self.focus.rect, Vector2(ARROWS[key.code]))
        if self.focus and self.focus is not before:
            self.reveal(self.focus)
        elif pane := self._pane_near(None):
            pane.key(key)

    def _focus_next(self, step: int) -> None:
        if usable := self._usable():
            index = usable.index(self.focus) + step if self.focus in usable else min(step, 0)
            self.focus = usable[index % len(usable)]

    def _focus_towards(self, start: FRect, way: Vector2) -> None:
        def offset(widget: Widget) -> Vector2:
            return Vector2(FRect(start.center, (0, 0)).clamp(widget.rect).topleft) - start.center

        controls = [each for each in self._usable() if not isinstance(each, ScrollPane)]
        ahead = [widget for widget in controls if offset(widget).dot(way) > 0]
        self.focus = min(
            ahead,
            key=lambda widget: offset(widget).dot(way) + 2 * abs(offset(widget).cross(way)),
            default=self.focus,
        )
