"""The screens on which tiles are laid in a position that is not in play, to have a move judged."""

from collections.abc import Iterable
from dataclasses import replace

from pygame import FRect

from stavrolexo.client.window.board.board_display import ASPECT
from stavrolexo.client.window.board.board_input import BoardInput
from stavrolexo.client.window.screens.review.analyst import BackgroundAnalysis
from stavrolexo.client.window.shared.laying import LayingScene
from stavrolexo.client.window.shared.meaning import show_meaning
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.geometry import centred, cut_left, cut_top, inset
from stavrolexo.client.window.toolkit.paint.fonts import HEADING
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Button, Label, Widget
from stavrolexo.core.analysis.position import check_action
from stavrolexo.core.analysis.turns import Question, TurnAnalysis, with_played
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.view import Play

SIDE = 440


class BoardScene(Scene):
    """A board above a rack, and a column beside them."""

    def title(self) -> str:
        raise NotImplementedError

    def board(self) -> Widget:
        raise NotImplementedError

    def side(self, room: FRect) -> Iterable[Widget]:
        raise NotImplementedError

    def layout(self, area: FRect) -> Iterable[Widget]:
        room = inset(area, 8 if self.app.is_tight else 14)
        height = min(room.h, (room.w - SIDE - 20) * ASPECT)
        room = centred(room, height / ASPECT + 20 + SIDE, height)
        yield self.board().at(cut_left(room, height / ASPECT, 20), focus=True)
        header = cut_top(room, 38, 8)
        back = Button(self.texts("window.back"), self.close, icon="left").at(cut_left(header, 96))
        yield Label(self.title(), HEADING).at(header)
        yield from self.side(room)
        yield back


class TrialScene(BoardScene, LayingScene):
    def __init__(self, app: App, analyst: BackgroundAnalysis, question: Question) -> None:
        super().__init__(app)
        self.analyst, self.question, self.view = analyst, question, question.view
        self.is_checking = False
        language = self.view.tile_set.language
        self.board_input = BoardInput(
            app, self.view.tile_set, self._check, lambda words: show_meaning(app, words, language)
        )

    def on_judged(self, attempt: TurnAnalysis) -> None:
        raise NotImplementedError

    def board(self) -> Widget:
        self.board_input.show(self.view.board, self.view.rack)
        return self.board_input

    def check_button(self) -> Button:
        can_check = bool(self.board_input.draft.laid) and self._is_free
        return Button(self.texts("retry.check"), self._check, "primary", enabled=can_check)

    @property
    def _is_free(self) -> bool:
        return not (self.is_checking or self.analyst.problem)

    def _check(self) -> None:
        analyst, play = self.analyst, Play(self.board_input.draft.placement)
        if analyst.lexicon is None or not self._is_free:
            return
        try:
            check_action(play, self.view, analyst.lexicon)
        except IllegalMove as refusal:
            self.board_input.refuse(refusal)
            return
        index = self.question.index
        # A move that is in the table must get the table's figures, and not those of a new run.
        if index in analyst.finished and (known := with_played(analyst.turns[index], play)):
            self.on_judged(known)
        else:
            self.is_checking = True
            analyst.ask(replace(self.question, played=play, withdrawn=None), self._arrive)

    def _arrive(self, attempt: TurnAnalysis) -> None:
        self.is_checking = False
        self.on_judged(attempt)
