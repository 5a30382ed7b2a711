"""Small line charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from pygame import FRect

from stavrolexo.client.window.toolkit.geometry import Point
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour

AXIS = TextStyle(11)
AXIS_WIDTH = 36


@dataclass(frozen=True)
class Plot:
    """`count` evenly spaced values, from `low` to `high`, spread over `rect`."""

    rect: FRect
    count: int
    low: int
    high: int

    def x(self, index: int) -> float:
        return self.rect.x + self.rect.w * (index / (self.count - 1) if self.count > 1 else 0.5)

    def y(self, value: float) -> float:
        return self.rect.bottom - self.rect.h * (value - self.low) / (self.high - self.low)

    def points(self, values: Sequence[int]) -> list[Point]:
        return [(self.x(index), self.y(value)) for index, value in enumerate(values)]

    def index_at(self, x: float) -> int:
        return min(
            max(round((x - self.rect.x) / self.rect.w * (self.count - 1)), 0), self.count - 1
        )


def round_bounds(values: Sequence[int], step: int) -> tuple[int, int]:
    """The multiples of `step` just outside `values`, never equal."""
    low, high = floor(min(values) / step) * step, ceil(max(values) / step) * step
    return low, max(high, low + step)


def draw_level(canvas: Canvas, plot: Plot, value: int, label: str) -> None:
    """A line across the plot, with its label in the AXIS_WIDTH to the left."""
    y, theme = plot.y(value), canvas.theme
    canvas.box(FRect(plot.rect.x, y, plot.rect.w, 1), theme.line, 0)
    place = FRect(plot.rect.x - AXIS_WIDTH, y - 8, AXIS_WIDTH - 7, 16)
    canvas.text(label, place, AXIS, theme.muted, "right")


def draw_dot(canvas: Canvas, point: Point, colour: Colour, radius: float = 3) -> None:
    canvas.box(FRect(point[0] - radius, point[1] - radius, 2 * radius, 2 * radius), colour, radius)
