"""What My games shows, kept up to date by a thread so that the window never waits for a disk."""

import time
from collections.abc import Callable
from functools import partial
from threading import Event

from stavrolexo.client.games import game_index, library
from stavrolexo.client.games.game_index import IndexedGame
from stavrolexo.client.games.player_record import PlayerRecord, player_record
from stavrolexo.client.games.records import read_report
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.log.report import Report, Status

FIRST_SCREEN_GAMES = 20
RELOAD_SECONDS = 0.5


class GameListLoader:
    def __init__(self, app: App, on_change: Callable[[], object]) -> None:
        self.entries: list[IndexedGame] = []
        self.record: PlayerRecord | None = None
        self.progress: tuple[int, int] | None = None  # While records are being read.
        self._app, self._on_change = app, on_change
        self._stopped = Event()
        self._preview: tuple[IndexedGame, Report] | None = None
        self._is_previewing = False

    def start(self) -> None:
        """List the first screenful now, whatever the number of games, and the rest soon."""
        self.stop()
        self._stopped = stopped = Event()
        self.progress = (0, 0)
        # Not before this frame is drawn, which would otherwise share the interpreter with it.
        load = partial(self._load, stopped)
        self._app.call_soon(partial(self._app.in_background, load, lambda _: None, self._fail))
        if not self.entries:
            try:
                self.entries = game_index.newest_games(FIRST_SCREEN_GAMES)
            except Problem:
                return  # The thread meets the same trouble, and reports it.
            self._on_change()

    def stop(self) -> None:
        self._stopped.set()

    def preview(self, entry: IndexedGame) -> Report | None:
        """The game's report, once it is read. Only one is read at a time."""
        if self._preview and self._preview[0] == entry:
            return self._preview[1]
        if not self._is_previewing:
            self._is_previewing = True
            self._app.in_background(
                partial(read_report, entry.record, check_proofs=False),
                partial(self._keep_preview, entry),
                lambda problem: self._keep_preview(entry, Report(Status.DAMAGED, problem=problem)),
            )
        return None

    def _keep_preview(self, entry: IndexedGame, report: Report) -> None:
        self._preview, self._is_previewing = (entry, report), False

    def _load(self, stopped: Event) -> None:
        def publish(progress: tuple[int, int] | None) -> float:
            loaded = game_index.newest_games(), player_record()
            self._app.call_soon(partial(self._accept, stopped, *loaded, progress))
            return time.monotonic() + RELOAD_SECONDS

        due = publish((0, 0))
        for progress in library.refresh():
            if stopped.is_set():
                return
            if time.monotonic() >= due:
                due = publish(progress)
        publish(None)

    def _accept(
        self,
        stopped: Event,
        entries: list[IndexedGame],
        record: PlayerRecord,
        progress: tuple[int, int] | None,
    ) -> None:
        if not stopped.is_set():
            self.entries, self.record, self.progress = entries, record, progress
            self._on_change()

    def _fail(self, problem: Problem) -> None:
        self.progress = None
        self._app.complain(problem)
