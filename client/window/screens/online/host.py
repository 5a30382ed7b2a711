"""Choosing the game to offer a friend."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from stavrolexo.client.online.hosting import Hosting, HostOptions
from stavrolexo.client.online.relay_choice import allowed_relays
from stavrolexo.client.storage.settings import Settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.window.screens.online.meeting import NameField, PlainPage
from stavrolexo.client.window.screens.online.waiting import WaitingScene
from stavrolexo.client.window.shared.relay_consent import ask_consent
from stavrolexo.client.window.shared.terms import clock_options, tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, cut_right, cut_top
from stavrolexo.client.window.toolkit.page import labelled, note
from stavrolexo.client.window.toolkit.widgets import Button, Choice, Toggle, Widget
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import TURN_SECONDS


class HostScene(PlainPage):
    width_max = 860

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.name = NameField(app)
        self.tiles = app.settings.tiles_or_default
        self.turn_seconds = TURN_SECONDS
        self.lan = True
        self._is_opening = False

    def title(self) -> str:
        return self.texts("menu.host")

    def body(self, area: FRect) -> Iterable[Widget]:
        yield from self.cards(area, (area.copy(), self._choices))
        begin = partial(ask_consent, self.app, self._open)
        start = Button(self.texts("host.open"), begin, "primary", enabled=not self._is_opening)
        yield start.at(cut_right(cut_top(area, CONTROL_HEIGHT + 6), 260), focus=True)

    def _choices(self, room: FRect) -> Iterable[Widget]:
        texts = self.texts
        tile_sets = tile_set_options(texts, self.app.settings.tiles_or_default)
        tiles = Choice(tile_sets, self.tiles, lambda spec: setattr(self, "tiles", spec))
        clocks = clock_options(texts, self.turn_seconds)
        clock = Choice(clocks, self.turn_seconds, lambda n: setattr(self, "turn_seconds", n))
        yield from self.name.with_face(room)
        yield from labelled(room, texts("host.tiles"), tiles)
        yield from labelled(room, texts("host.turn"), clock)
        if self.shows_more:
            lan = Toggle(texts("host.lan"), self.lan, lambda is_on: setattr(self, "lan", is_on))
            yield from labelled(room, texts("host.network"), lan)
        yield note(self, room, texts("host.firewall"))

    def _open(self) -> None:
        self._is_opening = True
        name, relays = self.name.settled_name(), allowed_relays(self.app.settings)
        options = HostOptions(name, lan=self.lan, relays=relays, has_code=True)
        plan = (options, self.app.settings, self.tiles, self.turn_seconds)
        self.app.in_background(lambda: _host(*plan), self._wait, self._fail)

    def _wait(self, hosting: Hosting) -> None:
        self._is_opening = False
        if self.app.scene is self:
            self.app.push(WaitingScene(self.app, hosting, self))
        else:
            hosting.abandon()

    def _fail(self, problem: Problem) -> None:
        self._is_opening = False
        self.app.complain(problem)


def _host(options: HostOptions, settings: Settings, tiles: str, turn_seconds: int) -> Hosting:
    tile_set = choose_tile_set(tiles)
    lexicon = choose_words(settings.words_for(tile_set), tile_set)
    return Hosting(options, tile_set, lexicon, turn_seconds or None)
