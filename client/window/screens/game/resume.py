"""Reopening a stored game from the window."""

from pathlib import Path

from stavrolexo.client.match.match import Match
from stavrolexo.client.online import resuming
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.core.problems import Problem


def resume_game(app: App, record: Path) -> None:
    """Open the game once its record has been checked, which can take some seconds."""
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
    app.in_background(lambda: resuming.resume_game(record), show, explain)
