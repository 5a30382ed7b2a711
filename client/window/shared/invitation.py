"""The panel that says how a friend can reach us, for a new game and for an old one."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.window.toolkit.clipboard import copy_text
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, cut_right, cut_top, inset
from stavrolexo.client.window.toolkit.page import note, prose
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import BODY, CAPTION, HEADING, SMALL, STRONG
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Drawing, Label, Widget
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.router.reach import Reach

ADDRESSES_SHOWN = 3
LOOK_AGAIN_MS = 3_000


class Invitation:
    def __init__(self, scene: Scene, reach: Reach) -> None:
        self._scene = scene
        self._reach = reach
        self._look_at_ms = 0

    def update(self) -> None:
        app = self._scene.app
        if app.now_ms >= self._look_at_ms:
            self._look_at_ms = app.now_ms + LOOK_AGAIN_MS
            app.in_background(self._reach.look_again, lambda _: None)

    def layout(self, room: FRect, *, focus: bool) -> Iterator[Widget]:
        texts, reach = self._scene.texts, self._reach
        row = cut_top(room, CONTROL_HEIGHT, 16)
        action = partial(copy_and_say, self._scene, reach.invite)
        copy = Button(texts("invitation.copy"), action, "primary", icon="copy")
        yield copy.at(cut_right(row, 150), focus=focus)
        yield Drawing(self._draw_invite).at(row)
        caption = Label(texts("invitation.addresses"), CAPTION, self._scene.theme.muted)
        yield caption.at(cut_top(room, 20, 2))
        for address in map(str, reach.addresses[:ADDRESSES_SHOWN]):
            row = cut_top(room, 30, 0)
            label = texts("invitation.copy_address")
            action = partial(copy_and_say, self._scene, address)
            yield Button(label, action, "quiet", icon="copy", icon_only=True).at(cut_right(row, 34))
            yield Label(address, STRONG).at(row)
        cut_top(room, 14, 0)
        yield from self._router(room)

    def _router(self, room: FRect) -> Iterator[Widget]:
        scene, texts, router = self._scene, self._scene.texts, self._reach.router
        is_asking = router is not None and not router.opened.done()
        problem = router.opened.exception() if router and not is_asking else None
        yield Label(texts("invitation.far"), HEADING).at(cut_top(room, 26, 6))
        if outside := self._reach.outside:
            opened = texts("invitation.router_open", address=outside)
            yield prose(scene, room, opened, SMALL, scene.theme.good)
            return
        if isinstance(problem, Problem):
            yield prose(scene, room, texts.explain(problem), SMALL, scene.theme.bad)
        else:
            yield note(scene, room, texts("invitation.router_why"))
        label = texts("invitation.router_asking" if is_asking else "invitation.router")
        button = Button(label, self._reach.open_router, icon="home", enabled=not is_asking)
        yield button.at(cut_top(room, CONTROL_HEIGHT))

    def _draw_invite(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, canvas.theme.control)
        invite, room = self._reach.invite, inset(rect, 12, 0)
        end = f"…{invite[-6:]}"
        start = invite[: canvas.ruler.count_fitting(invite, room.w, BODY, end)]
        canvas.text(start + end, room, colour=canvas.theme.muted)


def copy_and_say(scene: Scene, text: str) -> None:
    copy_text(text)
    scene.app.toast(scene.texts("window.copied"))
