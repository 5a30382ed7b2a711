"""What a player can do in one game, and the state of the screen that goes with it."""

from collections.abc import Sequence
from dataclasses import replace

from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.client.window.board.board_display import Badge
from stavrolexo.client.window.board.board_input import BoardInput
from stavrolexo.client.window.board.draft import Piece
from stavrolexo.client.window.board.pickers import PassDialog
from stavrolexo.client.window.screens.game.celebration import Celebration
from stavrolexo.client.window.screens.game.hints import Hints
from stavrolexo.client.window.screens.game.history import History
from stavrolexo.client.window.screens.game.prediction import PredictedMatch
from stavrolexo.client.window.screens.game.reference import Reference
from stavrolexo.client.window.screens.game.scoreboard import Scoreboard
from stavrolexo.client.window.shared.meaning import WordChecker, show_meaning
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.clipboard import copy_text
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.core.formats.cgp import format_cgp
from stavrolexo.core.rules.board import Placement
from stavrolexo.core.rules.game import Turn, TurnKind
from stavrolexo.core.rules.placement import IllegalMove, Scored, score_placement
from stavrolexo.core.rules.view import Action, Pass, Play


class GameController:
    """A rematch gets a new one."""

    board_type = BoardInput

    def __init__(self, app: App, predicted: PredictedMatch) -> None:
        self.app, self.predicted, self.match = app, predicted, predicted.match
        self.tile_set = predicted.snapshot.terms.tile_set
        self.board_input = self.board_type(app, self.tile_set, self.submit, self.explain)
        self.history = History(app, predicted.snapshot, self.explain)
        self.scoreboard = Scoreboard(app, predicted.snapshot)
        self.reference = Reference(app, predicted.snapshot)
        self.hints: Hints | None = None
        self.celebration: Celebration | None = None
        self._early: Placement = ()  # Submitted a moment before our turn began.
        self._pass_dialog: PassDialog | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self.predicted.snapshot

    @property
    def is_over(self) -> bool:
        return self.snapshot.phase is Phase.OVER

    @property
    def is_turn_coming(self) -> bool:
        """Only a draw or a shuffle stands between us and our turn."""
        snapshot = self.snapshot
        return (
            snapshot.phase in (Phase.DRAWING, Phase.SHUFFLING)
            and snapshot.game.on_turn is snapshot.seat
        )

    @property
    def building(self) -> Scored | IllegalMove | None:
        """The move being laid, or what is wrong with its placing."""
        if not (tiles := self.board_input.draft.placement):
            return None
        try:
            return score_placement(self.snapshot.game.board, tiles, self.tile_set)
        except IllegalMove as refusal:
            return refusal

    def follow(self, turn: Turn | None) -> None:
        """Bring the screen up to the snapshot, in which `turn` may just have ended."""
        snapshot, board_input = self.snapshot, self.board_input
        if len(snapshot.game.turns) < len(self.history.snapshot.game.turns):
            self._go_back()
        elif turn or self.is_over:
            self._end_turn(turn)
        board_input.show(snapshot.game.board, snapshot.rack)
        board_input.is_locked = self.is_over
        self.history.snapshot = self.scoreboard.snapshot = self.reference.snapshot = snapshot
        if board_input.draft.laid:
            self.close_hints()
        if self.celebration and self.celebration.is_over:
            self.celebration = None
        if self._early and not self.is_turn_coming:
            early, self._early = self._early, ()
            if early == board_input.draft.placement:
                self.submit()
                self.app.redraw_in(0)
        self._judge()

    def _go_back(self) -> None:
        self._end_turn(None)
        self.celebration, self._early, self.board_input.held = None, (), None
        self.board_input.change(replace(self.board_input.draft, laid=(), cursor=None))

    def _end_turn(self, turn: Turn | None) -> None:
        self.close_hints()
        self.board_input.refusal = None
        if self._pass_dialog:
            self._pass_dialog.close()
        has_lost_turn = turn and turn.kind is TurnKind.TIMEOUT and turn.seat is self.snapshot.seat
        if has_lost_turn or self.is_over:
            self.board_input.held = None
            self.board_input.change(replace(self.board_input.draft, laid=(), cursor=None))
        if turn and turn.move and turn.move.bonus:
            self.celebration = Celebration(self.app, turn.move)

    def _judge(self) -> None:
        board_input, move = self.board_input, self.building
        board_input.badge = None
        if isinstance(move, Scored):
            is_valid = all(word.text in self.predicted for word in move.words)
            board_input.badge = Badge(move.words[0].squares[0], move.score, is_valid)
            if is_valid and board_input.refusal and board_input.refusal.words:
                board_input.refusal = None  # The words have been allowed since.

    def point_out(self) -> None:
        """Mark on the board whatever the pointer is on in the lists, or else the last move."""
        turns = self.snapshot.game.turns
        move = self.history.shown_move or (turns[-1].move if turns else None)
        self.board_input.marked = move.words[0].squares if move else ()
        self.board_input.preview = self.hints.preview if self.hints else ()

    def submit(self) -> None:
        tiles = self.board_input.draft.placement
        if self.is_turn_coming:
            self._early = tiles
        elif tiles or self.snapshot.is_our_turn:
            self._act(Play(tiles))

    def offer_pass(self, letters: str = "") -> None:
        """Ask which tiles to replace, with `letters` already chosen."""
        if self.snapshot.is_our_turn:
            pieces = self.board_input.draft.pieces
            self._pass_dialog = PassDialog(self.app, self.snapshot.game, pieces, self._pass)
            self._pass_dialog.on_text(letters)
            self.app.push(self._pass_dialog)

    def _pass(self, pieces: Sequence[Piece]) -> None:
        self.board_input.change(self.board_input.draft.recalled().without(pieces))
        self._act(Pass("".join(piece.letter for piece in pieces)))

    def _act(self, action: Action) -> None:
        try:
            self.predicted.act(action, self.app.now_ms)
        except IllegalMove as refusal:
            self.board_input.refuse(refusal)

    def close_hints(self) -> None:
        if self.hints:
            self.hints.close()
            self.hints = None

    def toggle_hints(self) -> None:
        if self.hints:
            self.close_hints()
        elif self.match.computer and self.snapshot.is_our_turn:
            self.board_input.recall()
            self.board_input.refusal = None
            self.match.note_help()
            self.hints = Hints(self.app, self.match.computer, self.snapshot.view, self._take_hint)

    def _take_hint(self, action: Action) -> None:
        self.close_hints()
        if isinstance(action, Play):
            self.board_input.change(self.board_input.draft.with_move(action.tiles))
        else:
            self.offer_pass(action.letters)

    def take_back(self) -> None:
        """It asks first only when the game would stop counting because of it."""
        snapshot, texts = self.snapshot, self.app.texts
        if not snapshot.can_take_back:
            return
        if snapshot.is_assisted:
            self.match.take_back()
            return
        yes = Answer(texts("game.take_back.yes"), self.match.take_back, "primary")
        title, detail = texts("game.take_back.title"), texts("game.take_back.detail")
        self.app.push(Dialog(self.app, title, detail, [Answer(texts("window.cancel")), yes]))

    def ask_words(self, words: tuple[str, ...]) -> None:
        self.match.ask_words(words)

    def explain(self, words: Sequence[str]) -> None:
        show_meaning(self.app, words, self.tile_set.language)

    def check_words(self) -> None:
        self.app.push(WordChecker(self.app, self.tile_set, self.predicted))

    def find_words(self) -> None:
        """Never against a person."""
        from stavrolexo.client.window.shared.word_finder import FinderScene  # Seldom needed.

        if self.snapshot.is_practice:
            self.match.note_help()
            self.app.push(
                FinderScene(self.app, self.tile_set, self.match.lexicon, self.snapshot.rack)
            )

    def toggle_pause(self) -> None:
        if self.snapshot.is_paused:
            self.match.end_pause()
        elif self.can_pause:
            self.match.ask_pause()

    @property
    def can_pause(self) -> bool:
        snapshot = self.snapshot
        is_open = snapshot.phase is Phase.PLAYING and snapshot.pause_asked_by is None
        return is_open and snapshot.is_connected and not snapshot.is_paused

    def offer_resignation(self) -> None:
        texts = self.app.texts
        resign = Answer(texts("game.resign"), self.match.resign, "danger")
        answers = [Answer(texts("game.leave.stay")), resign]
        self.app.push(
            Dialog(self.app, texts("game.resign_title"), texts("game.resign_detail"), answers)
        )

    def copy_position(self) -> None:
        # Against a person it would be an invitation to ask another program.
        if self.snapshot.is_practice or self.is_over:
            copy_text(format_cgp(self.snapshot.view))
            self.app.toast(self.app.texts("window.copied"))
