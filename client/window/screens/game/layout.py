"""Where everything goes on the game screen."""

from typing import NamedTuple

from pygame import FRect

from stavrolexo.client.window.board.board_display import ASPECT
from stavrolexo.client.window.toolkit.geometry import centred, cut_left, cut_right, inset, is_tight

MARGIN, GAP = 10, 8  # Between the columns, and between the cards of one.
TIGHT_MARGIN = 6
SIDE_MIN, SIDE_MAX = 228, 330
COLUMN_HEIGHT = 580  # Beside a board that is lower than this, the columns reach beyond it.
SIDE_SHARE = 0.24  # Of a screen that is too narrow for SIDE_MIN: 204 units or more.


class Columns(NamedTuple):
    players: FRect
    centre: FRect
    tools: FRect


def game_columns(area: FRect) -> Columns:
    """The board is as big as can be, and a column stands on each side of it."""
    margin = TIGHT_MARGIN if is_tight(area) else MARGIN
    room = inset(area, margin)
    centre = min(room.h / ASPECT, room.w - 2 * (min(SIDE_MIN, area.w * SIDE_SHARE) + margin))
    side = min((room.w - centre) / 2 - margin, SIDE_MAX)
    room = centred(
        room, centre + 2 * (side + margin), max(centre * ASPECT, min(room.h, COLUMN_HEIGHT))
    )
    players, tools = cut_left(room, side, margin), cut_right(room, side, margin)
    room = centred(room, centre, centre * ASPECT)
    return Columns(players, room, tools)
