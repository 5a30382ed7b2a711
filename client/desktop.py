"""What a download's icon starts: the menu, with the record or invite that was double-clicked.

Any web page can write an invite link, so the arguments are only ever text, and never flags.
"""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from stavrolexo.client.computer.warmup import start_warming_up
from stavrolexo.client.storage.log_file import start_logging
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.window.launch import open_window
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.scene import Scene

_LINK = "stavrolexo:"


def main(arguments: Sequence[str]) -> int:
    start_logging(lambda _: None)
    settings, trouble = load_settings()
    start_warming_up(settings)
    text = " ".join(arguments)  # A quotation mark in a link splits it.
    return open_window(partial(first_scene, text) if text else None, trouble, settings)


def first_scene(text: str, app: App) -> Scene | None:
    if text.lower().startswith(_LINK):
        return _join_screen(text, app)
    _open_file(Path(text).absolute(), app)
    return None


def _join_screen(link: str, app: App) -> Scene:
    """The invite is only filled in: nothing is contacted until the player clicks Join."""
    from stavrolexo.client.window.screens.online.join import JoinScene
    from stavrolexo.core.text import clean_line
    from stavrolexo.protocol.net.invite import PASTE_LENGTH_MAX

    scene = JoinScene(app)
    # Browsers add slashes and escapes.
    invite = unquote(link[len(_LINK) : PASTE_LENGTH_MAX]).strip("/")
    scene.address.text = _LINK + clean_line(invite, PASTE_LENGTH_MAX - len(_LINK))
    return scene


def _open_file(path: Path, app: App) -> None:
    """Carry on a game of the player's that is unfinished, and review any other."""
    from stavrolexo.client.games.library import unfinished
    from stavrolexo.client.window.screens.game.resume import resume_game
    from stavrolexo.client.window.screens.review.scene import open_review

    def is_in_play() -> bool:
        return any(game.record.resolve() == path.resolve() for game in unfinished())

    app.in_background(is_in_play, lambda yes: (resume_game if yes else open_review)(app, path))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
