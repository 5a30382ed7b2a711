"""Goes through the latest games in the background, while a page that needs them is open."""

from collections.abc import Callable
from functools import partial

from stavrolexo.client.study.lessons import LessonCollector
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.core.problems import Problem


class GameChecker:
    """`on_saved` is called on the window's thread whenever the progress file may have changed."""

    def __init__(self, app: App, on_saved: Callable[[], object]) -> None:
        self.games_left = 0
        self._app, self._on_saved = app, on_saved
        self._collector: LessonCollector | None = None

    @property
    def status(self) -> str:
        return self._app.texts("study.checking", count=self.games_left) if self.games_left else ""

    def start(self) -> None:
        """It runs once, until `stop` has been called."""
        if self._collector is None:
            app = self._app
            collector = LessonCollector(
                lambda trouble: app.call_soon(partial(app.complain, trouble))
            )
            self._collector = collector
            done = partial(self._note, collector)
            app.in_background(partial(self._run, collector), done, self._fail)

    def stop(self) -> None:
        if self._collector:
            self._collector.stop()
        self._collector, self.games_left = None, 0

    def _run(self, collector: LessonCollector) -> int:
        for left in collector.run():
            self._app.call_soon(partial(self._note, collector, left))
        return 0

    def _note(self, collector: LessonCollector, games_left: int) -> None:
        if collector is self._collector:
            self.games_left = games_left
            self._on_saved()

    def _fail(self, problem: Problem) -> None:
        self.games_left = 0
        self._app.complain(problem)
