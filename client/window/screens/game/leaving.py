"""Asking before a game in play is left."""

from collections.abc import Callable

from stavrolexo.client.window.screens.game.controller import GameController
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog

ANSWER_WIDTH = 205


def leave_dialog(
    controller: GameController, leave: Callable[[], object], *, offers_quit: bool = False
) -> Dialog:
    app, snapshot, texts = controller.app, controller.snapshot, controller.app.texts
    message, has_clock = texts("game.leave.kept"), bool(snapshot.terms.turn_seconds)
    if snapshot.is_with_friend and not snapshot.is_paused:
        message += " " + texts("game.leave.clock" if has_clock else "game.leave.no_clock")
    answers = [Answer(texts("game.leave.stay"))]
    if snapshot.is_with_friend and has_clock and controller.can_pause:
        answers.append(Answer(texts("game.leave.pause"), controller.match.ask_pause))
    if offers_quit:  # A window with no title bar has no other way.
        answers.append(Answer(texts("game.leave.quit"), app.quit))
    go = texts("game.leave.button" if offers_quit else "game.leave.go")
    answers.append(Answer(go, leave, "primary"))
    dialog = Dialog(app, texts("game.leave.title"), message, answers)
    dialog.width = max(dialog.width, ANSWER_WIDTH * len(answers))
    return dialog
