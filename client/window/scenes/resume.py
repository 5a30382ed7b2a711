"""Reopening a stored game from the window, and telling it where the other player has gone."""

from collections.abc import Iterable
from pathlib import Path

from pygame import FRect

from stavrolexo.client.keyfile import load_identity
from stavrolexo.client.match.match import Match
from stavrolexo.client.online import resume
from stavrolexo.client.window.app import App
from stavrolexo.client.window.clipboard import copy_text
from stavrolexo.client.window.dialog import Answer, Dialog
from stavrolexo.client.window.geometry import CONTROL_HEIGHT, cut_right, cut_top
from stavrolexo.client.window.paint.fonts import CAPTION
from stavrolexo.client.window.scenes.game import GameScene
from stavrolexo.client.window.scenes.join import PASTE_LENGTH_MAX
from stavrolexo.client.window.widgets import Button, Label, TextField, Widget
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.interfaces import reachable_at
from stavrolexo.protocol.net.invite import write_invite
from stavrolexo.protocol.net.tcp_line import TcpLine


def resume_game(app: App, record: Path) -> None:
    """Open the game once its record has been checked, which can take some seconds."""
    texts = app.texts
    notice = Dialog(app, texts("resume.opening"), "", [Answer(texts("window.cancel"))])

    def show(match: Match) -> None:
        if notice in app.scenes:
            app.remove(notice, GameScene(app, match))
        else:
            app.in_background(match.close, lambda _: None)

    def explain(problem: Problem) -> None:
        notice.close()
        app.complain(problem)

    app.push(notice)
    app.in_background(lambda: resume.resume_game(record), show, explain)


def ask_for_address(app: App, match: Match) -> None:
    if line := resume.tcp_line_of(match):
        app.push(AddressDialog(app, line))


class AddressDialog(Dialog):
    """Either side may move, and either may dial, so it both takes an address and gives ours."""

    width = 600
    body_height = 128

    def __init__(self, app: App, line: TcpLine) -> None:
        texts = app.texts
        self._connect = Answer(texts("join.go"), kind="primary")
        answers = [Answer(texts("window.cancel")), self._connect]
        super().__init__(app, texts("resume.new_address"), texts("resume.address_why"), answers)
        self.address = TextField(
            "",
            texts("join.placeholder"),
            PASTE_LENGTH_MAX,
            on_submit=lambda _: self.give(self._connect),
        )
        self._line = line
        self._own = reachable_at(line.listening)

    def body(self, area: FRect) -> Iterable[Widget]:
        texts = self.texts
        yield self.address.at(cut_top(area, CONTROL_HEIGHT, 18), focus=True)
        if self._own:
            yield Label(texts("resume.own_address"), CAPTION, self.theme.muted).at(
                cut_top(area, 20, 4)
            )
            row = cut_top(area, CONTROL_HEIGHT)
            yield Button(texts("resume.copy_invite"), self._copy, icon="copy").at(
                cut_right(row, 240)
            )
            yield Label(str(self._own[0])).at(row)

    def give(self, answer: Answer) -> None:
        if answer is self._connect:
            resume.redirect(self._line, self.address.text)  # A mistake leaves the dialog open.
        self.close()

    def _copy(self) -> None:
        copy_text(write_invite(load_identity().public, self._own))
        self.app.toast(self.texts("window.copied"))
