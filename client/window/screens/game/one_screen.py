"""What two people at one screen do differently: they hand over, and answer each other there."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pygame import FRect

from stavrolexo.client.match.match import Match
from stavrolexo.client.window.board.board_input import BoardInput
from stavrolexo.client.window.board.draft import Draft
from stavrolexo.client.window.board.pickers import BlankPicker, PassDialog
from stavrolexo.client.window.screens.game.controller import GameController
from stavrolexo.client.window.screens.game.cover import Cover
from stavrolexo.client.window.screens.game.prediction import PredictedMatch
from stavrolexo.client.window.shared.meaning import WordChecker
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.widgets import Widget
from stavrolexo.core.rules.game import Seat, Turn, TurnKind

# A second click or Enter from the last player must not uncover the next one's rack. Someone
# whose time has just run out goes on typing for longer.
HAND_OVER_MS, AFTER_TIMEOUT_MS = 700, 2500


class CoverableBoard(BoardInput):
    """While the rack is covered, its place belongs to the cover."""

    is_covered = False

    @property
    def zones(self) -> list[FRect]:
        return [self.board_rect] if self.is_covered else super().zones


class AllowDialog(Dialog):
    """The other player has to look at the screen, so the rack is covered. The clock runs on."""

    def __init__(self, app: App, match: Match, words: tuple[str, ...]) -> None:
        texts, snapshot = app.texts, match.snapshot
        name, count = snapshot.names[snapshot.game.on_turn.other], len(words)
        # No answer is the primary one, so the asker's own Enter allows nothing.
        answers = [
            Answer(texts("game.banner.no")),
            Answer(texts("game.banner.yes"), partial(match.ask_words, words)),
        ]
        title = texts("one_screen.allow.title", name=name, words=words, count=count)
        super().__init__(app, title, texts("one_screen.allow.detail", count=count), answers)
        self._match = match

    def on_show(self) -> None:
        self._match.cover()

    def on_close(self) -> None:
        self._match.ask_pause()


class OneScreenController(GameController):
    board_input: CoverableBoard
    board_type = CoverableBoard

    def __init__(self, app: App, predicted: PredictedMatch) -> None:
        super().__init__(app, predicted)
        self._drafts = dict.fromkeys(Seat, Draft())  # As each player left their rack.
        self._shown: Seat | None = None
        self._uncover_from_ms = app.now_ms + HAND_OVER_MS

    @property
    def is_turn_coming(self) -> bool:
        return False

    @property
    def can_pause(self) -> bool:
        return self.snapshot.is_our_turn

    @property
    def can_uncover(self) -> bool:
        return self.snapshot.is_covered and self.app.now_ms >= self._uncover_from_ms

    def uncover(self) -> None:
        if self.can_uncover and not self.predicted.is_waiting:
            self.match.uncover()

    def follow(self, turn: Turn | None) -> None:
        snapshot = self.snapshot
        wanted = snapshot.rack_seat if snapshot.is_our_turn else None
        if self._shown not in (None, wanted):
            self._put_rack_away()
        if turn:
            self._hand_over(turn)
        if wanted is not None and self._shown is None:
            self._bring_out(wanted)
        super().follow(turn)
        self.board_input.is_covered = snapshot.is_covered
        self.board_input.is_locked = wanted is None

    def _put_rack_away(self) -> None:
        assert self._shown is not None
        board_input, board = self.board_input, self.snapshot.game.board
        draft = board_input.draft
        played = [piece for piece, laid in draft.laid if board.at(laid.square)]
        self._drafts[self._shown], self._shown = draft.without(played), None
        board_input.change(Draft(board))
        board_input.held = board_input.refusal = None
        self._uncover_from_ms = self.app.now_ms + HAND_OVER_MS
        self._close(PassDialog, BlankPicker, WordChecker)  # Each tells something of the rack.

    def _hand_over(self, turn: Turn) -> None:
        self._drafts[turn.seat] = replace(self._drafts[turn.seat], laid=(), cursor=None)
        wait_ms = AFTER_TIMEOUT_MS if turn.kind is TurnKind.TIMEOUT else HAND_OVER_MS
        self._uncover_from_ms = self.app.now_ms + wait_ms
        self._close(AllowDialog)

    def _bring_out(self, seat: Seat) -> None:
        board_input, snapshot = self.board_input, self.snapshot
        board_input.change(Draft(snapshot.game.board))
        draft = self._drafts[seat].synced(snapshot.game.board, snapshot.rack)
        board_input.welcome(draft)
        board_input.change(draft)
        self._shown = seat

    def _close(self, *kinds: type[Dialog]) -> None:
        """Those right above this game, and not those of a page that has been opened over it."""
        scenes = self.app.visible_scenes
        if any(self.board_input in scene.widgets for scene in scenes):
            for dialog in [scene for scene in scenes if isinstance(scene, kinds)]:
                dialog.close()

    def ask_words(self, words: tuple[str, ...]) -> None:
        self.app.push(AllowDialog(self.app, self.match, words))

    def offer_resignation(self) -> None:
        """Either of them may, so both will look at the screen."""
        self.match.ask_pause()
        texts, names = self.app.texts, self.snapshot.names
        answers = [Answer(texts("one_screen.resign.nobody"))]
        answers += [
            Answer(names[seat], partial(self.match.resign_for, seat), "danger") for seat in Seat
        ]
        title, detail = texts("one_screen.resign.title"), texts("one_screen.resign.detail")
        dialog = Dialog(self.app, title, detail, answers)
        dialog.width = 720
        self.app.push(dialog)

    def cover_widgets(self) -> Iterator[Widget]:
        """Far from Play, so that a double click on that uncovers nothing."""
        snapshot, app = self.snapshot, self.app
        board, rack = self.board_input.board_rect, self.board_input.rack_rect
        if not self.can_uncover:
            app.redraw_in(self._uncover_from_ms - app.now_ms)
        cover = Cover(app, snapshot, self.uncover, enabled=self.can_uncover)
        yield cover.at(FRect(board.x, rack.y, board.w, rack.h))
