"""Setting up a game between two people at this screen."""

from collections.abc import Iterable, Iterator
from functools import partial

from pygame import FRect

from stavrolexo.client.games.one_screen import (
    NAME_LENGTH_MAX,
    Players,
    distinct_names,
    stand_in_name,
    usual_players,
)
from stavrolexo.client.match.match import Match
from stavrolexo.client.match.practice import start_at_one_screen
from stavrolexo.client.window.screens.game_setup import GameSetup
from stavrolexo.client.window.shared.faces import face_chooser
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    columns,
    cut_left,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import prose
from stavrolexo.client.window.toolkit.widgets import Card, TextField, Widget
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.words.lexicon import Lexicon


class OneScreenScene(GameSetup):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        usual = usual_players(app.settings)
        self.faces, self.turn_seconds = usual.faces, usual.turn_seconds
        self.fields = [
            TextField(
                usual.names[seat],
                stand_in_name(seat, self.texts),
                NAME_LENGTH_MAX,
                on_submit=partial(self._go_on, seat),
            )
            for seat in Seat
        ]
        self.focus = next((field for field in self.fields if not field.text), None)

    def title(self) -> str:
        return self.texts("one_screen.title")

    def choices(self, area: FRect) -> Iterable[Widget]:
        yield self.heading("one_screen.players", area)
        for seat, card in zip(Seat, columns(cut_top(area, 116), 2), strict=True):
            yield from self._player(seat, card)
        how, gap = self.texts("one_screen.how"), 12 if self.app.is_tight else 24
        yield prose(self, area, how, colour=self.theme.muted, gap=gap)
        yield from self.terms(area, self.turn_seconds, self._choose_clock)

    def _player(self, seat: Seat, card: FRect) -> Iterator[Widget]:
        room = inset(card, 16, 12)
        face = face_chooser(self.app, self.faces[seat], partial(self._choose_face, seat))
        yield Card().at(card)
        yield face.at(cut_left(room, room.h, 16))
        yield self.fields[seat].at(centred(room, room.w, CONTROL_HEIGHT))

    def _choose_face(self, seat: Seat, face: str) -> None:
        """Taking the other player's face swaps the two."""
        own, other = self.faces[seat], self.faces[seat.other]
        self.faces = seat.pair(str(face), own if face == other else other)

    def _choose_clock(self, seconds: int) -> None:
        self.turn_seconds = seconds

    def _go_on(self, seat: Seat, _name: str) -> None:
        if seat is Seat.HOST:
            self.focus = self.fields[seat.other]
        else:
            self.start()

    def new_match(self, tile_set: TileSet, lexicon: Lexicon) -> Match:
        names = distinct_names([field.text for field in self.fields], self.texts)
        return start_at_one_screen(tile_set, lexicon, Players(names, self.faces, self.turn_seconds))
