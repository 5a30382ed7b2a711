"""Telling a running game where the other player has gone."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.online import resuming
from stavrolexo.client.storage.settings import RelayConsent
from stavrolexo.client.window.shared.invitation import Invitation
from stavrolexo.client.window.shared.relay_consent import ask_consent
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.clipboard import PASTE_LENGTH_MAX, pasted_text
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_left,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import Page, note
from stavrolexo.client.window.toolkit.paint.fonts import HEADING
from stavrolexo.client.window.toolkit.widgets import Button, Card, Label, TextField, Widget
from stavrolexo.protocol.net.invite import parse_target
from stavrolexo.protocol.net.transport.tcp import TcpTransport

LOOK_AGAIN_MS = 150
HEIGHT = 480


def ask_for_address(app: App, match: Match) -> None:
    if transport := resuming.tcp_transport_of(match):
        app.push(AddressScene(app, match, transport))


class AddressScene(Page):
    """Either side may move, and either may dial, so it both takes an address and gives ours."""

    def __init__(self, app: App, match: Match, transport: TcpTransport) -> None:
        super().__init__(app)
        placeholder = self.texts("resume.placeholder")
        self.address = TextField("", placeholder, PASTE_LENGTH_MAX, on_submit=self._look_there)
        self._match = match
        self._transport = transport
        self._invitation = Invitation(self, transport.reach)

    def title(self) -> str:
        return self.texts("resume.title")

    def update(self) -> None:
        self._invitation.update()
        self.app.redraw_in(LOOK_AGAIN_MS)
        if self._match.snapshot.is_connected:
            self.close()

    def body(self, area: FRect) -> Iterable[Widget]:
        texts = self.texts
        if problem := self._match.snapshot.problem:
            yield note(self, area, texts.explain(problem))
        area = cut_top(area, HEIGHT)
        theirs = cut_left(area, area.w * 0.42, 16)
        room = inset(theirs, 22)
        yield Card().at(theirs)
        yield Label(texts("resume.theirs"), HEADING).at(cut_top(room, 26, 6))
        yield note(self, room, texts("resume.theirs_how"))
        yield self.address.at(cut_top(room, CONTROL_HEIGHT), focus=True)
        paste, go = columns(cut_top(room, CONTROL_HEIGHT), 2)
        yield Button(texts("join.paste"), self._paste).at(paste)
        yield Button(texts("join.go"), lambda: self._look_there(self.address.text), "primary").at(
            go
        )
        if self._transport.listening:
            room = inset(area, 22)
            yield Card().at(area)
            yield Label(texts("resume.ours"), HEADING).at(cut_top(room, 26, 6))
            yield note(self, room, texts("resume.ours_how"))
            yield from self._invitation.layout(room, focus=False)

    def _paste(self) -> None:
        self.address.text = pasted_text()

    def _look_there(self, text: str) -> None:
        if relays := parse_target(text).relays:  # A mistake leaves the page open.
            ask_consent(self.app, partial(self._redirect, text), relays)
        else:
            self._redirect(text)

    def _redirect(self, text: str) -> None:
        uses_relays = self.app.settings.relay_consent is RelayConsent.YES
        resuming.redirect(self._transport, text, uses_relays=uses_relays)
        self.app.toast(self.texts("resume.looking"))
        self.close()
