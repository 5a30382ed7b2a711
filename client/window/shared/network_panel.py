"""The choices about friends and the relay."""

from collections.abc import Iterator

from pygame import FRect

from stavrolexo.client.online.relay_choice import chosen_relays
from stavrolexo.client.storage.settings import RELAYS_MAX, RelayConsent
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    columns,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import note, prose
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, SMALL
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Card, Label, TextField, Toggle, Widget
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.protocol.net.relays import PUBLIC_RELAY, parse_relays


class BadRelays(Reason):
    TOO_MANY = "friends.settings.too_many"


class NetworkPanel:
    """Relays are saved only when asked: half a name may be a stranger's, and would be dialled."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._problem: Problem | None = None
        placeholder = scene.texts("friends.settings.placeholder")
        self.relays = TextField(self._stored, placeholder, on_submit=lambda _: self._save())

    @property
    def _stored(self) -> str:
        return ", ".join(self._scene.app.settings.relays)

    def widgets(self, area: FRect) -> Iterator[Widget]:
        for card, fill in zip(columns(area, 2, 16), (self._friends, self._relay), strict=True):
            yield Card().at(card)
            yield from fill(inset(card, 22, 18))

    def _friends(self, room: FRect) -> Iterator[Widget]:
        scene, texts, app = self._scene, self._scene.texts, self._scene.app
        hidden = app.settings.hidden
        shown = Toggle(
            texts("friends.shown"), not hidden, lambda on: app.change_settings(hidden=not on)
        )
        yield shown.at(cut_top(room, CONTROL_HEIGHT, 4))
        yield note(scene, room, texts("friends.hidden_how" if hidden else "friends.shown_how"))
        yield note(scene, room, texts("friends.move_waits"))

    def _relay(self, room: FRect) -> Iterator[Widget]:
        scene, texts, settings = self._scene, self._scene.texts, self._scene.app.settings
        is_allowed = settings.relay_consent is RelayConsent.YES
        allow = Toggle(texts("friends.settings.relay"), is_allowed, self._allow)
        yield allow.at(cut_top(room, CONTROL_HEIGHT, 4))
        yield note(scene, room, texts("relay.what"))
        if PUBLIC_RELAY in chosen_relays(settings):
            yield note(scene, room, texts("relay.public"))
        caption = Label(texts("friends.settings.others"), CAPTION, scene.theme.muted)
        yield caption.at(cut_top(room, 22, 3))
        row, label = cut_top(room, CONTROL_HEIGHT, 8), texts("friends.save")
        save = Button(label, self._save, "primary", enabled=self.relays.text != self._stored)
        place = cut_right(row, scene.app.ruler.width(label) + 36, 8)
        yield self.relays.at(row)
        yield save.at(place)
        if self._problem:
            yield prose(scene, room, texts.explain(self._problem), SMALL, scene.theme.bad)
        yield note(scene, room, texts("friends.settings.others_how"))

    def _allow(self, is_allowed: bool) -> None:
        """A relay that is typed but not yet saved is the one that the player means."""
        if not is_allowed or self._save():
            consent = RelayConsent.YES if is_allowed else RelayConsent.NO
            self._scene.app.change_settings(relay_consent=consent)

    def _save(self) -> bool:
        names = tuple(dict.fromkeys(self.relays.text.replace(",", " ").split()))
        try:
            parse_relays(self.relays.text)
            self._problem = Problem(BadRelays.TOO_MANY) if len(names) > RELAYS_MAX else None
        except Problem as problem:
            self._problem = problem
        if not self._problem:
            self._scene.app.change_settings(relays=names)
            self.relays.text = self._stored
        return not self._problem
