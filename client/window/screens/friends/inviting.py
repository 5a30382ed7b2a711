"""Waiting for a friend to answer an invitation."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.online.friends import Friend
from stavrolexo.client.online.hosting import Hosting
from stavrolexo.client.online.presence.invitations import host_for
from stavrolexo.client.online.presence.service import FriendNow, Presence
from stavrolexo.client.text.plain_trouble import plainly
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.screens.online.host import HostScene
from stavrolexo.client.window.shared.faces import Portrait, own_face
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import centred, columns
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.presence.messages import Invitation

LOOK_FOR_MS = 8_000


class InvitingDialog(Dialog):
    """The invitation stands until this closes, so a friend who turns up late still gets it."""

    width = 560
    body_height = 84

    def __init__(
        self, app: App, presence: Presence, friend: Friend, tiles: str, opener: Scene
    ) -> None:
        super().__init__(app, "", "", [Answer(app.texts("window.cancel"))])
        self._presence = presence
        self._friend = friend
        self._opener = opener
        self._hosted: tuple[Hosting, Invitation] | None = None
        self._is_declined = False
        self._overdue_ms = app.now_ms + LOOK_FOR_MS
        presence.look_for(friend.key)
        app.in_background(
            partial(host_for, friend.key, app.settings, tiles), self._send, self._fail
        )

    def update(self) -> None:
        now = self._presence.circle.find(self._friend.key) or FriendNow(self._friend)
        if self._hosted and self._hosted[0].match.done():
            self._begin(self._hosted[0])
        elif self._hosted and now.declined == self._hosted[1].number:
            self._is_declined = True
            self._withdraw()
        if now.is_linked:
            self._overdue_ms = self.app.now_ms + LOOK_FOR_MS
        self._describe(now)

    def body(self, area: FRect) -> Iterable[Widget]:
        faces = own_face(self.app), self._friend.shown_face
        places = columns(centred(area, 2 * self.body_height + 20, self.body_height), 2, 20)
        return [Portrait(face).at(place) for face, place in zip(faces, places, strict=True)]

    def on_close(self) -> None:
        self._withdraw()

    def _describe(self, now: FriendNow) -> None:
        texts, name = self.texts, self._friend.name
        self.answers = [Answer(texts("window.cancel"))]
        if self._is_declined:
            self.title, self.message = texts("friends.declined", name=name), ""
            self.answers = [Answer(texts("window.close"), kind="primary")]
        elif now.is_linked:
            self.title, self.message = texts("friends.asked", name=name), texts("friends.waiting")
        elif self.app.now_ms < self._overdue_ms:
            self.title, self.message = texts("friends.looking", name=name), ""
            self.app.redraw_in(self._overdue_ms - self.app.now_ms)
        else:
            self.title = texts("friends.absent", name=name)
            why = texts("friends.absent_why" if now.friend.doorbell else "friends.never_seen_why")
            problem = self._presence.circle.problem
            self.message = plainly(problem, texts) if problem else why
            self.answers = [*self.answers, Answer(texts("menu.host"), self._host)]

    def _send(self, hosted: tuple[Hosting, Invitation]) -> None:
        if self not in self.app.scenes:
            hosted[0].abandon()
            return
        self._hosted = hosted
        hosted[0].match.add_done_callback(lambda _: self.app.wake())
        self._presence.invite(self._friend.key, hosted[1])

    def _fail(self, problem: Problem) -> None:
        self.close()
        self.app.complain(problem)

    def _begin(self, hosting: Hosting) -> None:
        self._hosted = None
        self._presence.withdraw(self._friend.key)
        self.close()
        self.app.remove(self._opener, GameScene(self.app, hosting.match.result()))

    def _withdraw(self) -> None:
        if hosted := self._hosted:
            self._hosted = None
            self._presence.withdraw(self._friend.key)
            hosted[0].abandon()

    def _host(self) -> None:
        self.app.remove(self._opener, HostScene(self.app))
