"""Cutting a screen into rectangles.

Everything is measured in units, not pixels. A screen is never smaller than 1024 by 600 units.
"""

from pygame import FRect

Point = tuple[float, float]

SMALLEST = (1024, 600)
ROOMY = (1200, 720)  # Up to this size a bigger window gives more room; beyond it, bigger things.
GAP = 12
CONTROL_HEIGHT = 42


def pixels_per_unit(window: tuple[int, int], surface: tuple[int, int]) -> float:
    """`window` is in the desktop's points, of which a dense screen has fewer than pixels."""
    width, height = window
    tightest = min(width / SMALLEST[0], height / SMALLEST[1])
    zoom = min(tightest, max(1.0, min(width / ROOMY[0], height / ROOMY[1])))
    return max(zoom * surface[0] / width, 0.1)


def cut_top(rect: FRect, height: float, gap: float = GAP) -> FRect:
    """Take a strip off `rect`, which shrinks by that and by `gap`. The other cuts do likewise."""
    strip = FRect(rect.x, rect.y, rect.w, height)
    rect.update(rect.x, rect.y + height + gap, rect.w, max(0, rect.h - height - gap))
    return strip


def cut_bottom(rect: FRect, height: float, gap: float = GAP) -> FRect:
    strip = FRect(rect.x, rect.bottom - height, rect.w, height)
    rect.h = max(0, rect.h - height - gap)
    return strip


def cut_left(rect: FRect, width: float, gap: float = GAP) -> FRect:
    strip = FRect(rect.x, rect.y, width, rect.h)
    rect.update(rect.x + width + gap, rect.y, max(0, rect.w - width - gap), rect.h)
    return strip


def cut_right(rect: FRect, width: float, gap: float = GAP) -> FRect:
    strip = FRect(rect.right - width, rect.y, width, rect.h)
    rect.w = max(0, rect.w - width - gap)
    return strip


def columns(rect: FRect, count: int, gap: float = GAP) -> list[FRect]:
    width = (rect.w - gap * (count - 1)) / max(count, 1)
    return [FRect(rect.x + (width + gap) * i, rect.y, width, rect.h) for i in range(count)]


def rows(rect: FRect, count: int, gap: float = GAP) -> list[FRect]:
    height = (rect.h - gap * (count - 1)) / max(count, 1)
    return [FRect(rect.x, rect.y + (height + gap) * i, rect.w, height) for i in range(count)]


def inset(rect: FRect, across: float, down: float | None = None) -> FRect:
    return rect.inflate(-2 * across, -2 * (across if down is None else down))


def centred(rect: FRect, width: float, height: float) -> FRect:
    return FRect(rect.centerx - width / 2, rect.centery - height / 2, width, height)
