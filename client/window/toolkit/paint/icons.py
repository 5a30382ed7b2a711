"""Small pictures, as paths on a grid of 24 by 24."""

import math
from functools import lru_cache

from pygame import Surface

from stavrolexo.client.window.toolkit.geometry import Point
from stavrolexo.client.window.toolkit.paint.shapes import trace
from stavrolexo.client.window.toolkit.paint.theme import Colour

GRID = 24
STROKE = 2.1

Path = list[Point]


def _line(*numbers: float) -> Path:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Path:
    """Degrees run clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _star() -> Path:
    spokes = ((11 if i % 2 == 0 else 4.7, math.pi * i / 5) for i in range(10))
    return [(12 + size * math.sin(turn), 12.8 - size * math.cos(turn)) for size, turn in spokes]


_BUBBLE = _line(3, 4, 21, 4, 21, 16, 11, 16, 6, 21, 6, 16, 3, 16, 3, 4)

_SOLID: dict[str, list[Path]] = {
    "star": [_star()],
    "play": [_line(7, 4, 20, 12, 7, 20)],
    "more": [_arc(x, 12, 2.1) for x in (4.5, 12, 19.5)],
    "turn": [_line(2, 9, 11, 9, 11, 3, 22, 12, 11, 21, 11, 15, 2, 15)],
}

_OUTLINED: dict[str, list[Path]] = {
    "left": [_line(15, 5, 8, 12, 15, 19)],
    "right": [_line(9, 5, 16, 12, 9, 19)],
    "first": [_line(18, 5, 11, 12, 18, 19), _line(6, 5, 6, 19)],
    "last": [_line(6, 5, 13, 12, 6, 19), _line(18, 5, 18, 19)],
    "across": [_line(4, 12, 20, 12), _line(13, 5, 20, 12, 13, 19)],
    "down": [_line(12, 4, 12, 20), _line(5, 13, 12, 20, 19, 13)],
    "check": [_line(4, 13, 9.5, 18.5, 20, 6)],
    "close": [_line(6, 6, 18, 18), _line(18, 6, 6, 18)],
    "plus": [_line(12, 5, 12, 19), _line(5, 12, 19, 12)],
    "pause": [_line(8, 5, 8, 19), _line(16, 5, 16, 19)],
    "flag": [_line(5, 21, 5, 4, 19, 4, 15.5, 9, 19, 14, 5, 14)],
    "clock": [_arc(12, 12, 9), _line(12, 7, 12, 12, 15.5, 14)],
    "search": [_arc(10.5, 10.5, 6.5), _line(15.5, 15.5, 20.5, 20.5)],
    "help": [_arc(12, 12, 10), [*_arc(12, 9.5, 3, 190, 420), (12, 13.5)], _line(12, 17.2)],
    "warning": [_line(12, 3, 22, 20, 2, 20, 12, 3), _line(12, 10, 12, 13.5), _line(12, 17)],
    "hint": [
        [*_arc(12, 9.5, 6.5, 125, 415), *_line(15, 17, 9, 17, 8.3, 14.8)],
        _line(10, 21, 14, 21),
    ],
    "recall": [_line(9, 4, 4, 9, 9, 14), [(4, 9), *_arc(14.5, 14.5, 5.5, -90, 90), (10, 20)]],
    "shuffle": [
        _line(3, 7, 7, 7, 15, 17, 21, 17),
        _line(3, 17, 7, 17, 15, 7, 21, 7),
        _line(18, 4, 21, 7, 18, 10),
        _line(18, 14, 21, 17, 18, 20),
    ],
    "sort": [_line(4, 6, 10, 6), _line(4, 12, 15, 12), _line(4, 18, 20, 18)],
    "list": [_line(4, y) for y in (6, 12, 18)] + [_line(9, y, 21, y) for y in (6, 12, 18)],
    "computer": [
        _line(3, 4, 21, 4, 21, 16, 3, 16, 3, 4),
        _line(12, 16, 12, 20),
        _line(8, 20, 16, 20),
    ],
    "home": [_line(4, 10, 12, 3, 20, 10, 20, 21, 15, 21, 15, 14, 9, 14, 9, 21, 4, 21, 4, 10)],
    "enter": [
        _line(14, 4, 20, 4, 20, 20, 14, 20),
        _line(3, 12, 15, 12),
        _line(10, 7, 15, 12, 10, 17),
    ],
    "settings": [_line(3, 7, 12, 7), _arc(16, 7, 3.2), _line(12, 17, 21, 17), _arc(8, 17, 3.2)],
    "edit": [_line(4, 20, 5, 15, 16, 4, 20, 8, 9, 19, 4, 20), _line(13.5, 6.5, 17.5, 10.5)],
    "copy": [_line(9, 9, 20, 9, 20, 20, 9, 20, 9, 9), _line(5, 15, 4, 15, 4, 4, 15, 4, 15, 5)],
    "save": [
        _line(12, 3, 12, 15),
        _line(7, 10, 12, 15, 17, 10),
        _line(4, 16, 4, 20, 20, 20, 20, 16),
    ],
    "delete": [
        _line(4, 7, 20, 7),
        _line(6, 7, 7, 21, 17, 21, 18, 7),
        _line(9, 7, 9, 3, 15, 3, 15, 7),
    ],
    "sound": [_line(3, 9, 7, 9, 12, 5, 12, 19, 7, 15, 3, 15, 3, 9), _arc(12, 12, 8, -40, 40)],
    "mute": [
        _line(3, 9, 7, 9, 12, 5, 12, 19, 7, 15, 3, 15, 3, 9),
        _line(16.5, 9.5, 21.5, 14.5),
        _line(21.5, 9.5, 16.5, 14.5),
    ],
    "chat": [_BUBBLE],
    "chat_off": [_BUBBLE, _line(9.5, 7.5, 14.5, 12.5), _line(14.5, 7.5, 9.5, 12.5)],
    "picture": [
        _line(3, 4, 21, 4, 21, 20, 3, 20, 3, 4),
        _line(3, 17, 9, 11, 18, 20),
        _arc(15.5, 9.5, 1.4),
    ],
    "theme": [[*_arc(12, 12, 9, 5, 265), *_arc(16.3, 7.7, 6.9, 222, 48)]],
    "send": [_line(21, 3, 3, 10.5, 10.5, 13.5, 13.5, 21, 21, 3), _line(21, 3, 10.5, 13.5)],
    "undo": [_arc(12.5, 12.5, 8, 205, 510), _line(4, 3.5, 4.6, 9.6, 10.6, 9)],
    "people": [
        _arc(9, 8, 3.5),
        _arc(9, 21, 6.5, 185, 355),
        _arc(15.5, 8, 3.5, -70, 70),
        _arc(15.5, 21, 6.5, 295, 355),
    ],
    "quit": [_arc(12, 13, 8, -50, 230), _line(12, 3, 12, 12)],
    "calendar": [
        _line(4, 5, 20, 5, 20, 21, 4, 21, 4, 5),
        _line(4, 10, 20, 10),
        _line(8, 3, 8, 6),
        _line(16, 3, 16, 6),
    ],
    "cards": [_line(3, 8, 16, 8, 16, 21, 3, 21, 3, 8), _line(8, 4, 21, 4, 21, 16)],
    "shield": [
        _line(12, 2.5, 20, 5.5, 20, 13, 17.5, 18, 12, 22, 6.5, 18, 4, 13, 4, 5.5, 12, 2.5),
        _line(8.5, 12, 11, 14.5, 15.5, 9.5),
    ],
}


@lru_cache(maxsize=128)
def icon(name: str, side: int, colour: Colour) -> Surface:
    zoom = side / GRID
    paths = [[(x * zoom, y * zoom) for x, y in path] for path in (_SOLID | _OUTLINED)[name]]
    return trace((side, side), paths, colour, 0 if name in _SOLID else STROKE * zoom)
