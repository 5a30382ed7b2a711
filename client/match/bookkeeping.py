"""Keeps a signed game's notes, and its line in the index, up to date."""

from contextlib import suppress

from stavrolexo.client.games import library
from stavrolexo.client.games.notes import ChatLine, Notes, load_notes, save_notes
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.games.summary import holds_turn
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.log.report import Report


class Bookkeeper:
    """Neither is worth holding up a game for, so nothing here raises after the start."""

    def __init__(self, saved: SavedGame) -> None:
        self._saved = saved
        self.notes = load_notes(saved.seat_file)  # As they are on disk.
        self.has_help = self.notes.has_help
        self._indexed: tuple[Report, Notes, bool] | None = None

    def keep_notes(self, chat: tuple[ChatLine, ...]) -> None:
        notes = Notes(self.has_help, chat)
        if notes != self.notes:
            with suppress(Problem):  # The next call tries again.
                save_notes(self._saved.seat_file, notes)
                self.notes = notes

    def index(self, report: Report) -> None:
        saved = self._saved
        current = (report, self.notes, holds_turn(saved.seat_file))
        if current != self._indexed:
            self._indexed = current
            seat, level = saved.agreement.seat, saved.level
            library.remember(
                saved.record, seat, report, level, notes=self.notes, has_moved=current[2]
            )
