"""Steps through a game, with the best moves beside the ones that were played."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect

from stavrolexo.client.games.game_file import GameFile, open_game
from stavrolexo.client.games.imported import can_keep, keep_game
from stavrolexo.client.games.records import read_report
from stavrolexo.client.window.screens.review.analyst import Analyst
from stavrolexo.client.window.screens.review.players import players_in
from stavrolexo.client.window.screens.review.position import play_on_from
from stavrolexo.client.window.screens.review.retry import RetryScene
from stavrolexo.client.window.screens.review.saving import export_gcg, export_picture
from stavrolexo.client.window.screens.review.setup import SetupScene
from stavrolexo.client.window.screens.review.standing import (
    BoardView,
    draw_players,
    graph_card,
)
from stavrolexo.client.window.screens.review.state import Review
from stavrolexo.client.window.screens.review.turn_panel import TurnPanel
from stavrolexo.client.window.shared.fairness import in_short
from stavrolexo.client.window.shared.meaning import show_meaning
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.clipboard import copy_text
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.geometry import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.keys import COMMAND_NAME, Key
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, HEADING, STRONG
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import (
    Button,
    Card,
    Choice,
    Drawing,
    Label,
    ListView,
    Widget,
)
from stavrolexo.client.window.toolkit.widgets.scrolling import Scrolling
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.log.report import Report

SIDE_MIN, SIDE_MAX = 410, 500
BUTTON = 38
TOOL = 34
TABS = ("this_turn", "all_turns", "unseen")
OPENING_UNSEEN_MS = 250


def open_review(app: App, path: Path) -> None:
    """Read a record or a GCG file in the background, then show it or say what is wrong."""
    asker, notice = app.scene, _Opening(app)

    def show(game: GameFile) -> None:
        if notice in app.scenes:  # The player did not cancel.
            app.remove(asker if isinstance(asker, ReviewScene) else notice, ReviewScene(app, game))

    def explain(problem: Problem) -> None:
        notice.close()
        app.complain(problem)

    app.push(notice)
    app.in_background(partial(open_game, path), show, explain)


class _Opening(Dialog):
    """Unseen at first, since most files open at once."""

    def __init__(self, app: App) -> None:
        super().__init__(app, app.texts("resume.opening"), "", [Answer(app.texts("window.cancel"))])
        self._due_ms = app.now_ms + OPENING_UNSEEN_MS

    def draw(self, canvas: Canvas) -> None:
        if self.app.now_ms < self._due_ms:
            self.app.redraw_in(self._due_ms - self.app.now_ms)
        else:
            super().draw(canvas)


class Command(NamedTuple):
    key: Key
    icon: str
    action: Callable[[], object]
    enabled: bool = True


class ReviewScene(Scene):
    def __init__(self, app: App, game: GameFile, words: str | None = None) -> None:
        super().__init__(app)
        self.game, self.can_keep = game, can_keep(game)
        self.analyst = Analyst(app, game, words)
        is_ours = game.own_player is not None
        first, second = players_in(app, game)
        shown = replace(game.transcript, names=(first.name, second.name))
        self.review = Review(
            shown, self.analyst.turns, game.own_player, is_ours, faces=(first.face, second.face)
        )
        self.panel = TurnPanel(app, self.review, self.analyst, self._explain_move)
        self.tab = "this_turn"
        if game.report:
            self.panel.verdict = self.texts("review.checking")
            app.in_background(partial(read_report, game.path), self._show_verdict)

    def update(self) -> None:
        self.analyst.shown = self.review.step

    def on_close(self) -> None:
        self.analyst.close()

    def on_drop(self, path: Path) -> None:
        open_review(self.app, path)

    def key(self, key: Key) -> None:
        """Up, Down, Home and End keep one meaning wherever the focus is. Tab moves it."""
        if key.code in (pygame.K_HOME, pygame.K_END):
            self.on_key(key)
        elif key.code in (pygame.K_UP, pygame.K_DOWN):
            lists = (widget for widget in self.widgets if isinstance(widget, Scrolling))
            self.focus = self.focus if isinstance(self.focus, ListView) else next(lists, None)
            if self.focus:
                self.focus.key(key)
        else:
            super().key(key)

    def on_key(self, key: Key) -> bool:
        command = next((each for each in self._commands().values() if each.key == key), None)
        if command and command.enabled:
            command.action()
        return command is not None

    def _commands(self) -> dict[str, Command]:
        review, transcript, step = self.review, self.game.transcript, self.review.step
        can_go_on = step < review.last_step
        may_analyse = self.game.may_analyse
        can_play = may_analyse and (
            review.event.kind.is_turn if review.event else transcript.result is None
        )
        hiding = "show_answers" if review.hides_answers else "hide_answers"

        def ctrl(code: int) -> Key:
            return Key(code, command=True)

        return {
            "first": Command(Key(pygame.K_HOME), "first", partial(review.go_to, 0), step > 0),
            "previous": Command(
                Key(pygame.K_LEFT), "left", partial(review.go_to, step - 1), step > 0
            ),
            "next": Command(
                Key(pygame.K_RIGHT), "right", partial(review.go_to, step + 1), can_go_on
            ),
            "last": Command(
                Key(pygame.K_END), "last", partial(review.go_to, review.last_step), can_go_on
            ),
            "next_mistake": Command(ctrl(pygame.K_n), "warning", self._next_mistake, may_analyse),
            "retry": Command(ctrl(pygame.K_t), "recall", self._retry, review.turn is not None),
            "play_on": Command(ctrl(pygame.K_RETURN), "play", self._play_on, can_play),
            "edit": Command(ctrl(pygame.K_e), "edit", self._edit, may_analyse),
            "keep": Command(ctrl(pygame.K_k), "plus", self._keep, self.can_keep),
            "switch_graph": Command(ctrl(pygame.K_g), "", self._switch_graph),
            "unseen": Command(ctrl(pygame.K_u), "", self._toggle_unseen),
            "meaning": Command(
                ctrl(pygame.K_d), "search", self._explain_move, review.move is not None
            ),
            hiding: Command(ctrl(pygame.K_b), "hint", review.toggle_hiding),
            "copy": Command(ctrl(pygame.K_c), "copy", self._copy),
            "save_picture": Command(
                ctrl(pygame.K_p),
                "picture",
                partial(export_picture, self.app, transcript, review.board),
            ),
            "save_gcg": Command(
                ctrl(pygame.K_s), "save", partial(export_gcg, self.app, transcript)
            ),
        }

    def layout(self, area: FRect) -> Iterable[Widget]:
        is_tight = self.app.is_tight
        room = inset(area, 8 if is_tight else 14)
        board_side = min(room.h, room.w - SIDE_MIN - 14)
        height = room.h if is_tight else board_side
        room = centred(room, min(room.w, board_side + 14 + SIDE_MAX), height)
        board = centred(cut_left(room, board_side, 14), board_side, board_side)
        buttons = {
            name: Button(
                self.texts(f"review.{name}", command=COMMAND_NAME),
                command.action,
                icon=command.icon,
                icon_only=True,
                enabled=command.enabled,
            )
            for name, command in self._commands().items()
        }
        header, footer = cut_top(room, BUTTON, 8), cut_bottom(room, BUTTON + 2, 8)
        yield BoardView(self.review, self.texts, self._explain).at(board)
        # With little room the graph goes with the list of turns, and the racks with the rest.
        if not is_tight or self.tab != "all_turns":
            players = partial(draw_players, review=self.review, texts=self.texts)
            yield Drawing(players).at(cut_top(room, 86, 8))
        if not is_tight or self.tab == "all_turns":
            lead = cut_top(room, 86 if is_tight else 84 + (board_side - 572) / 4, 8)
            yield from graph_card(self.app, lead, self.review, self.analyst)
        yield from self._card(room, buttons)
        yield from self._footer(footer, buttons)
        yield from self._header(header, buttons)

    def _footer(self, area: FRect, buttons: dict[str, Button]) -> Iterator[Widget]:
        retry, play_on = buttons["retry"], buttons["play_on"]
        retry.kind, retry.name, retry.icon_only = "primary", self.texts("review.retry_short"), False
        play_on.name, play_on.icon_only = self.texts("review.play_on_short"), False
        widths = [self.app.ruler.width(each.name, STRONG) + 20 for each in (retry, play_on)]
        steps = ["first", "previous", "next", "last", "next_mistake"]
        if sum(widths) + len(steps) * (TOOL + 4) + 4 > area.w:
            steps = ["previous", "next", "next_mistake"]  # The graph also leads to either end.
        for name in steps:
            yield buttons[name].at(cut_left(area, TOOL, 4))
        yield retry.at(cut_left(area, (area.w - 4) * widths[0] / sum(widths), 4))
        yield play_on.at(area)

    def _header(self, area: FRect, buttons: dict[str, Button]) -> Iterator[Widget]:
        back = Button(self.texts("window.back"), self.back, icon="left").at(cut_left(area, 96, 8))
        names = ("edit", "copy", "save_picture", "save_gcg")
        tools = cut_right(area, len(names) * (TOOL + 4) - 4, 8)
        if self.can_keep:
            keep = buttons["keep"]
            keep.name, keep.icon_only = self.texts("review.keep_short"), False
            yield keep.at(area)
        else:
            yield Label(self.texts("review.title"), HEADING).at(area)
        for name in names:
            yield buttons[name].at(cut_left(tools, TOOL, 4))
        yield back

    def _card(self, area: FRect, buttons: dict[str, Button]) -> Iterator[Widget]:
        yield Card().at(area)
        room = inset(area, 8, 7)
        bar = cut_top(room, 30, 4)
        tools = cut_right(bar, 2 * TOOL + 4, 8)
        tabs = {name: self.texts(f"review.{name}") for name in TABS}
        yield Choice(tabs, self.tab, self._choose_tab, CAPTION).at(bar)
        hiding = buttons.get("show_answers") or buttons["hide_answers"]
        for button in (buttons["meaning"], hiding):
            yield button.at(cut_left(tools, TOOL, 4))
        yield from getattr(self.panel, self.tab)(room)

    def _choose_tab(self, tab: str) -> None:
        self.tab, self.review.instead = tab, None

    def _next_mistake(self) -> None:
        if self.review.mistakes():
            self.review.go_to_next_mistake()
        elif not self.analyst.problem:
            is_working = self.analyst.is_working
            self.app.toast(self.texts(f"review.no_mistake{'_yet' * is_working}"))

    def _switch_graph(self) -> None:
        self.review.choose_graph(not self.review.shows_chances)
        if self.app.is_tight:
            self._choose_tab("all_turns")

    def _toggle_unseen(self) -> None:
        self._choose_tab("this_turn" if self.tab == "unseen" else "unseen")

    def _show_verdict(self, report: Report) -> None:
        self.panel.verdict = in_short(report, self.texts)

    def _explain_move(self) -> None:
        self._explain([word.text for word in self.review.move.words] if self.review.move else [])

    def _explain(self, words: list[str]) -> None:
        if words:
            show_meaning(self.app, words, self.review.transcript.tile_set.language)

    def _copy(self) -> None:
        copy_text(self.review.cgp)
        self.app.toast(self.texts("window.copied"))

    def _keep(self) -> None:
        keep_game(self.game)
        self.can_keep = False
        self.app.toast(self.texts("library.kept"))

    def _edit(self) -> None:
        self.app.push(SetupScene(self.app, self.review.position, self.analyst.lexicon))

    def _play_on(self) -> None:
        play_on_from(self.app, self.review.position, self.analyst.lexicon)

    def _retry(self) -> None:
        self.app.push(RetryScene(self.app, self.review, self.analyst))
