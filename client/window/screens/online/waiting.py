"""The host waits: the code on the left, and whoever asks to join on the right."""

from collections.abc import Iterable, Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.online.friends import Recognition, key_code, recognise
from stavrolexo.client.online.hosting import Hosting
from stavrolexo.client.online.wording import describe_leaving, turn_length
from stavrolexo.client.window.screens.online.code_panel import CodePanel
from stavrolexo.client.window.screens.online.meeting import (
    FACE_SIDE,
    MeetingPage,
    is_in_doubt,
    tiles_label,
)
from stavrolexo.client.window.shared.faces import Portrait, own_face
from stavrolexo.client.window.shared.invitation import Invitation
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_left,
    cut_right,
    cut_top,
)
from stavrolexo.client.window.toolkit.page import note, prose
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, SMALL, STRONG, TITLE
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Drawing, Label, ProgressBar, Widget
from stavrolexo.protocol.net.lobby.host_lobby import Caller


class WaitingScene(MeetingPage):
    def __init__(self, app: App, hosting: Hosting, opener: Scene | None = None) -> None:
        super().__init__(app, hosting, opener)
        self.hosting = hosting
        self._callers: tuple[Caller, ...] = ()
        self._known: dict[int, Recognition] = {}
        self._invitation = Invitation(self, hosting.reach)
        self._code = CodePanel(self, hosting)

    def title(self) -> str:
        return self.texts("waiting.title")

    @property
    def _asking(self) -> list[Caller]:
        return [each for each in self._callers if not each.is_accepted]

    def update(self) -> None:
        was_asking = self._asking[:1]
        self._callers = self.hosting.lobby.callers
        if self._asking[:1] != was_asking:
            self.focus = None  # It goes to the answer that suits this caller.
        if not self._known and self._callers:
            self.app.play_sound("turn")
            self.app.ask_attention()
        own_key = self.hosting.identity.public
        self._known = {
            each.number: self._known.get(each.number) or recognise(each.key, each.name, own_key)
            for each in self._callers
        }
        self._invitation.update()
        super().update()

    def body(self, area: FRect) -> Iterable[Widget]:
        left = area.copy()
        right = cut_right(left, area.w * 0.38, 14)
        return self.cards(area, (left, self._ways_in), (right, self._callers_card))

    def _ways_in(self, room: FRect) -> Iterator[Widget]:
        if not self.shows_more:
            yield from self._code.layout(room, focus=not self._asking)
            return
        texts = self.texts
        yield Label(texts("waiting.invite"), HEADING).at(cut_top(room, 26, 6))
        yield note(self, room, texts("waiting.invite_how", join=texts("menu.join")))
        yield from self._invitation.layout(room, focus=not self._asking)

    def _callers_card(self, room: FRect) -> Iterator[Widget]:
        texts, hosting = self.texts, self.hosting
        if self.problem:
            yield prose(self, room, self.explain(self.problem), STRONG, self.theme.bad)
        elif asking := self._asking:
            yield from self._request(room, asking[0], len(asking) - 1)
        elif self._callers:
            yield from self._accepted(room, self._callers[-1])
        else:
            yield from self._nobody(room)
        tiles = tiles_label(texts, hosting.terms.tile_set.name)
        yield note(self, room, f"{tiles} · {turn_length(hosting.terms.turn_seconds, texts)}")
        if self.shows_more:
            yield note(self, room, texts("meeting.own_key", code=key_code(hosting.identity.public)))
            if problem := hosting.lobby.relay_problem:
                yield prose(self, room, texts.explain(problem), SMALL, self.theme.bad)

    def _nobody(self, room: FRect) -> Iterator[Widget]:
        texts, hosting, row = self.texts, self.hosting, cut_top(room, FACE_SIDE)
        yield Portrait(own_face(self.app)).at(cut_left(row, FACE_SIDE, 10))
        yield Drawing(_draw_empty_place).at(cut_left(row, FACE_SIDE))
        yield prose(self, room, texts("waiting.nobody"), HEADING, gap=6)
        yield prose(
            self, room, texts("waiting.on_lan" if hosting.is_announced else "waiting.hidden")
        )
        if left := hosting.last_left:
            said = describe_leaving(*left, texts, is_plain=not self.shows_more)
            yield prose(self, room, said, STRONG, self.theme.warning)

    def _request(self, room: FRect, caller: Caller, others: int) -> Iterator[Widget]:
        texts, lobby = self.texts, self.hosting.lobby
        recognition = self._known[caller.number]
        tells_address = self.shows_more and not caller.is_relayed
        asks = texts("waiting.asks_from" if tells_address else "waiting.asks", address=caller.host)
        yield from self.introduce(room, caller.key, caller.name, asks)
        yield from self.who(room, caller.key, recognition)
        left, right = columns(cut_top(room, CONTROL_HEIGHT), 2)
        is_suspect = is_in_doubt(recognition)
        decline = Button(texts("waiting.decline"), partial(lobby.decline, caller))
        accept = Button(texts("waiting.accept"), partial(lobby.accept, caller))
        (decline if is_suspect else accept).kind = "primary"
        yield from (decline.at(left, focus=is_suspect), accept.at(right, focus=not is_suspect))
        if others:
            yield note(self, room, texts("waiting.others", count=others))

    def _accepted(self, room: FRect, caller: Caller) -> Iterator[Widget]:
        texts = self.texts
        doing = texts("waiting.choosing" if caller.words_sent is None else "waiting.sending")
        yield from self.introduce(room, caller.key, caller.name, doing)
        if caller.words_sent is not None:
            yield ProgressBar(caller.words_sent / self.hosting.words_size).at(cut_top(room, 8, 16))
        decline = Button(texts("waiting.decline"), partial(self.hosting.lobby.decline, caller))
        yield decline.at(columns(cut_top(room, CONTROL_HEIGHT), 2)[0])


def _draw_empty_place(canvas: Canvas, rect: FRect) -> None:
    canvas.outline(rect, canvas.theme.line, rect.w, 3)
    canvas.text("?", rect, TITLE, canvas.theme.muted, "centre")
