"""A game in progress: against a friend or the computer, or between two at one screen."""

from collections.abc import Callable, Iterable, Iterator

import pygame
from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.window.screens.game import cues, ending, scoreboard, tools
from stavrolexo.client.window.screens.game.banner import banner_for, banner_widgets
from stavrolexo.client.window.screens.game.chat import ChatPanel
from stavrolexo.client.window.screens.game.controller import GameController
from stavrolexo.client.window.screens.game.layout import GAP, game_columns
from stavrolexo.client.window.screens.game.leaving import leave_dialog
from stavrolexo.client.window.screens.game.one_screen import OneScreenController
from stavrolexo.client.window.screens.game.players import Introductions
from stavrolexo.client.window.screens.game.prediction import PredictedMatch
from stavrolexo.client.window.screens.game.reference import reference_height
from stavrolexo.client.window.shared.guides import KeysCard, RulesCard, shortcut_for
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Dialog
from stavrolexo.client.window.toolkit.geometry import (
    Point,
    columns,
    cut_bottom,
    cut_left,
    cut_top,
    inset,
)
from stavrolexo.client.window.toolkit.keys import Key
from stavrolexo.client.window.toolkit.paint.fonts import CAPTION, STRONG
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Card, Label, Widget

RESULT_DELAY_MS = 1600
COUNTING_MS_MAX = 4000  # A program that keeps its rack back for longer is not waited for.


class GameScene(Scene):
    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self.match, self.predicted = match, PredictedMatch(match, Introductions(app, match).apply)
        self.controller = self._new_controller()
        self.chat = ChatPanel(app, match.say)
        self._end_dialog: ending.EndDialog | None = None
        self._leave_dialog: Dialog | None = None
        self._ticked_at: int | None = None
        self._is_paused_to_read = False
        self._result_due_ms: int | None = None
        match.on_change = app.wake

    @property
    def snapshot(self) -> Snapshot:
        return self.predicted.snapshot

    def _new_controller(self) -> GameController:
        kind = OneScreenController if self.snapshot.is_at_one_screen else GameController
        return kind(self.app, self.predicted)

    def on_show(self) -> None:
        # A friend's clock would run behind the card, so then a banner offers it.
        if not (self.app.settings.knows_rules or self.snapshot.is_with_friend):
            self.app.push(RulesCard(self.app, self.controller.tile_set))
        elif self._is_paused_to_read:
            self._is_paused_to_read = False
            self.match.end_pause()

    def on_close(self) -> None:
        self.controller.close_hints()
        self.match.close()

    def update(self) -> None:
        before = self.snapshot
        self.predicted.refresh(self.app.now_ms)
        after = self.snapshot
        if after.game_number != before.game_number:
            self.controller, self.focus = self._new_controller(), None
            self._end_dialog = self._result_due_ms = None
            self.app.close_above(self)
        is_hidden = self not in self.app.visible_scenes
        cues.announce(
            self.app, before, after, hears_chat=not self.chat.is_muted, is_hidden=is_hidden
        )
        self.controller.follow(turn := cues.new_turn(before, after))
        if turn and turn.move and turn.seat is after.seat and not self.app.settings.knows_rules:
            self.app.change_settings(knows_rules=True)  # Or a banner would offer them for ever.
        if after.report and not self._end_dialog:
            self._lead_to_result()
        is_reading = is_hidden or isinstance(self.app.scene, RulesCard | KeysCard)
        if is_reading and not after.is_with_friend:
            self._pause_to_read()
        if self.predicted.is_waiting:
            self.app.redraw_in(1000)
        self._tick()

    def _lead_to_result(self) -> None:
        """Let the last move be seen before the result covers it."""
        if self._result_due_ms is None:
            is_by_rules = self.snapshot.game.ending and self.app.settings.motion
            self._result_due_ms = self.app.now_ms + (RESULT_DELAY_MS if is_by_rules else 0)
        due_ms = self._result_due_ms + (COUNTING_MS_MAX if ending.is_counting(self.snapshot) else 0)
        if (wait_ms := due_ms - self.app.now_ms) > 0:
            self.app.redraw_in(wait_ms)
        else:
            self.app.play_sound("won" if ending.is_celebrated(self.snapshot) else "over")
            self._show_result()

    def _pause_to_read(self) -> None:
        """Nobody far away is kept waiting while the player reads another page."""
        if self.controller.can_pause and not self._is_paused_to_read:
            self._is_paused_to_read = True
            self.match.ask_pause()

    def _tick(self) -> None:
        left = scoreboard.seconds_left(self.snapshot, self.app.now_ms)
        if self.snapshot.is_our_turn and left != self._ticked_at and left in (10, 5, 4, 3, 2, 1):
            self.app.play_sound("tick")
        self._ticked_at = left

    def arrange(self, area: FRect, pointer: Point | None) -> None:
        if self.controller.hints and self.controller.hints not in self.widgets:
            self.focus = self.controller.hints  # They have just opened.
        super().arrange(area, pointer)
        self.controller.point_out()

    def layout(self, area: FRect) -> Iterable[Widget]:
        controller = self.controller
        players, centre, right = game_columns(area)
        yield controller.reference.at(cut_top(right, reference_height(right.h), GAP))
        turn_row = cut_bottom(right, 52, GAP)
        aid_row = cut_bottom(right, 38, GAP)
        yield controller.board_input.at(centre, focus=True)
        # A banner's answers come first under Tab, because someone is waiting for them.
        yield from self._player_widgets(players)
        yield from (
            self._end_buttons(turn_row)
            if controller.is_over
            else tools.turn_buttons(controller, turn_row)
        )
        is_counting = ending.is_counting(self.snapshot) and not self._end_dialog
        yield from tools.status_widgets(controller, right, is_counting=is_counting)
        yield from tools.aid_buttons(controller, aid_row)
        if isinstance(controller, OneScreenController) and self.snapshot.is_covered:
            yield from controller.cover_widgets()
        elif not controller.is_over:
            yield from tools.rack_buttons(controller)
        if party := controller.celebration:
            yield party.at(controller.board_input.grid.span(party.move.words[0].squares))

    def _player_widgets(self, column: FRect) -> Iterator[Widget]:
        snapshot, controller = self.snapshot, self.controller
        toolbar = cut_top(column, 36, GAP)
        height = scoreboard.TIGHT_HEIGHT if self.app.is_tight else scoreboard.HEIGHT
        yield controller.scoreboard.at(cut_top(column, height, GAP))
        if snapshot.game_number > 1:
            series = ending.series(snapshot, self.texts)
            yield Label(series, CAPTION, self.theme.muted, "centre").at(cut_top(column, 16, GAP))
        if banner := banner_for(self.app, snapshot, self.match):
            yield from banner_widgets(self.app, banner, column)
        if snapshot.is_with_friend:
            yield from self.chat.widgets(snapshot, column)
        elif snapshot.is_practice:
            yield from tools.practice_widgets(controller, column)
        if column.h >= 38:
            yield Card().at(column)
            yield controller.history.at(inset(column, 6))
        yield from self._toolbar(toolbar)
        yield from controller.scoreboard.face_buttons(self.match)

    def _toolbar(self, row: FRect) -> Iterator[Widget]:
        controller, is_paused, has_sound = (
            self.controller,
            self.snapshot.is_paused,
            self.app.settings.sound,
        )
        pause = ("resume", "play") if is_paused else ("pause", "pause")
        sound = ("mute", "sound") if has_sound else ("unmute", "mute")
        buttons = [
            ("leave.button", "left", self.back, True),
            ("help", "help", self._show_keys, True),
            (*sound, lambda: self.app.change_settings(sound=not has_sound), True),
            (*pause, controller.toggle_pause, is_paused or controller.can_pause),
            ("resign", "flag", controller.offer_resignation, not controller.is_over),
        ]
        for (key, icon, action, enabled), place in zip(buttons, columns(row, 5, 6), strict=True):
            label = self.texts(f"game.{key}")
            yield Button(label, action, icon=icon, icon_only=True, enabled=enabled).at(place)

    def _end_buttons(self, row: FRect) -> Iterator[Widget]:
        result_label = self.texts("game.end.result")
        width = max((row.w - GAP) / 2, self.app.ruler.width(result_label, STRONG) + 18)
        result = cut_left(row, width, GAP)
        label = ending.rematch_label(self.snapshot, self.texts)
        enabled = ending.can_rematch(self.snapshot)
        yield Button(label, self.match.ask_rematch, "primary", enabled=enabled).at(row)
        yield Button(result_label, self._show_result).at(result)

    def on_key(self, key: Key) -> bool:
        controller = self.controller
        actions: dict[str, Callable[[], object]] = {
            "help": self._show_keys,
            "shuffle": controller.board_input.shuffle,
            "sort": controller.board_input.sort,
            "pass": controller.offer_pass,
            "checker": controller.check_words,
            "hint": controller.toggle_hints,
            "chat": self._start_chatting,
            "pause": controller.toggle_pause,
            "copy": controller.copy_position,
            "take_back": controller.take_back,
        }
        if action := actions.get(shortcut_for(key)):
            action()
        elif key == Key(pygame.K_RETURN) and isinstance(controller, OneScreenController):
            controller.uncover()
        elif key.code == pygame.K_ESCAPE and (
            controller.hints or self.focus is not controller.board_input
        ):
            controller.close_hints()
            self.focus = controller.board_input
        else:
            return False
        return True

    def on_text(self, text: str) -> None:
        """Letters typed on a button or a list are meant for the board."""
        if text.strip():
            self.focus = self.controller.board_input
            self.controller.board_input.type_text(text)

    def _start_chatting(self) -> None:
        if self.snapshot.is_with_friend:
            self.focus = self.chat.field

    def _show_keys(self) -> None:
        self.app.push(KeysCard(self.app, self.controller.tile_set))

    def _show_result(self) -> None:
        self.app.close_above(self)
        self._end_dialog = ending.EndDialog(self.app, self.predicted, self._review)
        self.app.push(self._end_dialog)

    def _review(self) -> None:
        # Seldom needed, and big.
        from stavrolexo.client.window.screens.review.scene import open_review

        open_review(self.app, self.snapshot.record)

    def back(self) -> None:
        if self.controller.is_over:
            self.close()
        else:
            self._confirm_leaving(self.close, offers_quit=True)

    def may_quit(self) -> bool:
        if self.controller.is_over or self._leave_dialog in self.app.scenes:
            return True
        self._confirm_leaving(self.app.quit)
        return False

    def _confirm_leaving(self, leave: Callable[[], object], *, offers_quit: bool = False) -> None:
        self._leave_dialog = leave_dialog(self.controller, leave, offers_quit=offers_quit)
        self.app.push(self._leave_dialog)
