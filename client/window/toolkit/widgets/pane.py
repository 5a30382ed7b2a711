"""Other widgets, which scroll together when they need more height than there is."""

from collections.abc import Callable, Iterable

from pygame import FRect

from stavrolexo.client.window.toolkit.geometry import Point, centred, inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.theme import mix
from stavrolexo.client.window.toolkit.widgets.base import Widget
from stavrolexo.client.window.toolkit.widgets.scrolling import Scrolling

BAR_ROOM = 20
RIM = 5  # A focus ring reaches this far beyond its widget.


class ScrollPane(Scrolling):
    """Make it once, and `yield from pane.around(...)`. Its bar stands right of what it holds."""

    takes_focus = False

    def __init__(self) -> None:
        super().__init__()
        self.view = FRect()
        self._height = 0.0

    @property
    def content_height(self) -> float:
        return self._height

    def around(
        self, view: FRect, fill: Callable[[FRect], Iterable[Widget]], height_min: float = 0
    ) -> list[Widget]:
        """What `fill` puts in a room as big as `view`, or `height_min` high if that is more.

        If that reaches below `view` it scrolls, and this pane is the last of the widgets.
        """
        self.view = view.copy()
        self.at(FRect(view.right + 2, view.y, BAR_ROOM, view.h))
        room = FRect(view.x, view.y - self.offset, view.w, max(view.h, height_min))
        widgets = list(fill(room.copy()))
        bottom = max((widget.rect.bottom for widget in widgets), default=room.y)
        self._height = bottom - room.y if bottom - room.y > view.h + 1 else 0
        if self.offset > self.overflow + 1:
            self.offset = self.overflow
            return self.around(view, fill, height_min)
        if not self.overflow:
            return widgets
        for widget in widgets:
            widget.clip = inset(view, -RIM)
        return [*widgets, self]

    def reveal(self, rect: FRect) -> None:
        """Scroll no further than it takes to show `rect`, or at least its top."""
        below, above = rect.bottom - self.view.bottom, rect.top - self.view.top
        self.scroll_to(self.offset + min(above, max(0, below)))

    def press(self, point: Point, clicks: int) -> None:
        self._holds_bar = True
        self.drag(point)

    def draw(self, canvas: Canvas) -> None:
        theme, track = canvas.theme, centred(self.rect, 8, self.rect.h)
        canvas.box(track, theme.line, 4)
        colour = theme.accent if self.pointer else mix(theme.muted, theme.line, 0.25)
        canvas.box(self.thumb(track), colour, 4)
        self.draw_focus(canvas, 6)
