"""Finding a friend's game: by code, invite or address, or in the live list of the LAN."""

import re
from collections.abc import Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.online.friends import known_faces
from stavrolexo.client.online.joining import Joining, JoinOptions
from stavrolexo.client.online.relay_choice import with_relays
from stavrolexo.client.online.wording import turn_length
from stavrolexo.client.window.screens.online.joining import JoiningScene
from stavrolexo.client.window.screens.online.meeting import NameField, PlainPage, tiles_label
from stavrolexo.client.window.shared.faces import draw_face
from stavrolexo.client.window.shared.link import Link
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
from stavrolexo.client.window.toolkit.page import LABEL_WIDTH, note, prose
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Label,
    ListView,
    TextField,
    Widget,
)
from stavrolexo.core.faces import face_for
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.code import in_groups
from stavrolexo.protocol.net.discovery.announcement import Announcement
from stavrolexo.protocol.net.discovery.open_games import Discovery, FoundGame
from stavrolexo.protocol.net.invite import Target, parse_target
from stavrolexo.protocol.net.trouble import BadAddress

HINT_AFTER_MS = 5_000
LOOK_AGAIN_MS = 400
GAMES_SHOWN = 4


class JoinScene(PlainPage):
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
        self._faces = known_faces()
        self._hint_at_ms = app.now_ms + HINT_AFTER_MS

    def title(self) -> str:
        return self.texts("menu.join")

    def update(self) -> None:
        self.games.items = self._discovery.games
        self.app.redraw_in(LOOK_AGAIN_MS)

    def on_close(self) -> None:
        self._discovery.close()

    def body(self, area: FRect) -> Iterable[Widget]:
        yield from self.cards(area, (area.copy(), self._code))
        yield from self.cards(area, (area.copy(), self._nearby))

    def _code(self, room: FRect) -> Iterable[Widget]:
        texts = self.texts
        yield from self.name.with_face(room)
        row = cut_top(room, CONTROL_HEIGHT, 8)
        join = Button(texts("join.go"), lambda: self._join_typed(self.address.text), "primary")
        join.at(cut_right(row, 120, 8))
        paste = Button(texts("join.paste"), self._paste).at(cut_right(row, 130, 8))
        yield Label(texts("join.address"), STRONG).at(cut_left(row, LABEL_WIDTH))
        yield from (self.address.at(row, focus=True), paste, join)
        if self._problem:
            yield prose(self, room, self._mistake(self._problem), SMALL, self.theme.bad)
        else:
            yield note(self, room, texts("join.what_else" if self.shows_more else "join.what"))

    def _mistake(self, problem: Problem) -> str:
        """Addresses are explained only to someone who seems to be typing one."""
        is_address = self.shows_more or bool(re.search(r"\w[.:]+\w", self.address.text))
        if problem.reason is BadAddress.SYNTAX and not is_address:
            return self.texts("join.not_a_code")
        return self.texts.explain(problem)

    def _nearby(self, room: FRect) -> Iterable[Widget]:
        texts = self.texts
        yield Label(texts("join.nearby"), HEADING).at(cut_top(room, 28, 8))
        if self.games.items:
            shown = min(len(self.games.items), GAMES_SHOWN)
            yield self.games.at(cut_top(room, shown * self.games.row_height))
        elif self.app.now_ms < self._hint_at_ms:
            yield prose(self, room, texts("join.looking"), colour=self.theme.muted)
        else:
            yield prose(self, room, texts("join.none"), gap=6)
            if not self.shows_more:
                link = Link(texts("join.missing"), partial(setattr, self, "shows_more", True))
                row = cut_top(room, Link.HEIGHT).move(-7, 0)
                yield link.at(cut_left(row, link.width(self.app.ruler)))
        if self.shows_more:
            yield note(self, room, texts("join.firewall"))

    def _draw_game(self, canvas: Canvas, rect: FRect, game: FoundGame) -> None:
        theme, said, room = canvas.theme, game.announcement, inset(rect, 4, 8)
        face = face_for(said.name, self._faces.get(game.key, ""))
        draw_face(canvas, face, cut_left(room, room.h))
        if game.problem:
            detail = self.explain(game.problem)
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
            self.app.toast(self.explain(game.problem), is_warning=True)
        else:
            self._join(game.target, game.announcement)

    def _join(self, target: Target, seen: Announcement | None) -> None:
        options = JoinOptions(self.name.settled_name())
        joining = Joining(with_relays(target, self.app.settings), options)
        self.app.push(JoiningScene(self.app, joining, self, seen, target))
