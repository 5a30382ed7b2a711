"""What every widget can do, and the widgets that only show something."""

from collections.abc import Callable
from typing import Self

import pygame
from pygame import FRect

from stavrolexo.client.window.toolkit.geometry import Point, inset
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.canvas import RADIUS, Align, Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, Ruler, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour


class Widget:
    takes_input = False
    takes_focus = True  # Of those that take input: whether a click also moves the focus here.
    pointer_shape = pygame.SYSTEM_CURSOR_HAND

    def __init__(self, name: str = "", *, enabled: bool = True) -> None:
        self.name = name  # What a player would call it.
        self.enabled = enabled
        self.tip = ""
        self.rect = FRect()
        self.clip: FRect | None = None  # All that can be seen of the pane that scrolls it.
        self.wants_focus = False
        # The scene keeps these up to date.
        self.ruler = Ruler(1)
        self.pointer: Point | None = None
        self.is_pressed = False
        self.has_focus = False
        self.shows_focus = False

    def at(self, rect: FRect, *, focus: bool = False) -> Self:
        """Place the widget. With `focus` it gets the keyboard while nothing else has it."""
        self.rect, self.wants_focus, self.clip = rect.copy(), focus, None
        return self

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_focus(self, canvas: Canvas, radius: float = RADIUS) -> None:
        if self.shows_focus:
            canvas.outline(inset(self.rect, -3), canvas.theme.accent, radius + 3, 2)

    def draw_on_top(self, canvas: Canvas) -> None:
        """For what must cover the widgets that come later, such as a dragged tile."""

    def settle(self) -> None:
        """Called after each layout, once `rect` and `ruler` are known."""

    @property
    def zones(self) -> list[FRect]:
        """The parts of `rect` that answer to the pointer."""
        return [self.rect]

    def covers(self, point: Point) -> bool:
        is_seen = self.clip is None or self.clip.collidepoint(point)
        return is_seen and any(zone.collidepoint(point) for zone in self.zones)

    def press(self, point: Point, clicks: int) -> None:
        """The left button went down here, for the `clicks`th time in quick succession."""

    def drag(self, point: Point) -> None:
        """The pointer moved with the button still down."""

    def release(self, point: Point) -> None:
        if self.covers(point):
            self.activate()

    def right_click(self, point: Point) -> None:
        """The right button went down here."""

    def scroll(self, steps: float) -> bool:
        """The wheel turned; upwards is positive. Say whether that moved anything."""
        return False

    def activate(self) -> bool:
        """Do what a click, Enter or Space does, and say whether that is anything."""
        return False

    def key(self, key: Key) -> bool:
        """Say whether the key was used."""
        return key == Key(pygame.K_RETURN) and self.activate()

    def type_text(self, text: str) -> bool:
        return text == " " and self.activate()


class Label(Widget):
    """One line of text; or more, if it is too long and there is the height."""

    def __init__(
        self,
        text: str,
        style: TextStyle = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> None:
        super().__init__(text)
        self.style, self.colour, self.align = style, colour, align

    def draw(self, canvas: Canvas) -> None:
        canvas.label(self.name, self.rect, self.style, self.colour, self.align)


class Paragraph(Label):
    """Wrapped text. `Ruler.height` says how much room it needs."""

    def draw(self, canvas: Canvas) -> None:
        canvas.paragraph(self.name, self.rect, self.style, self.colour, self.align)


class Card(Widget):
    """A panel for later widgets to stand on."""

    def draw(self, canvas: Canvas) -> None:
        canvas.card(self.rect)


class Drawing(Widget):
    """Whatever `paint` draws in the widget's rectangle."""

    def __init__(self, paint: Callable[[Canvas, FRect], object]) -> None:
        super().__init__()
        self._paint = paint

    def draw(self, canvas: Canvas) -> None:
        self._paint(canvas, self.rect.copy())


class ProgressBar(Widget):
    """A bar that is filled to `share`, from 0 to 1."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.share = min(max(share, 0), 1)

    def draw(self, canvas: Canvas) -> None:
        x, y, width, height = self.rect
        canvas.box(self.rect, canvas.theme.line, height)
        canvas.box(FRect(x, y, width * self.share, height), canvas.theme.accent, height)
