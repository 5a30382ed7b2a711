"""What the scenes on the way to a game with a friend have in common."""

from collections.abc import Callable, Iterable, Iterator

from pygame import FRect

from stavrolexo.client.online.friends import Recognition, Standing, find_friend, key_code
from stavrolexo.client.online.meeting import Meeting
from stavrolexo.client.online.wording import describe_friend
from stavrolexo.client.text.plain_trouble import plainly
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.shared.faces import Portrait, own_face_chooser
from stavrolexo.client.window.shared.link import Link
from stavrolexo.client.window.shared.terms import tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import LABEL_WIDTH, Page, note, prose
from stavrolexo.client.window.toolkit.paint.fonts import BODY, HEADING, STRONG
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Card, Label, Paragraph, TextField, Widget
from stavrolexo.core.faces import face_for
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import bundled_tile_set_names
from stavrolexo.core.text import NAME_LENGTH_MAX, clean_name

LOOK_AGAIN_MS = 150
FACE_SIDE = 64

Filler = Callable[[FRect], Iterable[Widget]]


class PlainPage(Page):
    """Addresses, keys and the like, which few players need, show only after a click on More."""

    height_min = 0
    shows_more = False

    def beside_title(self, bar: FRect) -> Iterable[Widget]:
        label = self.texts("meeting.less" if self.shows_more else "meeting.more")
        link = Link(label, lambda: setattr(self, "shows_more", not self.shows_more))
        place = cut_right(bar, link.width(self.app.ruler))
        yield link.at(centred(place, place.w, Link.HEIGHT))

    def explain(self, problem: Problem) -> str:
        return self.texts.explain(problem) if self.shows_more else plainly(problem, self.texts)

    def cards(self, area: FRect, *parts: tuple[FRect, Filler]) -> list[Widget]:
        """Cards side by side off the top of `area`, all as high as the fullest needs."""
        padding = 16 if self.app.is_tight else 24
        widgets = [widget for column, fill in parts for widget in fill(inset(column, padding))]
        row = cut_top(area, max(each.rect.bottom for each in widgets) + padding - area.y, 14)
        return [*(Card().at(FRect(part.x, row.y, part.w, row.h)) for part, _ in parts), *widgets]


class MeetingPage(PlainPage):
    """Shows a meeting's progress, and gives way to its game. So does `opener`, the scene below."""

    def __init__(self, app: App, meeting: Meeting, opener: Scene | None) -> None:
        super().__init__(app)
        self.problem: Problem | None = None
        self.opener = opener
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

    def introduce(self, room: FRect, key: bytes, name: str, doing: str) -> Iterator[Widget]:
        """A player's face and name, as we know them, and what they are `doing`."""
        friend, ruler = find_friend(key), self.app.ruler
        face = friend.shown_face if friend else face_for(name)
        name = friend.nickname if friend and friend.nickname else name
        width = room.w - FACE_SIDE - 14
        upper, lower = ruler.height(name, width, HEADING), ruler.height(doing, width)
        row = cut_top(room, max(upper + lower, FACE_SIDE))
        yield Portrait(face).at(cut_left(row, FACE_SIDE, 14))
        row = centred(row, row.w, upper + lower)
        yield Paragraph(name, HEADING).at(cut_top(row, upper, 0))
        yield Paragraph(doing).at(row)

    def who(self, room: FRect, key: bytes, recognition: Recognition) -> Iterator[Widget]:
        """Whether we know this player and, under More, the key's code to compare aloud."""
        is_suspect = is_in_doubt(recognition)
        style, colour = (STRONG, self.theme.bad) if is_suspect else (BODY, None)
        yield prose(self, room, describe_friend(recognition, self.texts), style, colour)
        if self.shows_more:
            yield note(self, room, self.texts("meeting.their_key", code=key_code(key)))


class NameField(TextField):
    """The player's name, kept in the settings once it is used."""

    def __init__(self, app: App) -> None:
        super().__init__(app.settings.name, app.texts("meeting.name"), NAME_LENGTH_MAX)
        self._app = app

    def with_face(self, room: FRect) -> Iterator[Widget]:
        """A labelled row off the top of `room`, where the player's face can be changed too."""
        row = cut_top(room, CONTROL_HEIGHT, 14)
        yield Label(self.name, STRONG).at(cut_left(row, LABEL_WIDTH))
        face = inset(cut_right(row, CONTROL_HEIGHT, 14), -4)
        yield from (self.at(row), own_face_chooser(self._app).at(face))

    def settled_name(self) -> str:
        name = clean_name(self.text) or self._app.settings.name
        if name != self._app.settings.name:
            self._app.change_settings(name=name)
        return name


def is_in_doubt(recognition: Recognition) -> bool:
    return recognition.standing in (Standing.NEW_KEY, Standing.BLOCKED)


def tiles_label(texts: Texts, name: str) -> str:
    return tile_set_options(texts, name)[name] if name in bundled_tile_set_names() else name
