"""What the scenes on the way to a game with a friend have in common."""

from collections.abc import Iterator

from pygame import FRect

from stavrolexo.client.online.friends import Recognition, Standing, key_code
from stavrolexo.client.online.meeting import Meeting
from stavrolexo.client.online.wording import describe_friend
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.shared.terms import tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import cut_right
from stavrolexo.client.window.toolkit.page import Page, note, prose
from stavrolexo.client.window.toolkit.paint.fonts import BODY, STRONG
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, TextField, Widget
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import bundled_tile_set_names
from stavrolexo.core.text import NAME_LENGTH_MAX, clean_name

LOOK_AGAIN_MS = 150


class MeetingPage(Page):
    """Shows a meeting's progress, and gives way to its game. So does `opener`, the scene below."""

    def __init__(self, app: App, meeting: Meeting, opener: Scene | None) -> None:
        super().__init__(app)
        self.problem: Problem | None = None
        self.opener = opener
        self.shows_more = False  # Addresses and keys, which few players need.
        self._meeting: Meeting | None = meeting
        meeting.match.add_done_callback(lambda _: app.wake())

    def update(self) -> None:
        if not self._meeting:
            return
        if not self._meeting.match.done():
            self.app.redraw_in(LOOK_AGAIN_MS)
            return
        from stavrolexo.client.window.screens.game.scene import GameScene

        meeting, self._meeting = self._meeting, None
        try:
            match = meeting.match.result()
        except Problem as problem:
            self.problem = problem
        else:
            self.app.remove(self.opener or self, GameScene(self.app, match))

    def on_close(self) -> None:
        if self._meeting:
            self._meeting.abandon()

    def who(self, room: FRect, key: bytes, recognition: Recognition) -> Iterator[Widget]:
        """Whether we know this player and, if in doubt, the key's code to compare aloud."""
        is_suspect = is_in_doubt(recognition)
        style, colour = (STRONG, self.theme.bad) if is_suspect else (BODY, None)
        yield prose(self, room, describe_friend(recognition, self.texts), style, colour)
        if is_suspect or self.shows_more:
            yield note(self, room, self.texts("meeting.their_key", code=key_code(key)))

    def more_button(self, row: FRect) -> Widget:
        """It takes what it needs off the right of `row`."""
        label = self.texts("meeting.less" if self.shows_more else "meeting.more")
        button = Button(label, lambda: setattr(self, "shows_more", not self.shows_more), "quiet")
        return button.at(cut_right(row, self.app.ruler.width(label, STRONG) + 32, 8))


class NameField(TextField):
    """The player's name, kept in the settings once it is used."""

    def __init__(self, app: App) -> None:
        super().__init__(app.settings.name, app.texts("meeting.name"), NAME_LENGTH_MAX)
        self._app = app

    def settled_name(self) -> str:
        name = clean_name(self.text) or self._app.settings.name
        if name != self._app.settings.name:
            self._app.change_settings(name=name)
        return name


def is_in_doubt(recognition: Recognition) -> bool:
    return recognition.standing in (Standing.NEW_KEY, Standing.BLOCKED)


def tiles_label(texts: Texts, name: str) -> str:
    return tile_set_options(texts, name)[name] if name in bundled_tile_set_names() else name
