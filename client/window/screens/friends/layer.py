"""Keeps the player present for friends, above every screen. It loads nothing until there is one."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from pygame import FRect

from stavrolexo.client.storage.home import home
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Widget

if TYPE_CHECKING:
    from stavrolexo.client.window.screens.friends.inbox import Inbox

START_AFTER_MS = 200  # The first screen comes first.


class FriendsLayer(Scene):
    def __init__(self, app: App, *, lan: bool = True) -> None:
        super().__init__(app)
        self.inbox: Inbox | None = None
        self._lan = lan
        self._start_ms: int | None = app.now_ms + START_AFTER_MS

    def start(self) -> "Inbox":
        from stavrolexo.client.window.screens.friends.inbox import Inbox

        self.inbox = self.inbox or Inbox(self.app, lan=self._lan)
        return self.inbox

    def update(self) -> None:
        if self.inbox:
            self.inbox.update()
        elif self._start_ms is None or not has_friends():
            return
        elif self.app.now_ms < self._start_ms:
            self.app.redraw_in(self._start_ms - self.app.now_ms)
        else:
            self._start_ms = None
            self.app.in_background(
                lambda: import_module(f"{__package__}.inbox"),
                lambda _: self.app.floating is self and self.start(),
            )

    def layout(self, area: FRect) -> Iterable[Widget]:
        return self.inbox.layout(area) if self.inbox else ()

    def on_close(self) -> None:
        if self.inbox:
            self.inbox.close()


def has_friends() -> bool:
    return (home() / "friends.json").exists()


def inbox_of(app: App) -> "Inbox":
    if not isinstance(app.floating, FriendsLayer):
        app.floating = FriendsLayer(app)
    return app.floating.start()


def inbox_if_started(app: App) -> "Inbox | None":
    return app.floating.inbox if isinstance(app.floating, FriendsLayer) else None
