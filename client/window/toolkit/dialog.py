"""A question or a notice on a card, over the scene that raised it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    Point,
    centred,
    columns,
    cut_bottom,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import HEADING
from stavrolexo.client.window.toolkit.paint.theme import BLACK, faded
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Card, Paragraph, Widget
from stavrolexo.client.window.toolkit.widgets.controls import Kind

PADDING = 26
ANSWER_WIDTH_MAX = 280


class Answer(NamedTuple):
    label: str
    action: Callable[[], object] | None = None
    kind: Kind = "plain"


class Dialog(Scene):
    """Any answer closes it, and so does Escape. Enter gives the primary answer, or the first."""

    is_overlay = True
    width: float = 500
    title_style = HEADING
    body_height: float = 0  # For subclasses that put widgets between the message and the answers.

    def __init__(
        self, app: App, title: str, message: str = "", answers: Sequence[Answer] = ()
    ) -> None:
        super().__init__(app)
        self.title, self.message = title, message
        self._card, self._is_notice = FRect(), not answers
        self._is_focus_chosen = False
        self.answers = answers or [Answer(app.texts("window.close"), kind="primary")]

    def body(self, area: FRect) -> Iterable[Widget]:
        return ()

    def layout(self, area: FRect) -> Iterable[Widget]:
        ruler, inner = self.app.ruler, self.width - 2 * PADDING
        title = ruler.height(self.title, inner, self.title_style)
        body = self.body_height + 16 if self.body_height else 0
        fixed = 2 * PADDING + title + 10 + body + CONTROL_HEIGHT + 6
        message = min(ruler.height(self.message, inner), area.h - 32 - fixed) if self.message else 0
        card = centred(area, self.width, fixed + (message + 14 if message else 0))
        room, self._card = inset(card, PADDING), card
        row, count = cut_bottom(room, CONTROL_HEIGHT, 22), len(self.answers)
        buttons = columns(cut_right(row, min(row.w, count * ANSWER_WIDTH_MAX)), count, 10)
        yield Card().at(card)
        yield Paragraph(self.title, self.title_style).at(cut_top(room, title, 10))
        if message:
            yield Paragraph(self.message).at(cut_top(room, message, 14))
        yield from self.body(room)
        usual = self._primary or self.answers[0]
        for answer, place in zip(self.answers, buttons, strict=True):
            button = Button(answer.label, partial(self.give, answer), answer.kind)
            yield button.at(place, focus=answer is usual)

    def arrange(self, area: FRect, pointer: Point | None) -> None:
        """The answers may change, and the focus follows the primary one until it is moved."""
        if isinstance(self.focus, Button) and self.focus.wants_focus and not self._is_focus_chosen:
            self.focus = None
        super().arrange(area, pointer)

    def key(self, key: Key) -> None:
        before = self.focus
        super().key(key)
        self._is_focus_chosen |= self.focus is not before

    def on_key(self, key: Key) -> bool:
        """Enter on something that has no use for it, such as a text or a plain field."""
        if key == Key(pygame.K_RETURN) and self._primary:
            self.give(self._primary)
            return True
        return False

    @property
    def _primary(self) -> Answer | None:
        return next((each for each in self.answers if each.kind == "primary"), None)

    def press(self, point: Point, clicks: int) -> None:
        """A click beside a notice closes it, unless it is the rest of the one that opened it."""
        if self._is_notice and clicks == 1 and not self._card.collidepoint(point):
            self.back()
        else:
            super().press(point, clicks)

    def give(self, answer: Answer) -> None:
        self.close()
        if answer.action:
            answer.action()

    def draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.area, faded(BLACK, 0.45), 0)
        super().draw(canvas)
