"""The base of every screen and dialog."""

from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.layer import Layer
from stavrolexo.client.window.toolkit.paint.theme import Theme


class Scene(Layer):
    app: App

    def __init__(self, app: App) -> None:
        super().__init__(app)

    @property
    def texts(self) -> Texts:
        return self.app.texts

    @property
    def theme(self) -> Theme:
        return self.app.theme
