"""Showing a game whose match takes a moment to start."""

from collections.abc import Callable

from stavrolexo.client.match.match import Match
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.core.problems import Problem


def open_match(app: App, start: Callable[[], Match]) -> None:
    """Call `start` in the background, behind a notice that can be cancelled."""
    texts = app.texts
    notice = Dialog(app, texts("resume.opening"), "", [Answer(texts("window.cancel"))])

    def show(match: Match) -> None:
        if notice in app.scenes:
            app.remove(notice, GameScene(app, match))
        else:
            app.in_background(match.close, lambda _: None)

    def explain(problem: Problem) -> None:
        notice.close()
        app.complain(problem)

    app.push(notice)
    app.in_background(start, show, explain)
