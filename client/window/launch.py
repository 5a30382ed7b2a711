"""Opens the window."""

import os
from collections.abc import Callable

import pygame

from stavrolexo.client.storage.log_file import start_logging, unexpected
from stavrolexo.client.storage.settings import Settings, load_settings
from stavrolexo.client.window.board.emblem import emblem
from stavrolexo.client.window.screens.friends.layer import FriendsLayer
from stavrolexo.client.window.screens.menu import MenuScene
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.dialog import Dialog
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.stderr import silence_stderr
from stavrolexo.client.window.toolkit.window_size import SIZE_MIN, opening_size
from stavrolexo.core.problems import Problem, Reason

TITLE = "Stavrolexo"
EXIT_FAULT = 1

_SDL_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # Or Windows stretches a small, blurred picture.
    "SDL_NO_SIGNAL_HANDLERS": "1",  # A request to terminate must not wait on a dialog.
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
}
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")


class NoWindow(Reason):
    NO_DISPLAY = "window.no_display"


def open_window(
    first: Callable[[App], Scene | None] | None = None,
    trouble: Problem | None = None,
    settings: Settings | None = None,
    *,
    lan: bool = True,
) -> int:
    """Show the scene that `first` makes, above the menu, until the window is closed.

    Without `lan`, friends are not sought on the local network.
    """
    settings = settings or load_settings()[0]
    app = App(create_window(settings), settings)
    app.size_keeper.restore(settings.window_mode)
    tell_before = start_logging(lambda problem: app.call_soon(lambda: app.complain(problem)))
    try:
        app.floating = FriendsLayer(app, lan=lan)
        app.push(MenuScene(app))
        if first and (scene := first(app)):
            app.push(scene)
        if trouble:
            app.complain(trouble)
        app.run()
    except Problem:
        raise
    except Exception as error:
        _tell_before_closing(app, unexpected(error))
        return EXIT_FAULT
    finally:
        start_logging(tell_before)
        app.quit()
        app.window.destroy()
        pygame.mixer.quit()
        pygame.display.quit()
    return 0


def _tell_before_closing(app: App, problem: Problem) -> None:
    """A player who opened the game from its icon has no terminal to read."""
    texts = app.texts
    app.quit()
    message = f"{texts('window.stopped_detail')}\n\n{texts.explain(problem)}"
    app.push(Dialog(app, texts("window.stopped"), message))
    app.redraw_in(0)
    app.run()


def require_display() -> None:
    """Raise a Problem unless a window could be seen."""
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)
    # pygame has named the window after the script. A desktop needs our name to find the icon.
    os.environ["SDL_VIDEO_X11_WMCLASS"] = os.environ["SDL_VIDEO_WAYLAND_WMCLASS"] = "stavrolexo"
    try:
        with silence_stderr():
            pygame.display.init()
    except pygame.error:
        raise Problem(NoWindow.NO_DISPLAY) from None
    # With no display SDL falls back on a driver that shows nothing.
    if pygame.display.get_driver() in _INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise Problem(NoWindow.NO_DISPLAY)


def create_window(settings: Settings | None = None) -> pygame.Window:
    require_display()
    if pygame.display.get_driver() == "x11":
        # SDL would load OpenGL only to copy our picture, slowly if there is no graphics card.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    size = opening_size(settings or Settings(), pygame.display.get_desktop_sizes()[0])
    try:
        window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
    except pygame.error:
        raise Problem(NoWindow.NO_DISPLAY) from None
    window.minimum_size = SIZE_MIN
    window.set_icon(emblem(128))
    pygame.key.start_text_input()
    return window
