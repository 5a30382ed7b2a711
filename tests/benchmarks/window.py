"""How quickly the window starts and draws, and what it costs while it waits.

Run `python -m tests.benchmarks.window` on Linux, with Xvfb and xdotool installed. With
`--beside-release-1` it also measures the first release, taken from git's history.
"""

import argparse
import math
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from tests.client.window.desktop import desktop, running, wait_until
from tests.commands import STAVROLEXO
from tests.history import first_release_zip
from tests.needs import ROOT

SIZE = (1920, 1080)
STARTS = 15
FRAMES = 1200
IDLE_SECONDS = 20

BARE = """
import os, pygame
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # As the game does: it is quicker.
pygame.display.init()
window = pygame.Window("Bare", (1805, 950), resizable=True)
window.get_surface().fill("white")
window.flip()
os._exit(0)
"""
MENU = """
import os, sys
from stavrolexo.client.cli.main import main
from stavrolexo.client.window.launch import App
App.run = lambda app: (app.step([]), os._exit("numba" in sys.modules))
main([])
"""
# Each release measures these with its own copy of this file.
WAITING = f"""
import sys
from pathlib import Path
from tests.benchmarks.window import desktop, measure_waiting
with desktop(Path(sys.argv[1]), {SIZE}) as screen:
    screen.store_settings(language="el", knows_rules=True)
    measure_waiting(screen)
"""
DRAG = "from tests.benchmarks.window import time_drag; time_drag()"


class Release(NamedTuple):
    name: str
    source: Path
    env: dict

    def python(self, script, *arguments):
        command = [sys.executable, "-c", script, *arguments]
        subprocess.run(command, cwd=self.source, env=self.env, check=True)


def unpack_first_release(folder, env):
    zipfile.ZipFile(BytesIO(first_release_zip("tests"))).extractall(folder)
    (folder / "stavrolexo" / "__init__.py").touch()
    (folder / "home").mkdir()
    (folder / "home" / "settings.json").write_bytes(
        Path(env["STAVROLEXO_HOME"], "settings.json").read_bytes()
    )
    own = {"PYTHONPATH": str(folder), "STAVROLEXO_HOME": str(folder / "home")}
    release = Release("release 1", folder / "stavrolexo", env | own)
    release.python(f"import stavrolexo.client as c; assert c.__file__.startswith({str(folder)!r})")
    return release


def time_starts(releases):
    """From starting Python to the first frame, taking turns."""

    def used():
        return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    runs = {"bare": (releases[0], BARE)} | {each.name: (each, MENU) for each in releases}
    taken = {name: [] for name in runs}
    for _ in range(STARTS):
        for name, (release, script) in runs.items():
            before = used()
            release.python(script)
            taken[name].append([now - then for now, then in zip(used(), before, strict=True)])
    bare = statistics.median(wall for wall, _ in taken["bare"])
    for name, pairs in taken.items():
        wall, cpu = map(statistics.median, zip(*pairs, strict=True))
        print(f"start, {name}: {wall:.3f} s ({cpu:.3f} s of CPU), {wall / bare:.2f} times bare")
    print("(target 2.5 times)", flush=True)


def time_drag():
    """Drag a tile in circles at 60 Hz, timing the frames drawn while `master` is on turn."""
    import pygame

    from stavrolexo.client.storage.settings import Settings
    from stavrolexo.client.window.board.draw_tiles import rack_slots
    from stavrolexo.client.window.launch import create_window
    from stavrolexo.client.window.screens.game.scene import GameScene
    from stavrolexo.client.window.screens.practice import practice_match
    from stavrolexo.client.window.toolkit.app import App
    from stavrolexo.core.levels import Level
    from stavrolexo.core.rules.tiles import bundled_tile_set
    from stavrolexo.core.words.lexicon import bundled_lexicon
    from tests.client.window.driver import Driver

    app = App(create_window(), Settings(language="el", knows_rules=True))
    app.window.size, app.window.position = SIZE, (0, 0)
    match = practice_match(
        bundled_tile_set("el"), bundled_lexicon("el"), Level.MASTER, 0, app.settings
    )
    app.push(game := GameScene(app, match))
    driver, board_input, frames = Driver(app), game.controller.board_input, []
    driver.wait_until(lambda: match.computer.ready and match.snapshot.rack, seconds=600)
    while len(frames) < FRAMES and not match.snapshot.report:
        if game.snapshot.is_our_turn:
            best = match.computer.rank(game.snapshot.view, 1).result().best[0]
            game.predicted.act(best.action, app.now_ms)
            driver.send()
        if not board_input.held:
            driver.press(rack_slots(board_input.rack_rect)[3])
        angle, (x, y) = len(frames) / 20, board_input.board_rect.center
        began = time.perf_counter()
        driver.hover((x + 200 * math.cos(angle), y + 200 * math.sin(angle)))
        taken = time.perf_counter() - began
        frames += [taken * 1000] if board_input.held and not game.snapshot.is_our_turn else []
        pygame.time.wait(round(max(0, 1 / 60 - taken) * 1000))
    assert app.canvas.surface.size == SIZE
    app.quit()
    print(f"frames timed: {len(frames)}")
    cuts = statistics.quantiles(frames, n=100)
    print(f"drag: median {cuts[49]:.1f} ms, 99% under {cuts[98]:.1f} ms (target 16.7)")


def cpu_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def measure_waiting(screen):
    """A window joins a Greek game over loopback, passes if it starts, and waits on a slow host."""
    from stavrolexo.client.games.records import read_report
    from stavrolexo.core.rules.game import Seat

    record = screen.folder / "record"
    hosting = ["host", "--tiles", "el", "--bot", "beginner", "--pace", "100", "--no-lan"]
    command = [*STAVROLEXO, *hosting, "--bind", "127.0.0.1", "--port", "0"]
    host_env = screen.env | {"STAVROLEXO_HOME": str(screen.folder / "host")}

    def is_waiting():
        game = record.exists() and read_report(record, check_proofs=False).game
        if not game or game.on_turn is Seat.GUEST:
            screen.key("ctrl+p", "Return")
        return game and game.on_turn is Seat.HOST

    with running(command, env=host_env, stdout=subprocess.PIPE, text=True) as host:
        address = host.stdout.readline().split()[-1]
        window = screen.launch(*STAVROLEXO, "join", address, "--record", record)
        wait_until(is_waiting, "the host's turn")
        time.sleep(5)  # The deal's animation ends.
        before = cpu_seconds(window)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(window) - before) / IDLE_SECONDS
        print(f"waiting: {share:.1%} of a core (target 3%)")
        print(f"memory: {peak_megabytes(window):.0f} MB at most (target 150)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside-release-1", action="store_true")
    parser.add_argument("--only", choices=("start", "waiting", "drag"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, desktop(Path(folder) / "x", SIZE) as screen:
        screen.env["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        # An installed program has its bytecode at hand, whatever this shell says.
        screen.env.pop("PYTHONDONTWRITEBYTECODE", None)
        screen.env["PYTHONPYCACHEPREFIX"] = str(Path(folder) / "bytecode")
        screen.store_settings(language="el", knows_rules=True)
        releases = [Release("today", ROOT, screen.env)]
        if options.beside_release_1:
            releases.append(unpack_first_release(Path(folder) / "first", screen.env))
        if options.only in (None, "start"):
            time_starts(releases)
        for part, script in (("waiting", WAITING), ("drag", DRAG)):
            for release in releases if options.only in (None, part) else ():
                print(f"{release.name}:", flush=True)
                release.python(script, Path(folder) / release.name)


if __name__ == "__main__":
    main()
