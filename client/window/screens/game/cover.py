"""The button that lies over the rack between turns, when two play at one screen."""

from collections.abc import Callable

from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.window.board.draw_tiles import ROUNDING
from stavrolexo.client.window.screens.game.players import faces_of
from stavrolexo.client.window.shared.faces import draw_ringed_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import centred, cut_left, cut_right, inset, rows
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import TextStyle
from stavrolexo.client.window.toolkit.paint.theme import mix
from stavrolexo.client.window.toolkit.widgets import Button
from stavrolexo.core.rules.tiles import RACK_SIZE

TILE_GAP = 3


class Cover(Button):
    """The face and name of the player on turn, and their tiles face down."""

    def __init__(
        self, app: App, snapshot: Snapshot, on_press: Callable[[], object], *, enabled: bool
    ) -> None:
        super().__init__(app.texts("one_screen.uncover"), on_press, "primary", enabled=enabled)
        seat = snapshot.rack_seat
        self._player, self._face = snapshot.names[seat], faces_of(app, snapshot)[seat]
        self._tiles = snapshot.game.rack_sizes[seat]

    def draw(self, canvas: Canvas) -> None:
        fill, ink = self.colours(canvas.theme)
        assert fill is not None
        room = inset(self.rect, self.rect.h * 0.14, self.rect.h * 0.09)
        canvas.box(self.rect, fill, self.rect.h * 0.2)
        self.draw_focus(canvas, self.rect.h * 0.2)
        draw_ringed_face(canvas, self._face, cut_left(room, room.h, 10), fill)
        name_style, style = TextStyle(room.h * 0.42, bold=True), TextStyle(room.h * 0.35)
        ruler = canvas.ruler
        width = max(ruler.width(self._player, name_style), ruler.width(self.name, style)) + 2
        upper, lower = rows(cut_left(room, min(width, room.w * 0.8), 10), 2, 0)
        canvas.text(self._player, upper, name_style, ink)
        canvas.text(self.name, lower, style, ink)
        side = min(room.h * 0.72, room.w / RACK_SIZE - TILE_GAP)
        for _ in range(self._tiles):
            back = centred(cut_right(room, side, TILE_GAP), side, side)
            canvas.box(back, mix(fill, ink, 0.28), side * ROUNDING)
            canvas.icon("star", back.center, mix(fill, ink, 0.6), side * 0.5)
