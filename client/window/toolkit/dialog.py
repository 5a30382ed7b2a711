"""A question or a notice on a card, over the scene that raised it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import inf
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
from stavrolexo.client.window.toolkit.paint.fonts import BODY, HEADING, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import BLACK, faded
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Card, Paragraph, ScrollPane, Widget
from stavrolexo.client.window.toolkit.widgets.controls import Kind

PADDING = 26
TIGHT_PADDING = 18  # Above and below, when large text leaves little room.
MARGIN = 8
ANSWER_GAP = 16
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
    # In a low window a body may be squeezed to this. If that is not enough, the card scrolls.
    body_height_min: float = inf

    def __init__(
        self, app: App, title: str, message: str = "", answers: Sequence[Answer] = ()
    ) -> None:
        super().__init__(app)
        self.title, self.message = title, message
        self._card, self._is_notice = FRect(), not answers
        self._is_focus_chosen = False
        self.pane = ScrollPane()
        self.answers = answers or [Answer(app.texts("window.close"), kind="primary")]

    def body(self, area: FRect) -> Iterable[Widget]:
        return ()

    def layout(self, area: FRect) -> Iterable[Widget]:
        padding = TIGHT_PADDING if self.app.is_tight else PADDING
        width = min(self.width, area.w - 2 * MARGIN)
        inner, around = width - 2 * PADDING, 2 * padding + CONTROL_HEIGHT + ANSWER_GAP
        words = sum(height + gap for _, _, height, gap in self._paragraphs(inner))
        height = min(around + words + self.body_height, area.h - 2 * MARGIN)
        self._card = centred(area, width, height)
        room = inset(self._card, PADDING, padding)
        row, count = cut_bottom(room, CONTROL_HEIGHT, ANSWER_GAP), len(self.answers)
        buttons = columns(cut_right(row, min(row.w, count * ANSWER_WIDTH_MAX)), count, 10)
        yield Card().at(self._card)
        least = words + min(self.body_height, self.body_height_min)
        yield from self.pane.around(room, self._contents, least)
        usual = self._primary or self.answers[0]
        for answer, place in zip(self.answers, buttons, strict=True):
            button = Button(answer.label, partial(self.give, answer), answer.kind)
            yield button.at(place, focus=answer is usual)

    def _paragraphs(self, width: float) -> Iterator[tuple[str, TextStyle, float, float]]:
        """The title and the message, each with its height and the gap below it."""
        for text, style, gap in ((self.title, self.title_style, 10), (self.message, BODY, 12)):
            if text:
                yield text, style, self.app.ruler.height(text, width, style), gap

    def _contents(self, room: FRect) -> Iterator[Widget]:
        for text, style, height, gap in self._paragraphs(room.w):
            yield Paragraph(text, style).at(cut_top(room, height, gap))
        yield from self.body(room)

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
