"""The frame of an ordinary screen: a title and a way back, and rows and paragraphs to fill it."""

from collections.abc import Iterable

from pygame import FRect

from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    cut_left,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.fonts import BODY, SMALL, STRONG, TITLE, TextStyle
from stavrolexo.client.window.toolkit.paint.theme import Colour
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Label, Paragraph, ScrollPane, Widget

LABEL_WIDTH = 190


class Page(Scene):
    """A body that reaches below its area scrolls."""

    width_max: float = 976
    # The body gets this height even if it must scroll. With 0 it gets what there is: 380 or more.
    height_min: float = 506

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.pane = ScrollPane()

    def title(self) -> str:
        raise NotImplementedError

    def body(self, area: FRect) -> Iterable[Widget]:
        """The widgets under the title. `area` is at least 800 units wide, if `width_max` allows."""
        raise NotImplementedError

    def beside_title(self, bar: FRect) -> Iterable[Widget]:
        """Widgets that are cut off the right of the title's bar."""
        return ()

    def layout(self, area: FRect) -> Iterable[Widget]:
        is_tight = self.app.is_tight
        room = inset(area, 24, 12 if is_tight else 18)
        room = centred(room, min(room.w, self.width_max), room.h)
        bar = cut_top(room, CONTROL_HEIGHT, 12 if is_tight else 16)
        back = Button(self.texts("window.back"), self.back, icon="left").at(cut_left(bar, 104, 18))
        beside = list(self.beside_title(bar))
        yield Label(self.title(), TITLE).at(bar)
        yield from self.pane.around(room, self.body, self.height_min)
        yield from beside
        yield back  # Last, so that Tab reaches the page's own controls first.


def labelled(room: FRect, label: str, widget: Widget) -> Iterable[Widget]:
    row = cut_top(room, CONTROL_HEIGHT, 14)
    return Label(label, STRONG).at(cut_left(row, LABEL_WIDTH)), widget.at(row)


def prose(
    scene: Scene,
    room: FRect,
    text: str,
    style: TextStyle = BODY,
    colour: Colour | None = None,
    gap: float = 12,
) -> Widget:
    """A paragraph that takes what it needs off the top of `room`."""
    height = scene.app.ruler.height(text, room.w, style)
    return Paragraph(text, style, colour).at(cut_top(room, height, gap))


def note(scene: Scene, room: FRect, text: str) -> Widget:
    return prose(scene, room, text, SMALL, scene.theme.muted)
