"""A quiet way to what few players need."""

from stavrolexo.client.window.toolkit.geometry import inset
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, Ruler
from stavrolexo.client.window.toolkit.widgets import Button


class Link(Button):
    """A button that is only its words, in the accent's colour."""

    HEIGHT = 24

    def width(self, ruler: Ruler) -> float:
        return ruler.width(self.name, CAPTION) + 14

    def draw(self, canvas: Canvas) -> None:
        if self.pointer:
            canvas.box(self.rect, canvas.theme.accent_soft, 6)
        self.draw_focus(canvas, 6)
        canvas.text(self.name, inset(self.rect, 6, 0), CAPTION, canvas.theme.accent, "centre")
