"""Buttons, choices, toggles and sliders. They hold no state: each layout makes them anew."""

from collections.abc import Callable, Mapping
from typing import Generic, Literal, TypeVar

import pygame
from pygame import FRect

from stavrolexo.client.window.toolkit.geometry import Point, centred, cut_left, cut_right, inset
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.canvas import RADIUS, Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, STRONG, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour, Theme, ink_on, mix
from stavrolexo.client.window.toolkit.widgets.base import Widget

T = TypeVar("T")
Kind = Literal["plain", "primary", "danger", "quiet"]

ICON_SIDE = 18
_SIDEWAYS = {Key(pygame.K_LEFT): -1, Key(pygame.K_RIGHT): 1}


class Button(Widget):
    """With `icon_only`, the label becomes a tip that shows under the pointer."""

    takes_input = True
    takes_focus = False

    def __init__(
        self,
        label: str,
        on_press: Callable[[], object],
        kind: Kind = "plain",
        *,
        icon: str = "",
        icon_only: bool = False,
        enabled: bool = True,
    ) -> None:
        super().__init__(label, enabled=enabled)
        self.on_press, self.kind, self.icon, self.icon_only = on_press, kind, icon, icon_only
        self.tip = label if icon_only else ""

    def activate(self) -> bool:
        self.on_press()
        return True

    def colours(self, theme: Theme) -> tuple[Colour | None, Colour]:
        """The fill, if there is one, and the ink."""
        if not self.enabled:
            faint = mix(theme.muted, theme.control, 0.45)
            return None if self.kind == "quiet" else theme.control, faint
        fill, ink = {
            "primary": (theme.accent, theme.on_accent),
            "danger": (theme.bad, ink_on(theme.bad)),
        }.get(self.kind, (theme.control, theme.text))
        if self.pointer:
            return mix(fill, theme.text, 0.16 if self.is_pressed else 0.07), ink
        return None if self.kind == "quiet" else fill, ink

    def draw(self, canvas: Canvas) -> None:
        fill, ink = self.colours(canvas.theme)
        if fill:
            canvas.plate(self.rect, fill, mix(fill, ink, 0.07))
        self.draw_focus(canvas)
        if self.icon_only:
            canvas.icon(self.icon, self.rect.center, ink)
        else:
            self.draw_label(canvas, self.rect, ink)

    def draw_label(
        self, canvas: Canvas, rect: FRect, ink: Colour, style: TextStyle = STRONG
    ) -> None:
        """With its icon, if there is room for both."""
        room = inset(rect, 8, 0)
        width = canvas.ruler.width(self.name, style) + ICON_SIDE + 8
        if self.icon and width <= room.w:
            room = centred(room, width, room.h)
            canvas.icon(self.icon, cut_left(room, ICON_SIDE, 8).center, ink, ICON_SIDE)
        canvas.label(self.name, room, style, ink, "centre")


class Choice(Widget, Generic[T]):
    """One of a few options side by side; when they do not fit, one at a time between arrows."""

    takes_input = True
    takes_focus = False

    def __init__(
        self,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object],
        style: TextStyle = STRONG,
        *,
        enabled: bool = True,
    ) -> None:
        super().__init__(" / ".join(options.values()), enabled=enabled)
        self.options, self.value, self.on_change, self.style = options, value, on_change, style

    def segments(self) -> dict[T, FRect]:
        """Where each option is; empty if they do not fit."""
        room = inset(self.rect, 3)
        widths = {key: self.ruler.width(text, self.style) for key, text in self.options.items()}
        padding = (room.w - sum(widths.values())) / len(widths)
        if padding < 10:
            return {}
        if max(widths.values()) + 16 <= room.w / len(widths):
            widths = dict.fromkeys(widths, room.w / len(widths) - padding)
        return {key: cut_left(room, width + padding, 0) for key, width in widths.items()}

    def release(self, point: Point) -> None:
        if not self.covers(point):
            return
        if segments := self.segments():
            reached = [key for key, rect in segments.items() if rect.x - 3 <= point[0]]
            self.on_change(reached[-1] if reached else next(iter(segments)))
        else:
            self._step(-1 if point[0] < self.rect.x + self.rect.w / 3 else 1)

    def activate(self) -> bool:
        return self._step(1)

    def key(self, key: Key) -> bool:
        return key in _SIDEWAYS and self._step(_SIDEWAYS[key])

    def _step(self, by: int) -> bool:
        values = list(self.options)
        index = values.index(self.value) + by if self.value in values else 0
        self.on_change(values[index % len(values)])
        return True

    def draw(self, canvas: Canvas) -> None:
        theme, segments = canvas.theme, self.segments()
        canvas.box(self.rect, theme.control)
        self.draw_focus(canvas)
        for value, rect in segments.items():
            is_lit = self.pointer is not None and rect.collidepoint(self.pointer)
            ink = theme.text if is_lit else theme.muted
            if value == self.value:
                canvas.box(rect, theme.accent if self.enabled else theme.muted, RADIUS - 2)
                ink = theme.on_accent
            canvas.text(self.options[value], rect, self.style, ink, "centre")
        if not segments:
            room = self.rect.copy()
            canvas.icon("left", cut_left(room, 36, 0).center, theme.text, ICON_SIDE)
            canvas.icon("right", cut_right(room, 36, 0).center, theme.text, ICON_SIDE)
            canvas.label(self.options.get(self.value, ""), room, self.style, align="centre")


class Toggle(Widget):
    """A switch with its label to the right."""

    takes_input = True
    takes_focus = False

    def __init__(self, label: str, is_on: bool, on_change: Callable[[bool], object]) -> None:
        super().__init__(label)
        self.is_on, self.on_change = is_on, on_change

    def activate(self) -> bool:
        self.on_change(not self.is_on)
        return True

    def draw(self, canvas: Canvas) -> None:
        theme, room = canvas.theme, self.rect.copy()
        track = centred(cut_left(room, 44, 10), 42, 24)
        canvas.box(track, theme.accent if self.is_on else mix(theme.line, theme.muted, 0.5), 12)
        knob = FRect(track.x + (21 if self.is_on else 3), track.y + 3, 18, 18)
        canvas.box(knob, theme.card, 9)
        canvas.label(self.name, room, BODY)
        self.draw_focus(canvas)


class Slider(Widget):
    """A whole number from 0 to `most`."""

    takes_input = True
    takes_focus = False

    def __init__(
        self,
        value: int,
        on_change: Callable[[int], object],
        most: int = 100,
        step: int = 5,
        *,
        enabled: bool = True,
    ) -> None:
        super().__init__(enabled=enabled)
        self.value, self.on_change, self.most, self.step = value, on_change, most, step

    @property
    def _track(self) -> FRect:
        return centred(self.rect, self.rect.w - 24, 6)

    def press(self, point: Point, clicks: int) -> None:
        self.drag(point)

    def drag(self, point: Point) -> None:
        share = (point[0] - self._track.x) / self._track.w
        self._choose(round(share * self.most / self.step) * self.step)

    def key(self, key: Key) -> bool:
        if key in _SIDEWAYS:
            self._choose(self.value + _SIDEWAYS[key] * self.step)
        return key in _SIDEWAYS

    def _choose(self, value: int) -> None:
        if (value := min(max(value, 0), self.most)) != self.value:
            self.value = value
            self.on_change(value)

    def draw(self, canvas: Canvas) -> None:
        theme, track = canvas.theme, self._track
        colour = theme.accent if self.enabled else theme.muted
        filled = FRect(track.x, track.y, track.w * self.value / max(self.most, 1), track.h)
        canvas.box(track, theme.line, 3)
        canvas.box(filled, colour, 3)
        canvas.box(FRect(filled.right - 10, track.centery - 10, 20, 20), colour, 10)
        self.draw_focus(canvas)
