"""The first screen. It imports the others only when they are chosen, so that it opens quickly."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.client.window.screens.friends.layer import has_friends, inbox_if_started
from stavrolexo.client.window.screens.menu_cards import (
    MenuButton,
    MenuCard,
    PlayerButton,
    draw_panel,
    draw_title,
)
from stavrolexo.client.window.shared.faces import level_face, own_face
from stavrolexo.client.window.shared.guides import RulesCard
from stavrolexo.client.window.shared.player_card import PlayerCard
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Choice, Drawing, Widget
from stavrolexo.core.faces import Face, face_for

if TYPE_CHECKING:
    from stavrolexo.client.games.game_index import IndexedGame
    from stavrolexo.client.online.friends import Friend

SETTLE_MS = 100
NEWS_SETTLE_MS = 600  # For a move that has just come to reach the index.
SIZE_MAX = (1240, 640)

# The module and class of each scene.
ENTRIES = {
    "puzzle": ("study.daily", "DailyScene"),
    "practice": ("practice", "PracticeScene"),
    "friends": ("friends.scene", "FriendsScene"),
    "one_screen": ("one_screen", "OneScreenScene"),
    "host": ("online.host", "HostScene"),
    "join": ("online.join", "JoinScene"),
    "study": ("study.scene", "StudyScene"),
    "library": ("my_games.scene", "LibraryScene"),
    "settings": ("settings.scene", "SettingsScene"),
}


def _find_unfinished() -> list["IndexedGame"]:
    """The games in which a friend waits for our move, or else the one game to carry on."""
    from stavrolexo.client.games import library

    games = library.unfinished()
    latest = sorted(games, key=lambda each: (each.need, each.played_ns))[-1:]
    return [each for each in games if _friend_waits(each)] or latest


def _find_games_and_friends() -> tuple[list["IndexedGame"], list["Friend"]]:
    if not has_friends():  # Then the network code need not be loaded.
        return _find_unfinished(), []
    from stavrolexo.client.online.friends import latest_friends

    return _find_unfinished(), latest_friends()


def _friend_waits(game: "IndexedGame") -> bool:
    return game.is_our_turn and not game.level


def _study_lines(texts: Texts) -> dict[str, str]:
    from stavrolexo.client.study.daily import menu_lines

    return dict(zip(("puzzle", "study"), menu_lines(texts), strict=True))


class MenuScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.unfinished: Sequence[IndexedGame] = ()
        self.is_current = False  # Whether `unfinished` was read since the menu last came back.
        self._known: Sequence[Friend] = ()
        self.lines: dict[str, str] = {}
        self._look_at_ms: int | None = None
        self._news_count = 0
        self._has_been_drawn = False

    def on_show(self) -> None:
        self.is_current = False
        self._look_at_ms = self.app.now_ms + SETTLE_MS

    def update(self) -> None:
        """Look for a game to continue, but only once the menu is on the screen."""
        if (inbox := inbox_if_started(self.app)) and inbox.news_count != self._news_count:
            self._news_count, self._look_at_ms = inbox.news_count, self.app.now_ms + NEWS_SETTLE_MS
        if self._look_at_ms is None:
            return
        if self.app.now_ms < self._look_at_ms:
            self.app.redraw_in(self._look_at_ms - self.app.now_ms)
        else:
            self._look_at_ms = None
            self.app.in_background(_find_games_and_friends, self._take_found)
            self.app.in_background(partial(_study_lines, self.texts), self.lines.update)

    def layout(self, area: FRect) -> Iterable[Widget]:
        gap = 10 if self.app.is_tight else 16
        room = inset(area, gap * 1.25)
        room = centred(room, min(room.w, SIZE_MAX[0]), min(room.h, SIZE_MAX[1]))
        panel = cut_left(room, room.w * (0.29 if self.app.is_tight else 0.34), gap * 1.25)
        first, rest = cut_top(room, room.h * 0.19, gap), cut_bottom(room, room.h * 0.12, gap * 1.5)
        yield from self._first(first, gap)
        yield from self._playing(room, gap)
        yield from self._rest(rest, gap)
        yield Drawing(draw_panel).at(panel)
        yield from self._panel(inset(panel, gap * 1.25))

    def draw(self, canvas: Canvas) -> None:
        """Faces are slow to draw for the first time, so the very first frame does without."""
        if not self._has_been_drawn:
            self._has_been_drawn = True
            self.app.redraw_in(0)
            for card in self.widgets:
                if isinstance(card, MenuCard):
                    card.shows_picture = False
        super().draw(canvas)

    def _first(self, row: FRect, gap: float) -> Iterator[Widget]:
        if self.unfinished:
            yield self._carry_on().at(cut_left(row, (row.w - gap) / 2, gap), focus=True)
        label, detail = self.texts("puzzle.title"), self.lines.get("puzzle")
        detail, press = detail or self.texts("puzzle.menu.new"), partial(self._open, "puzzle")
        yield MenuCard(label, detail, press, self.theme.sun, icon="calendar").at(row)

    def _carry_on(self) -> Widget:
        from stavrolexo.client.games.kind import Origin

        texts, game = self.texts, self.unfinished[0]
        name, face = self._opponent(game)
        score = f"{game.own_score}\N{NO-BREAK SPACE}–\N{NO-BREAK SPACE}{game.other_score}"
        if len(self.unfinished) > 1:
            label = texts("menu.your_turns", count=len(self.unfinished))
            detail = ", ".join(dict.fromkeys(self._opponent(each)[0] for each in self.unfinished))
        elif _friend_waits(game):
            label, detail = texts("menu.your_turn", name=name), score
        else:
            label, detail = texts("menu.resume"), f"{name}\n{score}"
        faces = [] if game.origin is Origin.ONE_SCREEN else [face]
        return MenuCard(label, detail, self._resume, self.theme.accent, faces=faces, icon="people")

    def _opponent(self, game: "IndexedGame") -> tuple[str, str]:
        """Their name and their face."""
        if game.level:
            return self.texts(f"level.{game.level}"), level_face(game.level)
        if friend := next((each for each in self._known if each.key == game.opponent_key), None):
            return friend.name, friend.shown_face
        return game.opponent, face_for(game.opponent)

    def _playing(self, room: FRect, gap: float) -> Iterator[Widget]:
        texts, theme = self.texts, self.theme
        computer, friend, one_screen = columns(room, 3, gap)
        label, detail = texts("menu.practice"), texts("menu.practice_detail")
        faces = [level_face(self.app.settings.level)]
        card = MenuCard(label, detail, partial(self._open, "practice"), theme.sky, faces=faces)
        yield card.at(computer, focus=True)
        join, host = (cut_bottom(friend, room.h * 0.15, gap / 2) for _ in range(2))
        yield self._friends().at(friend)
        for name, icon, place in (("host", "send", host), ("join", "enter", join)):
            press = partial(self._open, name)
            yield MenuButton(texts(f"menu.{name}"), press, theme.leaf, icon).at(place)
        label, detail = texts("one_screen.title"), texts("one_screen.menu")
        press, faces = partial(self._open, "one_screen"), [Face.GRANDMA, Face.BOY]
        yield MenuCard(label, detail, press, theme.peach, faces=faces).at(one_screen)

    def _friends(self) -> Widget:
        texts, inbox = self.texts, inbox_if_started(self.app)
        there = [now.friend for now in inbox.circle.friends if now.is_there] if inbox else []
        detail = texts("menu.friends_detail")
        if there:
            detail = texts("menu.friends_there", names=[friend.name for friend in there])
        shown = there or [friend for friend in self._known if not friend.is_blocked]
        faces = [friend.shown_face for friend in shown[:3]] or [Face.CURLS, Face.GRANDPA, Face.GIRL]
        press = partial(self._open, "friends")
        return MenuCard(texts("menu.friends"), detail, press, self.theme.leaf, faces=faces)

    def _rest(self, row: FRect, gap: float) -> Iterator[Widget]:
        texts, icons = self.texts, {"study": "cards", "library": "list", "settings": "settings"}
        for (name, icon), place in zip(icons.items(), columns(row, len(icons), gap), strict=True):
            label = texts("study.title" if name == "study" else f"menu.{name}")
            press, detail = partial(self._open, name), self.lines.get(name, "")
            yield MenuButton(label, press, self.theme.control, icon, detail).at(place)

    def _panel(self, room: FRect) -> Iterator[Widget]:
        app, texts = self.app, self.texts
        player = PlayerButton(
            texts("menu.player"),
            app.settings.name,
            own_face(app),
            lambda: app.push(PlayerCard(app)),
        )
        yield player.at(cut_top(room, 52))
        lower, upper = cut_bottom(room, 38, 6), cut_bottom(room, 38)
        yield Drawing(partial(draw_title, texts=texts)).at(room)
        theme = Button(texts("menu.theme"), self._switch_theme, icon="theme", icon_only=True)
        leave = Button(texts("menu.quit"), app.ask_to_quit, icon="quit", icon_only=True)
        theme.at(cut_right(upper, 42, 6))
        leave.at(cut_right(lower, 42, 6))
        names = {code: Texts(code)("language.name") for code in languages()}
        yield from (Choice(names, texts.language, self._speak, CAPTION).at(upper), theme)
        yield from (Button(texts("menu.rules"), self._teach, icon="help").at(lower), leave)

    def _take_found(self, found: tuple[list["IndexedGame"], list["Friend"]]) -> None:
        games, self._known = found
        if games and not self.unfinished and self.focus and self.focus.wants_focus:
            self.focus = None  # Enter now carries the game on.
        self.unfinished, self.is_current = games, True

    def back(self) -> None:
        """There is nothing behind the menu."""

    def on_drop(self, path: Path) -> None:
        from stavrolexo.client.window.screens.review.scene import open_review

        open_review(self.app, path)

    def _open(self, name: str) -> None:
        module, scene_class = ENTRIES[name]
        self.app.push(getattr(import_module(f"{__package__}.{module}"), scene_class)(self.app))
        # Here, before any clock has started.
        if name in ("practice", "one_screen", "puzzle") and not self.app.settings.knows_rules:
            self._teach()

    def _resume(self) -> None:
        from stavrolexo.client.window.screens.game.resume import resume_game

        games = self.unfinished if self.is_current else _find_unfinished()
        if len(games) > 1:
            self._open("library")
        elif games:
            resume_game(self.app, games[0].record)

    def _teach(self) -> None:
        self.app.push(RulesCard(self.app))

    def _speak(self, language: str) -> None:
        # The tiles follow the language, but must not part from the player's own word list.
        settings = self.app.settings
        tiles = settings.tiles_or_default if settings.words else settings.tiles
        self.app.change_settings(language=language, tiles=tiles)
        self.lines, self._look_at_ms = {}, self.app.now_ms

    def _switch_theme(self) -> None:
        self.app.change_settings(theme="dark" if self.theme.name == "light" else "light")
