"""Where everything goes on the game screen."""

from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.window.board.board_display import ASPECT
from stavrolexo.client.window.toolkit.geometry import centred, cut_left, cut_right, inset

MARGIN, GAP = 10, 8  # Between the columns, and between the cards of one.
SIDE_MIN, SIDE_MAX = 228, 330


class Columns(NamedTuple):
    players: FRect
    centre: FRect
    tools: FRect


def game_columns(area: FRect) -> Columns:
    """The board is as big as can be, and a column stands on each side of it."""
    room = inset(area, MARGIN)
    centre = min(room.h / ASPECT, room.w - 2 * (SIDE_MIN + MARGIN))
    side = min((room.w - centre) / 2 - MARGIN, SIDE_MAX)
    room = centred(room, centre + 2 * (side + MARGIN), centre * ASPECT)
    players, tools = cut_left(room, side, MARGIN), cut_right(room, side, MARGIN)
    return Columns(players, room, tools)
