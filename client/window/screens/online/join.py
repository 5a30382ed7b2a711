"""Finding a friend's game: by code, invite or address, or in the live list of the LAN."""

import re
from collections.abc import Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.online.joining import Joining, JoinOptions
from stavrolexo.client.online.relay_choice import with_relays
from stavrolexo.client.online.wording import turn_length
from stavrolexo.client.window.screens.online.joining import JoiningScene
from stavrolexo.client.window.screens.online.meeting import NameField, tiles_label
from stavrolexo.client.window.shared.relay_consent import ask_consent
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.clipboard import PASTE_LENGTH_MAX, pasted_text
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from stavrolexo.client.window.toolkit.page import LABEL_WIDTH, Page, labelled, note, prose
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Card,
    Label,
    ListView,
    TextField,
    Widget,
)
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.code import in_groups
from stavrolexo.protocol.net.discovery.announcement import Announcement
from stavrolexo.protocol.net.discovery.open_games import Discovery, FoundGame
from stavrolexo.protocol.net.invite import Target, parse_target

HINT_AFTER_MS = 5_000
LOOK_AGAIN_MS = 400


class JoinScene(Page):
    width_max = 860

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.name = NameField(app)
        self.address = TextField(
            "",
            self.texts("join.placeholder"),
            PASTE_LENGTH_MAX,
            on_change=self._on_typing,
            on_submit=self._join_typed,
        )
        self.games = ListView(self._draw_game, 58, on_open=self._join_found, opens_on_click=True)
        self._problem: Problem | None = None
        self._discovery = Discovery()
        self._hint_at_ms = app.now_ms + HINT_AFTER_MS

    def title(self) -> str:
        return self.texts("menu.join")

    def update(self) -> None:
        self.games.items = self._discovery.games
        self.app.redraw_in(LOOK_AGAIN_MS)

    def on_close(self) -> None:
        self._discovery.close()

    def body(self, area: FRect) -> Iterable[Widget]:
        texts = self.texts
        said = texts.explain(self._problem) if self._problem else texts("join.what")
        height = self.app.ruler.height(said, area.w - 48, SMALL)
        card = cut_top(area, 70 + 2 * CONTROL_HEIGHT + height, 16)
        room = inset(card, 24)
        yield Card().at(card)
        yield from labelled(room, texts("meeting.name"), self.name)
        row = cut_top(room, CONTROL_HEIGHT, 8)
        join = Button(texts("join.go"), lambda: self._join_typed(self.address.text), "primary")
        join.at(cut_right(row, 120, 8))
        paste = Button(texts("join.paste"), self._paste).at(cut_right(row, 130, 8))
        yield Label(texts("join.address"), STRONG).at(cut_left(row, LABEL_WIDTH))
        yield from (self.address.at(row, focus=True), paste, join)
        yield prose(self, room, said, SMALL, self.theme.bad if self._problem else self.theme.muted)
        yield from self._nearby(cut_top(area, min(area.h, 420)))

    def _nearby(self, card: FRect) -> Iterable[Widget]:
        room = inset(card, 24, 20)
        yield Card().at(card)
        yield Label(self.texts("join.nearby"), HEADING).at(cut_top(room, 28, 8))
        if self.games.items:
            yield self.games.at(room)
        elif self.app.now_ms < self._hint_at_ms:
            yield prose(self, room, self.texts("join.looking"), colour=self.theme.muted)
        else:
            yield prose(self, room, self.texts("join.none"))
            yield note(self, room, self.texts("join.firewall"))

    def _draw_game(self, canvas: Canvas, rect: FRect, game: FoundGame) -> None:
        theme, said, room = canvas.theme, game.announcement, inset(rect, 4, 8)
        if game.problem:
            detail = self.texts.explain(game.problem)
        else:
            canvas.icon("enter", cut_right(room, 30).center, theme.accent, 22)
            turn = turn_length(said.turn_seconds, self.texts)
            detail = f"{tiles_label(self.texts, said.tiles)} · {turn}"
        top, bottom = rows(room, 2, 0)
        canvas.text(said.name, top, STRONG, theme.muted if game.problem else theme.text)
        canvas.text(detail, bottom, SMALL, theme.muted)

    def _on_typing(self, text: str) -> None:
        """Group a code's digits as the host's screen does. No address starts with five."""
        self._problem = None
        digits = text.replace(" ", "")
        if self.address.line.cursor == len(text) and re.fullmatch("[0-9]{5,}", digits):
            self.address.text = in_groups(digits)

    def _paste(self) -> None:
        self.address.text = pasted_text()
        self._problem = None

    def _join_typed(self, text: str) -> None:
        try:
            target = parse_target(text)
        except Problem as problem:
            self._problem = problem
            return
        if target.meeting:
            ask_consent(self.app, partial(self._join, target, None), target.relays)
        else:
            self._join(target, None)

    def _join_found(self, game: FoundGame) -> None:
        if game.problem:
            raise game.problem
        self._join(game.target, game.announcement)

    def _join(self, target: Target, seen: Announcement | None) -> None:
        options = JoinOptions(self.name.settled_name())
        joining = Joining(with_relays(target, self.app.settings), options)
        self.app.push(JoiningScene(self.app, joining, self, seen, target))
