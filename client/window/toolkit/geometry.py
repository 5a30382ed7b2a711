"""Cutting a screen into rectangles.

Everything is measured in units, not pixels. Larger text makes the unit larger, so that everything
keeps its proportions and a screen has fewer units: never fewer than TIGHTEST.
"""

from pygame import FRect

Point = tuple[float, float]

SMALLEST = (1024, 600)  # The least room at the usual text size.
TIGHTEST = (850, 460)  # The least at any: a little under a 1366 by 768 screen's, at 150%.
ROOMY = (1200, 720)  # Up to this size a bigger window gives more room; beyond it, bigger things.
GAP = 12
CONTROL_HEIGHT = 42


def points_per_unit(window: tuple[int, int], text_size: int = 100) -> float:
    """`text_size` is per cent. A window too small for it gets the largest that it has room for."""

    def fitting(room: tuple[int, int]) -> float:
        return min(window[0] / room[0], window[1] / room[1])

    usual = min(fitting(SMALLEST), max(1.0, fitting(ROOMY)))
    return min(usual * text_size / 100, fitting(TIGHTEST))


def has_room_for(window: tuple[int, int], text_size: int) -> bool:
    return points_per_unit(window, text_size) >= points_per_unit(window) * text_size / 100


def pixels_per_unit(
    window: tuple[int, int], surface: tuple[int, int], text_size: int = 100
) -> float:
    """`window` is in the desktop's points, of which a dense screen has fewer than pixels."""
    return max(points_per_unit(window, text_size) * surface[0] / window[0], 0.1)


def is_tight(area: FRect) -> bool:
    """Whether large text has left a whole screen less than its usual room."""
    return area.w < SMALLEST[0] - 1 or area.h < SMALLEST[1] - 1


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
