"""The host waits: the code on the left, and whoever asks to join on the right."""

from collections.abc import Iterable, Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.online.friends import Recognition, key_code, recognise
from stavrolexo.client.online.hosting import Hosting
from stavrolexo.client.online.wording import describe_leaving, turn_length
from stavrolexo.client.window.screens.online.code_panel import CodePanel
from stavrolexo.client.window.screens.online.meeting import MeetingPage, is_in_doubt, tiles_label
from stavrolexo.client.window.shared.invitation import Invitation
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_bottom,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import note, prose
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Card, Label, ProgressBar, Widget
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
        area = cut_top(area, min(area.h, 520))
        callers_area = cut_right(area, 390, 16)
        yield from (Card().at(area), Card().at(callers_area))
        room = inset(area, 22)
        if self.shows_more:
            yield Label(self.texts("waiting.invite"), HEADING).at(cut_top(room, 26, 6))
            yield note(self, room, self.texts("waiting.invite_how", join=self.texts("menu.join")))
            yield from self._invitation.layout(room, focus=not self._asking)
        else:
            yield from self._code.layout(room, focus=not self._asking)
        yield from self._callers_card(inset(callers_area, 22))

    def _callers_card(self, room: FRect) -> Iterator[Widget]:
        texts, hosting = self.texts, self.hosting
        footer = cut_bottom(room, CONTROL_HEIGHT, 4)
        more = self.more_button(footer)
        tiles = tiles_label(texts, hosting.terms.tile_set.name)
        terms = f"{tiles} · {turn_length(hosting.terms.turn_seconds, texts)}"
        yield Label(terms, SMALL, self.theme.muted).at(cut_bottom(room, 20, 2))
        if self.shows_more:
            own_key = texts("meeting.own_key", code=key_code(hosting.identity.public))
            yield Label(own_key, SMALL, self.theme.muted).at(cut_bottom(room, 20, 2))
        if self.problem:
            yield prose(self, room, texts.explain(self.problem), STRONG, self.theme.bad)
        elif asking := self._asking:
            yield from self._request(room, asking[0], len(asking) - 1)
        elif self._callers:
            yield from self._accepted(room, self._callers[-1])
        else:
            yield prose(self, room, texts("waiting.nobody"), HEADING)
            yield prose(
                self, room, texts("waiting.on_lan" if hosting.is_announced else "waiting.hidden")
            )
            if left := hosting.last_left:
                yield prose(self, room, describe_leaving(*left, texts), STRONG, self.theme.warning)
        yield more

    def _request(self, room: FRect, caller: Caller, others: int) -> Iterator[Widget]:
        texts, lobby = self.texts, self.hosting.lobby
        recognition = self._known[caller.number]
        yield Label(caller.name, HEADING).at(cut_top(room, 28, 2))
        tells_address = self.shows_more and not caller.is_relayed
        asks = "waiting.asks_from" if tells_address else "waiting.asks"
        yield prose(self, room, texts(asks, address=caller.host))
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
        yield Label(caller.name, HEADING).at(cut_top(room, 28, 2))
        if caller.words_sent is None:
            yield prose(self, room, texts("waiting.choosing"))
        else:
            yield prose(self, room, texts("waiting.sending"))
            yield ProgressBar(caller.words_sent / self.hosting.words_size).at(cut_top(room, 8, 16))
        decline = partial(self.hosting.lobby.decline, caller)
        yield Button(texts("waiting.decline"), decline).at(
            columns(cut_top(room, CONTROL_HEIGHT), 2)[0]
        )
