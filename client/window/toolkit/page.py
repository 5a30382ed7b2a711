"""The frame of an ordinary screen: a title, and a way back."""

from collections.abc import Iterable

from pygame import FRect

from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    cut_left,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.fonts import TITLE
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Label, Widget


class Page(Scene):
    width_max: float = 976

    def title(self) -> str:
        raise NotImplementedError

    def body(self, area: FRect) -> Iterable[Widget]:
        """The widgets under the title. `area` is at least 506 units high."""
        raise NotImplementedError

    def layout(self, area: FRect) -> Iterable[Widget]:
        room = inset(area, 24, 18)
        room = centred(room, min(room.w, self.width_max), room.h)
        bar = cut_top(room, CONTROL_HEIGHT, 16)
        back = Button(self.texts("window.back"), self.back, icon="left").at(cut_left(bar, 104, 18))
        yield Label(self.title(), TITLE).at(bar)
        yield from self.body(room)
        yield back  # Last, so that Tab reaches the page's own controls first.
