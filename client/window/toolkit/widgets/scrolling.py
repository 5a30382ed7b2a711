"""Lists and long texts. Both remember how far they are scrolled, so make them once."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import pygame
from pygame import FRect

from stavrolexo.client.window.toolkit.geometry import Point, inset
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.canvas import RADIUS, Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour, faded
from stavrolexo.client.window.toolkit.widgets.base import Widget

T = TypeVar("T")
Passage = tuple[str, TextStyle, Colour | None]

BAR_WIDTH = 12
WHEEL_STEP = 48


class Scrolling(Widget):
    """With `follows_end`, it stays at the bottom as it grows, unless it was scrolled away."""

    takes_input = True
    pointer_shape = pygame.SYSTEM_CURSOR_ARROW

    def __init__(self, *, follows_end: bool = False) -> None:
        super().__init__()
        self.offset = 0.0
        self._follows_end = follows_end
        self._is_at_end = True
        self._holds_bar = False

    @property
    def content_height(self) -> float:
        raise NotImplementedError

    @property
    def overflow(self) -> float:
        beyond = self.content_height - self.rect.h
        return beyond if beyond > 0.01 else 0  # A rectangle's sides are less exact than a float.

    def settle(self) -> None:
        self.scroll_to(self.overflow if self._follows_end and self._is_at_end else self.offset)

    def scroll_to(self, offset: float) -> None:
        self.offset = min(max(offset, 0), self.overflow)
        self._is_at_end = self.offset >= self.overflow - 1

    def scroll(self, steps: float) -> bool:
        before = self.offset
        self.scroll_to(before - steps * WHEEL_STEP)
        return self.offset != before

    def press(self, point: Point, clicks: int) -> None:
        self._holds_bar = self.overflow > 0 and point[0] > self.rect.right - BAR_WIDTH
        self.drag(point)

    def drag(self, point: Point) -> None:
        if self._holds_bar:
            share = (point[1] - self.rect.y) / self.rect.h
            self.scroll_to(share * self.content_height - self.rect.h / 2)

    def key(self, key: Key) -> bool:
        step = self.step_for(key, WHEEL_STEP, self.rect.h * 0.9, self.content_height)
        before = self.offset
        self.scroll_to(before + step)
        return self.offset != before

    @staticmethod
    def step_for(key: Key, line: float, page: float, whole: float) -> float:
        back = {pygame.K_UP: line, pygame.K_PAGEUP: page, pygame.K_HOME: whole}
        on = {pygame.K_DOWN: line, pygame.K_PAGEDOWN: page, pygame.K_END: whole}
        return on.get(key.code, 0) - back.get(key.code, 0)

    def thumb(self, track: FRect) -> FRect:
        length = max(24, track.h**2 / self.content_height)
        top = track.y + (track.h - length) * self.offset / self.overflow
        return FRect(track.x, top, track.w, length)

    def draw(self, canvas: Canvas) -> None:
        with canvas.clipped(self.rect):
            self.draw_content(canvas)
        if self.overflow:
            thumb = self.thumb(FRect(self.rect.right - 6, self.rect.y, 5, self.rect.h))
            canvas.box(thumb, faded(canvas.theme.muted, 0.5), 3)
        self.draw_focus(canvas, 6)

    def draw_content(self, canvas: Canvas) -> None:
        raise NotImplementedError


class ListView(Scrolling, Generic[T]):
    """Rows of one height. Only those in sight are drawn, so `items` may be long.

    A click or an arrow key selects a row; a double click or Enter opens it.
    """

    def __init__(
        self,
        draw_row: Callable[[Canvas, FRect, T], object],
        row_height: float = 44,
        *,
        on_select: Callable[[T], object] | None = None,
        on_open: Callable[[T], object] | None = None,
        opens_on_click: bool = False,
        follows_end: bool = False,
    ) -> None:
        super().__init__(follows_end=follows_end)
        self.items: Sequence[T] = ()
        self.index: int | None = None
        self.draw_row, self.row_height = draw_row, row_height
        self.on_select, self.on_open = on_select, on_open
        self._clicks_to_open = 1 if opens_on_click else 2

    @property
    def content_height(self) -> float:
        return len(self.items) * self.row_height

    @property
    def selected(self) -> T | None:
        return self._item(self.index)

    @property
    def hovered(self) -> T | None:
        return self._item(self._index_at(self.pointer)) if self.pointer else None

    def _item(self, index: int | None) -> T | None:
        return self.items[index] if index is not None and 0 <= index < len(self.items) else None

    def _index_at(self, point: Point) -> int:
        return int((point[1] - self.rect.y + self.offset) // self.row_height)

    def row_rect(self, index: int) -> FRect:
        top = self.rect.y + index * self.row_height - self.offset
        return FRect(
            self.rect.x, top, self.rect.w - BAR_WIDTH * bool(self.overflow), self.row_height
        )

    def show(self, index: int) -> None:
        """Select a row and scroll to it, without telling `on_select`."""
        self.index, top = index, index * self.row_height
        self.scroll_to(min(top, max(self.offset, top + self.row_height - self.rect.h)))

    def _select(self, index: int) -> None:
        self.show(index)
        if self.on_select:
            self.on_select(self.items[index])

    def press(self, point: Point, clicks: int) -> None:
        super().press(point, clicks)
        if not self._holds_bar and 0 <= (index := self._index_at(point)) < len(self.items):
            self._select(index)
            if clicks == self._clicks_to_open:
                self.activate()

    def release(self, point: Point) -> None:
        self._holds_bar = False

    def activate(self) -> bool:
        if self.on_open is None or (item := self.selected) is None:
            return False
        self.on_open(item)
        return True

    def key(self, key: Key) -> bool:
        step = int(self.step_for(key, 1, self.rect.h // self.row_height, len(self.items)))
        if not step or not self.items:
            return Widget.key(self, key)
        start = self.index if self.index is not None else -1 if step > 0 else len(self.items)
        index = min(max(start + step, 0), len(self.items) - 1)
        if index == self.index:
            return False
        self._select(index)
        return True

    def draw_focus(self, canvas: Canvas, radius: float = RADIUS) -> None:
        """Close to the rows, since headings stand right above them."""
        if self.shows_focus:
            canvas.outline(inset(self.rect, -1, 0), canvas.theme.accent, radius + 2, 1.5)

    def draw_content(self, canvas: Canvas) -> None:
        first = int(self.offset // self.row_height)
        last = min(len(self.items), first + int(self.rect.h // self.row_height) + 2)
        for index in range(first, last):
            row = self.row_rect(index)
            if index == self.index:
                canvas.box(inset(row, 0, 1), canvas.theme.accent_soft, 7)
            elif self.pointer and row.collidepoint(self.pointer):
                canvas.box(inset(row, 0, 1), faded(canvas.theme.muted, 0.12), 7)
            self.draw_row(canvas, inset(row, 8, 0), self.items[index])


class TextView(Scrolling):
    """Wrapped `passages`, one under another. A passage is (text, style, colour)."""

    def __init__(self, text: str = "", *, follows_end: bool = False) -> None:
        super().__init__(follows_end=follows_end)
        self.passages: Sequence[Passage] = [(text, BODY, None)] if text else []

    def settle(self) -> None:
        super().settle()
        self.takes_focus = bool(self.overflow)  # Otherwise a click would only take the keys away.

    def _heights(self) -> list[float]:
        width = self.rect.w - BAR_WIDTH
        return [self.ruler.height(text, width, style) + 4 for text, style, _ in self.passages]

    @property
    def content_height(self) -> float:
        return sum(self._heights()) - 4

    def draw_content(self, canvas: Canvas) -> None:
        top = self.rect.y - self.offset
        for (text, style, colour), height in zip(self.passages, self._heights(), strict=True):
            place = FRect(self.rect.x, top, self.rect.w - BAR_WIDTH, height)
            if place.colliderect(self.rect):
                canvas.paragraph(text, place, style, colour)
            top += height
