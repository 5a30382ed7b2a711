"""Seconds to the menu and to the computer's first move, on a first run (cold) and a later one.

    PYTHON tests/benchmarks/first_move.py [ROUNDS]

It measures the game that is installed in PYTHON: a download's, pip's or the first release's.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

THINKING_SECONDS = 3
AT_THE_MENU_SECONDS = 4  # What it takes to choose Practice and a level, for someone in a hurry.
CASES = [("menu",), ("casual", 0), ("master", 0), ("casual", AT_THE_MENU_SECONDS)]


def open_menu():
    from stavrolexo.client.window import launch

    launch.App.run = lambda app: (app.step([]), os._exit(0))
    launch.open_window()


def first_move(level_name, menu_seconds):
    """Print the wait from starting a Greek game, less the master's thinking."""
    from stavrolexo.client.computer import Computer
    from stavrolexo.client.settings import Settings
    from stavrolexo.core.board import Board
    from stavrolexo.core.levels import Level
    from stavrolexo.core.lexicon import bundled_lexicon
    from stavrolexo.core.tiles import bundled_tile_set
    from stavrolexo.core.view import View

    try:
        from stavrolexo.client.computer.warmup import start_warming_up
    except ImportError:
        pass
    else:
        start_warming_up(Settings(tiles="el"))
    time.sleep(float(menu_seconds))
    tiles, level, start = bundled_tile_set("el"), Level(level_name), time.monotonic()
    with Computer(tiles, bundled_lexicon("el"), level) as computer:
        while not computer.ready:
            time.sleep(0.01)
        ready = time.monotonic()
        computer.choose(View(tiles, Board(), "ΑΕΙΝΟΡΣ"), level, THINKING_SECONDS, 1).result()
        thinking = min(time.monotonic() - ready, THINKING_SECONDS) * (level is Level.MASTER)
        print(time.monotonic() - start - thinking, flush=True)


def fill_cache():
    """As a first game does, however long it takes."""
    from stavrolexo.client.home import cache_folder
    from stavrolexo.core.engine.player import Player
    from stavrolexo.core.levels import Level
    from stavrolexo.core.lexicon import bundled_lexicon
    from stavrolexo.core.tiles import bundled_tile_set

    Player(bundled_tile_set("el"), bundled_lexicon("el"), cache_folder()).prepare(Level.MASTER)
    with suppress(ImportError):
        from stavrolexo.client.computer.warmup import warm_up
        from stavrolexo.client.settings import Settings

        warm_up(Settings(tiles="el"))
    print(0)


def measure(home, *arguments):
    variables = {"STAVROLEXO_HOME": home, "SDL_VIDEODRIVER": "dummy", "STAVROLEXO_NO_LAN": "1"}
    command = [sys.executable, "-I", __file__, *map(str, arguments)]
    start = time.monotonic()
    printed = subprocess.check_output(command, env=os.environ | variables, text=True)
    return time.monotonic() - start if arguments == ("menu",) else float(printed.split()[-1])


def measure_cold(*arguments):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        return measure(home, *arguments)


def main(rounds=3):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as used_home:
        measure(used_home, "fill")
        for case in CASES:
            cold = statistics.median(measure_cold(*case) for _ in range(rounds))
            warm = statistics.median(measure(used_home, *case) for _ in range(rounds))
            print(*case, f"cold {cold:.2f} s, warm {warm:.2f} s", flush=True)
    size = sum(path.stat().st_size for path in Path(sys.prefix).rglob("*") if not path.is_symlink())
    print(f"installed {size / 1e6:.0f} MB")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["menu"]:
            open_menu()
        case ["fill"]:
            fill_cache()
        case [level, menu_seconds]:
            first_move(level, menu_seconds)
        case rounds:
            main(*map(int, rounds))
