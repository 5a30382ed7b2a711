"""What My games shows, kept up to date by a thread so that the window never waits for a disk."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from stavrolexo.client.games import game_index, library
from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.games.game_index import IndexedGame
from stavrolexo.client.games.imported import is_imported, report_of
from stavrolexo.client.games.player_record import PlayerRecord, player_record
from stavrolexo.client.games.records import read_report
from stavrolexo.client.online.friends import load_friends
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.log.report import Report, Status

FIRST_SCREEN_GAMES = 20
RELOAD_SECONDS = 0.5
WATCH_SECONDS = 2.0  # A friend's move may arrive while the list is open.


def _read_quickly(path: Path) -> Report:
    return (
        report_of(open_game(path))
        if is_imported(path)
        else read_report(path, check_proofs=False, is_ours=True)
    )


class GameListLoader:
    def __init__(self, app: App, on_change: Callable[[], object]) -> None:
        self.entries: list[IndexedGame] = []
        self.record: PlayerRecord | None = None
        self.progress: tuple[int, int] | None = None  # While records are being read.
        self.faces: dict[bytes, str] = {}  # Of friends, by key.
        self._nicknames: dict[bytes, str] = {}
        self._app, self._on_change = app, on_change
        self._stopped = Event()
        self._preview: tuple[IndexedGame, Report] | None = None
        self._is_previewing = False

    def start(self) -> None:
        """List the first screenful now, whatever the number of games, and the rest soon."""
        self.stop()
        self._stopped = stopped = Event()
        self.progress = (0, 0)
        self._recall_friends()
        # Not before this frame is drawn, which would otherwise share the interpreter with it.
        load = partial(self._load, stopped)
        self._app.call_soon(partial(self._app.in_background, load, lambda _: None, self._fail))
        if not self.entries:
            try:
                self.entries = self._newest(FIRST_SCREEN_GAMES)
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
                partial(_read_quickly, entry.record),
                partial(self._keep_preview, entry),
                lambda problem: self._keep_preview(entry, Report(Status.DAMAGED, problem=problem)),
            )
        return None

    def _recall_friends(self) -> None:
        with suppress(Problem):  # Then they go by the names in their games.
            friends = load_friends().friends.values()
            self.faces = {each.key: each.face for each in friends}
            self._nicknames = {each.key: each.nickname for each in friends if each.nickname}

    def _newest(self, count: int = -1) -> list[IndexedGame]:
        names = self._nicknames
        return [
            replace(each, opponent=names[each.opponent_key]) if each.opponent_key in names else each
            for each in game_index.newest_games(count)
        ]

    def _keep_preview(self, entry: IndexedGame, report: Report) -> None:
        if nickname := self._nicknames.get(entry.opponent_key):
            report = replace(report, names=entry.seat.pair(report.names[entry.seat], nickname))
        self._preview, self._is_previewing = (entry, report), False

    def _load(self, stopped: Event) -> None:
        def publish(progress: tuple[int, int] | None) -> float:
            loaded = self._newest(), player_record(self._nicknames)
            self._app.call_soon(partial(self._accept, stopped, *loaded, progress))
            return time.monotonic() + RELOAD_SECONDS

        due = publish((0, 0))
        for progress in library.refresh():
            if stopped.is_set():
                return
            if time.monotonic() >= due:
                due = publish(progress)
        seen = game_index.last_change()
        publish(None)
        while not stopped.wait(WATCH_SECONDS):
            if (change := game_index.last_change()) != seen:
                seen = change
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
