"""A real X display of its own, with one window of the game on it, worked through xdotool."""

import json
import os
import secrets
import shutil
import struct
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pygame
from pygame import FRect

PATIENCE_SECONDS = 120


def has_x_tools():
    return all(map(shutil.which, ("Xvfb", "xdotool")))


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return result


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def desktop(folder, size=(1024, 600)):
    """At the usual size, the game's window fills the display and a unit is a pixel."""
    folder.mkdir(parents=True)
    screen = ["-screen", "0", f"{size[0]}x{size[1]}x24", "-fbdir", folder]
    # Servers in other network namespaces take the first free number too, and its socket file.
    display = f":{1000 + secrets.randbelow(50_000)}"
    command = ["Xvfb", display, "-displayfd", "1", "-noreset", "-nolisten", "tcp", *screen]
    with ExitStack() as stack:
        server = stack.enter_context(
            running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        yield Desktop(folder, size, f":{int(server.stdout.readline())}", stack)


class Desktop:
    def __init__(self, folder, size, display, stack):
        self.folder, self.size, self._stack = folder, size, stack
        self.clicks = 0
        self.area = FRect((0, 0), size)
        self.env = os.environ | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "STAVROLEXO_HOME": str(folder / "home"),
        }

    def store_settings(self, **settings):
        (self.folder / "home").mkdir()
        (self.folder / "home" / "settings.json").write_text(json.dumps({"format": 1, **settings}))

    def launch(self, *command):
        """Start a program, and give the keyboard to its window, as a window manager would."""
        options = {"env": self.env, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        process = self._stack.enter_context(running([*map(str, command)], **options))
        wait_until(lambda: process.poll() is not None or self._focus(), "a window")
        assert process.poll() is None
        return process

    def _focus(self):
        has_drawn = self.picture().get_at((self.size[0] // 2, self.size[1] // 2))[:3] != (0, 0, 0)
        find = ["xdotool", "search", "--onlyvisible", "--class", "stavrolexo", "windowfocus"]
        return has_drawn and not subprocess.run(find, env=self.env, capture_output=True).returncode

    def xdotool(self, *args):
        subprocess.run(["xdotool", *map(str, args)], env=self.env, check=True)

    def point_at(self, rect):
        self.xdotool("mousemove", round(rect.centerx), round(rect.centery))

    def click(self, rect):
        self.point_at(rect)
        self.xdotool("click", 1)
        self.clicks += 1

    def drag(self, start, end):
        self.point_at(start)
        self.xdotool("mousedown", 1)
        self.point_at(end)
        self.xdotool("mouseup", 1)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def picture(self):
        """What is on the display. Xvfb keeps it in a file, after a header and a palette."""
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">20I", dump[:80])
        pixels = bytearray(dump[header[0] + 12 * header[19] :][: 4 * self.size[0] * self.size[1]])
        pixels[3::4] = b"\xff" * (len(pixels) // 4)
        return pygame.image.frombytes(bytes(pixels), self.size, "BGRA")

    def patches(self, colour, rect):
        """The places inside `rect` where `colour` shows."""
        mask = pygame.mask.from_threshold(self.picture().subsurface(rect), colour, (1, 1, 1))
        return [patch.move(rect.topleft) for patch in mask.get_bounding_rects()]
