"""How quickly the window starts and draws, and what it costs while it waits.

Run `python -m tests.benchmarks.window` on Linux, with Xvfb and xdotool installed.
"""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.client.window.desktop import desktop, running, wait_until
from tests.commands import STAVROLEXO

SIZE = (1920, 1080)
STARTS = 15
FRAMES = 1200
IDLE_SECONDS = 20

BARE = """
import os, pygame
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # As the game does: it is quicker.
pygame.display.init()
window = pygame.Window("Bare", (1469, 907), resizable=True)
window.get_surface().fill("white")
window.flip()
os._exit(0)
"""
MENU = """
import os, sys
from stavrolexo.client.cli.main import main
from stavrolexo.client.window.toolkit.app import App
App.run = lambda app: (app.step([]), os._exit("numba" in sys.modules))
main([])
"""


def time_starts(screen):
    """From starting Python to the first frame, taking turns."""
    seconds = {BARE: [], MENU: []}
    for _ in range(STARTS):
        for script, taken in seconds.items():
            began = time.perf_counter()
            subprocess.run([sys.executable, "-c", script], env=screen.env, check=True)
            taken.append(time.perf_counter() - began)
    bare, menu = map(statistics.median, seconds.values())
    print(
        f"start: {menu:.3f} s to the menu, {bare:.3f} s bare: {menu / bare:.2f} times (target 2.5)"
    )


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
            game.side.act(best.action, app.now_ms)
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
    with tempfile.TemporaryDirectory() as folder, desktop(Path(folder) / "x", SIZE) as screen:
        screen.env["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        # An installed program has its bytecode at hand, whatever this shell says.
        screen.env.pop("PYTHONDONTWRITEBYTECODE", None)
        screen.env["PYTHONPYCACHEPREFIX"] = str(Path(folder) / "bytecode")
        screen.store_settings(language="el", knows_rules=True)
        time_starts(screen)
        measure_waiting(screen)
        drag = "from tests.benchmarks.window import time_drag; time_drag()"
        subprocess.run([sys.executable, "-c", drag], env=screen.env, check=True)


if __name__ == "__main__":
    main()
