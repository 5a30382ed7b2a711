"""Starting up, on computers that lack a display or sound, and what is kept between runs."""

import json
import os
import subprocess
import sys
from array import array

import pytest

from stavrolexo.client.storage.settings import Settings, load_settings, settings_path
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.toolkit.sounds import TUNES, synthesise
from stavrolexo.core.rules.game import TurnKind
from tests.client.window.driver import driving
from tests.client.window.fakes import GameDriver
from tests.commands import STAVROLEXO
from tests.needs import need

# Runs the real command, and reports on its first frame instead of looping.
FIRST_FRAME = """
import sys
from stavrolexo.client.cli.main import main
from stavrolexo.client.window.toolkit.app import App

def run(app):
    app.play_sound("turn")
    app.step([])
    print(type(app.scene).__name__, "numba" in sys.modules, app.settings.tiles)
    print(*(line.text for line in app.canvas.written))

App.run = run
if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
"""


def start(command, **variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden} | variables
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=120)


def first_frame(*args, audio="dummy"):
    command = [sys.executable, "-c", FIRST_FRAME, *args]
    return start(command, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER=audio)


@pytest.mark.parametrize("args", [[], ["practice"]])
def test_with_no_display_one_line_says_so_and_names_bot(args, home):
    need(sys.platform == "linux", "only Linux can be without a display")
    done = start([*STAVROLEXO, *args])
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout, "--bot" in line) == (2, "", True)
    assert not (home / "games").exists()


@pytest.mark.parametrize("audio", ["dummy", "nonesuch"])
def test_a_driver_that_is_asked_for_is_honoured_and_no_sound_is_no_trouble(audio):
    done = first_frame("--tiles", "el", audio=audio)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("MenuScene False el\n")


def test_practice_opens_a_game_without_importing_the_engine():
    with driving() as window:
        window.app.change_settings(knows_rules=True)
    done = first_frame("practice", "--level", "club")
    assert done.stdout.startswith("GameScene False"), done.stderr
    assert "Club" in done.stdout


def test_a_damaged_settings_file_is_set_aside_with_a_message_in_the_window(home):
    home.mkdir()
    settings_path().write_text("{oops")
    assert "settings file was damaged" in first_frame().stdout
    assert (home / "settings.damaged").read_text() == "{oops"


def test_choices_are_kept_and_two_windows_do_not_undo_each_other():
    with driving() as one, driving() as other:
        one.click("Ελληνικά")
        other.click("Light or dark")
        assert "Εξάσκηση" in one.text
    settings, trouble = load_settings()
    assert (settings.language, settings.theme, trouble) == ("el", "dark", None)


def test_a_choice_that_is_not_on_offer_falls_back_and_the_rest_are_kept(home):
    home.mkdir()
    stored = {"format": 1, "name": "Ann", "theme": "pink", "volume": 900, "level": "greedy"}
    settings_path().write_text(json.dumps(stored))
    assert load_settings() == (Settings(name="Ann"), None)


def test_every_sound_is_heard_and_ends_without_a_click():
    for notes in TUNES.values():
        samples = array("h", synthesise(notes))
        assert 2000 < max(samples) < 30_000
        assert abs(samples[0]) + abs(samples[-1]) < 50


def test_a_practice_game_is_set_up_played_left_and_resumed_from_the_keyboard():
    with driving() as window:
        window.key("return")
        window.click("Beginner")
        window.click("No clock")
        window.key("return")
        window.wait_until(lambda: isinstance(window.scene, GameScene))
        game = GameDriver(window.app, window.scene.match)
        game.wait_until(lambda: game.game.snapshot.is_our_turn, seconds=300)
        turn = len(game.game.snapshot.game.turns)
        game.key("ctrl+i")
        game.wait_until(lambda: game.game.controller.hints.items, seconds=300)
        game.key("return", "return")
        game.wait_until(lambda: len(game.match.snapshot.game.turns) >= turn + 2, seconds=300)
        assert game.match.snapshot.game.turns[turn].kind is not TurnKind.TIMEOUT
        turns = game.match.snapshot.game.turns
        game.key("escape", "return")
        window.wait_until(lambda: "Continue your game" in window.text)
        window.click("Continue your game")
        window.wait_until(lambda: isinstance(window.scene, GameScene))
        assert window.scene.snapshot.game.turns == turns
        assert window.scene.snapshot.terms.turn_seconds is None


def test_a_fault_in_the_window_or_a_thread_names_the_log(home):
    program = FIRST_FRAME.replace(
        "    app.step([])\n",
        """    if isinstance(app.scene, MenuScene):
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
        app.step([])
        print(app.last_toast.text)
        raise KeyError
    app.step([])
""",
    )
    imports = "import threading\nfrom stavrolexo.client.window.screens.menu import MenuScene\n"
    done = start([sys.executable, "-c", imports + program], SDL_VIDEODRIVER="dummy")
    toast, scene, shown = done.stdout.splitlines()
    assert (done.returncode, done.stderr, scene.split()[0]) == (1, "", "Dialog")
    assert "ZeroDivisionError" in toast and str(home / "stavrolexo.log") in toast
    assert "has to close" in shown and "KeyError" in shown
    logged = (home / "stavrolexo.log").read_text(encoding="utf-8")
    assert "ZeroDivisionError" in logged and "KeyError" in logged
