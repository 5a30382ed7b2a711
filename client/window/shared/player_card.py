"""Where the player says who they are."""

from collections.abc import Iterable

from pygame import FRect

from stavrolexo.client.window.shared.faces import FacePicker, own_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, cut_top
from stavrolexo.client.window.toolkit.widgets import TextField, Widget
from stavrolexo.core.faces import Face
from stavrolexo.core.text import NAME_LENGTH_MAX, clean_name


def own_name_field(app: App) -> TextField:
    """It stores the name as it is typed. An empty field leaves the last name standing."""

    def rename(typed: str) -> None:
        if name := clean_name(typed):
            # A face that was never chosen goes with the name, and would change at every letter.
            app.change_settings(name=name, face=own_face(app).value)

    hint = app.texts("settings.name")
    return TextField(app.settings.name, hint, NAME_LENGTH_MAX, on_change=rename)


class PlayerCard(FacePicker):
    """A name and every face. It stays open until both are as the player wants them."""

    body_height = FacePicker.body_height + CONTROL_HEIGHT + 16

    def __init__(self, app: App) -> None:
        super().__init__(app, own_face(app), lambda face: app.change_settings(face=face.value))
        self.title = app.texts("menu.player")
        self.answers = [Answer(app.texts("window.done"), kind="primary")]
        self.focus = self.name = own_name_field(app)

    def body(self, area: FRect) -> Iterable[Widget]:
        yield self.name.at(cut_top(area, CONTROL_HEIGHT, 16))
        yield from super().body(area)

    def _pick(self, face: Face) -> None:
        self.face = face
        self.on_pick(face)
