"""A surface that is drawn on in units, and is sharp at any scale."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pygame import FRect, Rect, Surface

from stavrolexo.client.window.toolkit.geometry import Point
from stavrolexo.client.window.toolkit.paint import shapes
from stavrolexo.client.window.toolkit.paint.fonts import BODY, CAP_HEIGHT, Ruler, TextStyle, render
from stavrolexo.client.window.toolkit.paint.icons import icon
from stavrolexo.client.window.toolkit.paint.theme import Colour, Theme

Align = Literal["left", "centre", "right"]
RADIUS = 9


class Written(NamedTuple):
    """A line that was drawn, with the box round its capitals."""

    text: str
    rect: FRect
    is_cut: bool
    size_share: float = 1  # Less than 1 if it was made smaller to fit.


class Still:
    """The pixels of something that is slow to draw and seldom changes."""

    def __init__(self) -> None:
        self.key: object = None
        self.picture = Surface((0, 0))
        self.written: list[Written] = []


class Canvas:
    def __init__(self, surface: Surface, theme: Theme, scale: float = 1.0) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale
        self.ruler = Ruler(scale)
        self.written: list[Written] = []

    @property
    def area(self) -> FRect:
        return FRect(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return Rect(left, top, right - left, bottom - top)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def reuse(self, still: Still, rect: FRect, key: object, paint: Callable[[], object]) -> None:
        """Let `paint` fill `rect`, unless `still` holds what it painted there for this `key`."""
        place = self.pixels(rect).clip(self.surface.get_rect())
        if still.key == (key := (key, place, self.surface.get_clip(), self.theme, self.scale)):
            self.surface.blit(still.picture, place)
            self.written += still.written
        else:
            start = len(self.written)
            paint()
            still.key, still.written = key, self.written[start:]
            still.picture = self.surface.subsurface(place).copy()

    def box(self, rect: FRect, colour: Colour, radius: float = RADIUS) -> None:
        shapes.rounded(self.surface, self.pixels(rect), colour, round(radius * self.scale))

    def outline(
        self, rect: FRect, colour: Colour, radius: float = RADIUS, stroke: float = 1
    ) -> None:
        stroke_px = max(1, round(stroke * self.scale))
        radius_px = round(radius * self.scale)
        shapes.rounded(self.surface, self.pixels(rect), colour, radius_px, stroke_px)

    def plate(self, rect: FRect, colour: Colour, edge: Colour) -> None:
        place, radius_px = self.pixels(rect), round(RADIUS * self.scale)
        if min(place.size) > 0:
            picture = shapes.plate(place.size, colour, edge, radius_px, max(1, round(self.scale)))
            self.surface.blit(picture, place)

    def card(self, rect: FRect, radius: float = 12) -> None:
        self.box(rect, self.theme.card, radius)
        self.outline(rect, self.theme.line, radius)

    def line(self, points: Sequence[Point], colour: Colour, stroke: float = 2) -> None:
        """A smooth line through `points`. One point is a dot; no `stroke` fills the polygon."""
        xs, ys = ([point[axis] * self.scale for point in points] for axis in (0, 1))
        margin = stroke * self.scale + 1
        left, top = int(min(xs) - margin), int(min(ys) - margin)
        size = (int(max(xs) + margin) - left + 1, int(max(ys) + margin) - top + 1)
        path = [(x - left, y - top) for x, y in zip(xs, ys, strict=True)]
        self.surface.blit(shapes.trace(size, [path], colour, stroke * self.scale), (left, top))

    def icon(self, name: str, centre: Point, colour: Colour, side: float = 20) -> None:
        picture = icon(name, max(1, round(side * self.scale)), colour)
        x, y = (round(part * self.scale - picture.width / 2) for part in centre)
        self.surface.blit(picture, (x, y))

    def text(
        self,
        text: str,
        rect: FRect,
        style: TextStyle = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> FRect:
        """One line, centred on the height of `rect` and made to fit it. Returns where it went."""
        wanted = style
        shown, style = self.ruler.fit(text, rect.w, style)
        size_px = self.ruler.size_px(style)
        picture = render(shown, size_px, style.bold, colour or self.theme.text)
        width, height = picture.width / self.scale, style.size * CAP_HEIGHT
        x = rect.x + (rect.w - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        baseline = round(rect.centery * self.scale + size_px * CAP_HEIGHT / 2)
        place = FRect(x, rect.centery - height / 2, width, height)
        if self.surface.blit(picture, (round(x * self.scale), baseline - size_px)):
            seen = FRect([part / self.scale for part in self.surface.get_clip()])
            share = style.size / wanted.size
            self.written.append(Written(text, place.clip(seen), shown != text, share))
        return place

    def label(
        self,
        text: str,
        rect: FRect,
        style: TextStyle = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> None:
        """Like `text`, but in several close lines if one is too long and `rect` has the height."""
        lines, pitch = self.ruler.wrap(text, rect.w + 1 / self.scale, style), style.size * 1.15
        if len(lines) * pitch > rect.h or " ".join(lines) != text:
            lines = (text,)
        top = rect.centery - len(lines) * pitch / 2
        for number, line in enumerate(lines):
            self.text(
                line, FRect(rect.x, top + number * pitch, rect.w, pitch), style, colour, align
            )

    def paragraph(
        self,
        text: str,
        rect: FRect,
        style: TextStyle = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> float:
        """Wrapped lines from the top of `rect`, cut short if need be. Returns their height."""
        lines = list(self.ruler.wrap(text, rect.w, style))
        room = max(1, int((rect.h + 1) / style.line_height))
        lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
        for number, line in enumerate(lines):
            place = FRect(rect.x, rect.y + number * style.line_height, rect.w, style.line_height)
            self.text(line, place, style, colour, align)
        return len(lines) * style.line_height
