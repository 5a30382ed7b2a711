"""A box to type one line in."""

from collections.abc import Callable

import pygame
from pygame import FRect

from stavrolexo.client.window.toolkit.clipboard import copy_text, pasted_text
from stavrolexo.client.window.toolkit.geometry import Point, inset
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, LENGTH_MAX
from stavrolexo.client.window.toolkit.paint.theme import faded
from stavrolexo.client.window.toolkit.widgets.base import Widget
from stavrolexo.client.window.toolkit.widgets.editing import EditBuffer

Listener = Callable[[str], object]


class TextField(Widget):
    """It holds what was typed, so make it once and place it in each layout."""

    takes_input = True
    pointer_shape = pygame.SYSTEM_CURSOR_IBEAM

    def __init__(
        self,
        text: str = "",
        placeholder: str = "",
        length_max: int = LENGTH_MAX,
        *,
        on_change: Listener | None = None,
        on_submit: Listener | None = None,
    ) -> None:
        super().__init__(placeholder)
        self.length_max = min(length_max, LENGTH_MAX)
        self.on_change, self.on_submit = on_change, on_submit
        self.line = EditBuffer().with_typed(text, self.length_max)
        self._scrolled = 0.0

    @property
    def text(self) -> str:
        return self.line.text

    @text.setter
    def text(self, text: str) -> None:
        self.line = EditBuffer().with_typed(text, self.length_max)

    @property
    def _room(self) -> FRect:
        return inset(self.rect, 12, 2)

    def _offset(self, index: int) -> float:
        return self.ruler.width(self.text[:index])

    def settle(self) -> None:
        cursor, room = self._offset(self.line.cursor), self._room.w - 2
        least, most = cursor - room, min(cursor, self._offset(len(self.text)) - room)
        self._scrolled = max(0, least, min(self._scrolled, most))

    def _index_at(self, point: Point) -> int:
        reach = point[0] - self._room.x + self._scrolled + BODY.size / 4
        return self.ruler.count_fitting(self.text, reach, BODY)

    def press(self, point: Point, clicks: int) -> None:
        line = self.line.moved(self._index_at(point))
        self.line = (
            line if clicks < 2 else line.word_selected() if clicks == 2 else line.all_selected()
        )

    def drag(self, point: Point) -> None:
        self.line = self.line.moved(self._index_at(point), selecting=True)

    def right_click(self, point: Point) -> None:
        self.type_text(pasted_text().strip())

    def type_text(self, text: str) -> bool:
        self._become(self.line.with_typed(text, self.length_max))
        return True

    def key(self, key: Key) -> bool:
        if key.code == pygame.K_RETURN and self.on_submit:
            self.on_submit(self.text)
        elif key.command and key.code in (pygame.K_c, pygame.K_x):
            if self.line.selected:
                copy_text(self.line.selected)
            if key.code == pygame.K_x:
                self.type_text("")
        elif key in (Key(pygame.K_v, command=True), Key(pygame.K_INSERT, shift=True)):
            self.type_text(pasted_text().strip())
        elif line := self.line.after_key(key):
            self._become(line)
        else:
            return False
        return True

    def _become(self, line: EditBuffer) -> None:
        before, self.line = self.text, line
        if self.on_change and line.text != before:
            self.on_change(line.text)

    def draw(self, canvas: Canvas) -> None:
        theme, room = canvas.theme, self._room
        canvas.box(self.rect, theme.card)
        edge, stroke = (theme.accent, 2) if self.has_focus else (faded(theme.muted, 0.6), 1)
        canvas.outline(self.rect, edge, stroke=stroke)
        if not self.text:
            canvas.text(self.name, inset(room, 3, 0), BODY, theme.muted)
        left, top = room.x - self._scrolled, room.centery - 10
        with canvas.clipped(inset(room, -1)):
            start, end = map(self._offset, self.line.span)
            if self.has_focus:
                canvas.box(FRect(left + start, top, end - start, 20), faded(theme.accent, 0.3), 2)
                canvas.box(
                    FRect(left + self._offset(self.line.cursor), top, 1.5, 20), theme.text, 0
                )
            canvas.text(self.text, FRect(left, room.y, self._offset(len(self.text)), room.h))
