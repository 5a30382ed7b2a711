"""The people whom the player has played: who is there now, and one click to invite them."""

from collections.abc import Iterable
from functools import partial
from itertools import takewhile

from pygame import FRect

from stavrolexo.client.games import game_index, library
from stavrolexo.client.games.game_index import IndexedGame, Need
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.player_record import HeadToHead, scores_by_key
from stavrolexo.client.online.friends import block_friend
from stavrolexo.client.online.relay_choice import allowed_relays, chosen_relays
from stavrolexo.client.text.plain_trouble import plainly
from stavrolexo.client.window.screens.friends.friend_list import FriendList, Row
from stavrolexo.client.window.screens.friends.inviting import InvitingDialog
from stavrolexo.client.window.screens.friends.layer import inbox_of
from stavrolexo.client.window.screens.friends.managing import FriendDialog
from stavrolexo.client.window.screens.online.host import HostScene
from stavrolexo.client.window.screens.online.join import JoinScene
from stavrolexo.client.window.shared.relay_consent import ask_consent
from stavrolexo.client.window.shared.terms import clock_options, tile_set_options
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    CONTROL_HEIGHT,
    centred,
    columns,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.page import Page, note, prose
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, HEADING, SMALL
from stavrolexo.client.window.toolkit.widgets import Button, Card, Choice, Label, Toggle, Widget
from stavrolexo.core.rules.tiles import bundled_tile_set_names

SIDE_SHARE = 0.33

_Games = tuple[dict[bytes, HeadToHead], dict[bytes, IndexedGame]]


def _read_games() -> _Games:
    in_play = [each for each in library.unfinished() if each.need is Need.MOVES]
    return scores_by_key(), {each.opponent_key: each for each in reversed(in_play)}


def _read_games_in_full() -> _Games:
    """After an update the index may hold only the newest games, and a score counts them all."""
    if not game_index.is_complete():
        for _ in takewhile(lambda _: not game_index.is_complete(), library.refresh()):
            pass
    return _read_games()


def _tiles_last_played() -> str:
    """Those of the latest game with a friend, if they are a bundled set."""
    latest = "WHERE origin = ? AND level = '' ORDER BY played_ns DESC LIMIT 1"
    games = game_index.select(latest, Origin.SIGNED.value)
    return next((game.tiles for game in games if game.tiles in bundled_tile_set_names()), "")


class FriendsScene(Page):
    height_min = 0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.inbox = inbox_of(app)
        self._chosen_tiles = self._last_tiles = ""
        self.list = FriendList(app, self._choose, self._start_game, self._manage, self._resume)
        self._games: _Games = {}, {}
        self._news_count = self.inbox.news_count
        self.inbox.presence.look_again()
        app.in_background(_read_games_in_full, self._take_games)
        app.in_background(_tiles_last_played, partial(setattr, self, "_last_tiles"))

    @property
    def tiles(self) -> str:
        """Someone with an English window may well play their friends in Greek."""
        return self._chosen_tiles or self._last_tiles or self.app.settings.tiles_or_default

    def title(self) -> str:
        return self.texts("menu.friends")

    def update(self) -> None:
        if self._news_count != self.inbox.news_count:
            self._news_count = self.inbox.news_count
            self.app.in_background(_read_games, self._take_games)
        scores, games = self._games
        friends = sorted(
            self.inbox.circle.friends, key=lambda now: (now.friend.is_blocked, not now.is_there)
        )
        if self.list.pointer:  # A row must not move from under a click.
            places = {row.now.friend.key: place for place, row in enumerate(self.list.items)}
            friends.sort(key=lambda now: places.get(now.friend.key, len(places)))
        chosen, keys = self.list.selected, [now.friend.key for now in friends]
        self.list.items = [
            Row(now, scores.get(key), games.get(key))
            for now, key in zip(friends, keys, strict=True)
        ]
        is_kept = chosen and chosen.now.friend.key in keys
        self.list.index = keys.index(chosen.now.friend.key) if chosen and is_kept else None

    def body(self, area: FRect) -> Iterable[Widget]:
        circle = self.inbox.circle
        if not (circle.friends or circle.problem):
            yield from self._nobody_yet(area) if circle.is_loaded else ()
            return
        side = cut_right(area, area.w * SIDE_SHARE, 14)
        choices = list(self._side(inset(side, 16, 14)))
        side.h = max(side.h, choices[-1].rect.bottom + 14 - side.y)
        yield Card().at(area)
        yield self.list.at(inset(area, 8), focus=True)
        yield from (Card().at(side), *choices)

    def _nobody_yet(self, area: FRect) -> Iterable[Widget]:
        texts, room = self.texts, centred(area, 560, 260)
        yield prose(self, room, texts("friends.nobody"), HEADING, gap=8)
        yield prose(self, room, texts("friends.nobody_how"), gap=20)
        left, right = columns(cut_top(room, CONTROL_HEIGHT + 6), 2)
        host = Button(
            texts("menu.host"), lambda: self.app.remove(self, HostScene(self.app)), "primary"
        )
        yield host.at(left, focus=True)
        yield Button(texts("menu.join"), lambda: self.app.remove(self, JoinScene(self.app))).at(
            right
        )

    def _side(self, room: FRect) -> Iterable[Widget]:
        texts, settings, change = self.texts, self.app.settings, self.app.change_settings
        yield Label(texts("friends.terms"), CAPTION, self.theme.muted).at(cut_top(room, 22, 3))
        tile_sets = tile_set_options(texts, settings.tiles_or_default)
        tiles = Choice(tile_sets, self.tiles, partial(setattr, self, "_chosen_tiles"))
        yield tiles.at(cut_top(room, CONTROL_HEIGHT, 8))
        clocks = clock_options(texts, settings.friend_seconds)
        clock = Choice(clocks, settings.friend_seconds, lambda n: change(friend_seconds=n), CAPTION)
        yield clock.at(cut_top(room, CONTROL_HEIGHT, 10))
        if not self.app.is_tight:
            yield note(self, room, texts("friends.move_waits"))
        shown = Toggle(
            texts("friends.shown"), not settings.hidden, lambda on: change(hidden=not on)
        )
        yield shown.at(cut_top(room, CONTROL_HEIGHT, 0))
        yield note(
            self, room, texts("friends.hidden_how" if settings.hidden else "friends.shown_how")
        )
        if problem := self.inbox.circle.problem:
            yield prose(self, room, plainly(problem, texts), SMALL, self.theme.bad)
        elif not settings.hidden and chosen_relays(settings) and not allowed_relays(settings):
            yield note(self, room, texts("friends.nearby_only"))
            ask = partial(ask_consent, self.app, lambda: None, again=True)
            yield Button(texts("friends.use_relay"), ask).at(cut_top(room, CONTROL_HEIGHT))

    def _take_games(self, games: _Games) -> None:
        self._games = games

    def _choose(self, row: Row) -> None:
        """Whoever clicks a friend in the middle of a game seldom means to start a second."""
        if not row.game or row.now.invitation or row.now.friend.is_blocked:
            self._start_game(row)
            return
        answers = [
            Answer(self.texts("window.cancel")),
            Answer(self.texts("friends.new_game"), partial(self._start_game, row)),
            Answer(self.texts("friends.carry_on"), partial(self._resume, row.game), "primary"),
        ]
        title = self.texts("friends.in_play", name=row.now.friend.name)
        self.app.push(Dialog(self.app, title, "", answers))

    def _start_game(self, row: Row) -> None:
        friend, texts = row.now.friend, self.texts
        if friend.is_blocked:
            self._manage(row)
        elif row.now.invitation:
            self.inbox.accept(row.now)
        elif self.app.settings.hidden:
            show = Answer(texts("friends.show_me"), partial(self._show_and_start, row), "primary")
            answers = [Answer(texts("window.cancel")), show]
            self.app.push(Dialog(self.app, texts("friends.unhide"), "", answers))
        elif row.now.is_there:
            self._invite(row)
        else:
            ask_consent(self.app, partial(self._invite, row))

    def _show_and_start(self, row: Row) -> None:
        self.app.change_settings(hidden=False)
        self._start_game(row)

    def _invite(self, row: Row) -> None:
        presence = self.inbox.presence
        self.app.push(InvitingDialog(self.app, presence, row.now.friend, self.tiles, self))

    def _manage(self, row: Row) -> None:
        friend, texts, wake = row.now.friend, self.texts, self.inbox.presence.wake
        if not friend.is_blocked:
            self.app.push(FriendDialog(self.app, friend, wake))
            return

        def unblock() -> None:
            block_friend(friend.key, False)
            wake()

        answers = [
            Answer(texts("window.cancel")),
            Answer(texts("friends.unblock"), unblock, "primary"),
        ]
        self.app.push(Dialog(self.app, friend.name, texts("friends.unblock_message"), answers))

    def _resume(self, game: IndexedGame) -> None:
        self.inbox.open_game(game.record)
