"""What a waiting host sees first: the code to read out, and where it works."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.online.hosting import Hosting
from stavrolexo.client.online.relay_choice import allowed_relays, chosen_relays
from stavrolexo.client.text.plain_trouble import plainly
from stavrolexo.client.window.shared.invitation import copy_and_say
from stavrolexo.client.window.shared.relay_consent import ask_consent
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, cut_top
from stavrolexo.client.window.toolkit.page import note, prose
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import HEADING, SMALL, STRONG, TITLE
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Drawing, Widget
from stavrolexo.protocol.net.code import Code

CODE_STYLE = TITLE._replace(size=50)
CODE_HEIGHT = 92


class CodePanel:
    def __init__(self, scene: Scene, hosting: Hosting) -> None:
        self._scene = scene
        self._hosting = hosting

    def layout(self, room: FRect, *, focus: bool) -> Iterator[Widget]:
        scene, texts, hosting = self._scene, self._scene.texts, self._hosting
        is_useful = hosting.has_code and bool(hosting.is_announced or hosting.reach.relays)
        code = hosting.lobby.code
        heading = "code.read_out" if is_useful and code else "waiting.invite"
        yield prose(scene, room, texts(heading), HEADING, gap=6)
        if is_useful and code:
            yield prose(scene, room, texts("code.how", join=texts("menu.join")))
            yield Drawing(partial(_draw_code, code)).at(cut_top(room, CODE_HEIGHT, 10))
        elif is_useful:
            yield prose(scene, room, texts("code.dead"), STRONG, scene.theme.warning)
            new = Button(texts("code.new"), hosting.change_code, "primary")
            yield new.at(cut_top(room, CONTROL_HEIGHT, 16))
        yield from self._reach(room, is_useful)
        yield prose(scene, room, texts("code.or_invite" if is_useful else "code.only_invite"))
        copy = partial(copy_and_say, scene, hosting.reach.invite)
        button = Button(texts("code.copy_invite"), copy, icon="copy")
        yield button.at(cut_top(room, CONTROL_HEIGHT), focus=focus)

    def _reach(self, room: FRect, has_code: bool) -> Iterator[Widget]:
        scene, texts, relays = self._scene, self._scene.texts, self._hosting.reach.relays
        if problem := self._hosting.lobby.relay_problem:
            yield prose(scene, room, plainly(problem, texts), SMALL, scene.theme.bad)
        elif relays and has_code:
            yield note(scene, room, texts("code.anywhere"))
        elif not relays:
            if has_code:
                yield prose(scene, room, texts("code.only_nearby"), SMALL, scene.theme.warning, 8)
            if chosen_relays(scene.app.settings):
                allow = partial(ask_consent, scene.app, self._use_relays, again=True)
                yield Button(texts("code.allow"), allow).at(cut_top(room, CONTROL_HEIGHT))

    def _use_relays(self) -> None:
        self._hosting.lobby.use_relays(allowed_relays(self._scene.app.settings))


def _draw_code(code: Code, canvas: Canvas, rect: FRect) -> None:
    canvas.box(rect, canvas.theme.control)
    text = str(code).replace(" ", "  ")
    share = min(1, (rect.w - 32) / canvas.ruler.width(text, CODE_STYLE))
    canvas.text(text, rect, CODE_STYLE._replace(size=CODE_STYLE.size * share), align="centre")
