"""A Greek player's Windows computer: a fresh Wine prefix, on a display of its own."""

import json
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pygame
from pygame import FRect
from wine import in_debian

from stavrolexo.client.text.texts import Texts
from tests.client.window.desktop import wait_until

USER = "Ελένη"
GREEK = Texts("el")


class WindowsComputer:
    def __init__(self, screen, folder, screenshots):
        self.screen, self.folder, self._screenshots = screen, folder, screenshots
        self.user = folder / "prefix" / "drive_c" / "users" / USER
        self.installed = self.user / "AppData" / "Local" / "Programs" / "Stavrolexo"
        self.home = self.user / "AppData" / "Local" / "stavrolexo"
        self._report = folder / "shown.json"

    def start(self, *command):
        variables = {
            "WINEPREFIX": str(self.folder / "prefix"),
            "USER": USER,
            "LC_ALL": "el_GR.UTF-8",
            "DISPLAY": self.screen.env["DISPLAY"],
            "SDL_AUDIODRIVER": "dummy",
            "PROBE_REPORT": f"Z:{self._report}",
        }
        return subprocess.Popen(
            in_debian("wine", *command, folder=self.folder, **variables),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def run(self, *command):
        """The exit code. What the command starts may go on."""
        return self.start(*command).wait(600)

    def add_probe(self):
        packages = self.installed / "app" / "Lib" / "site-packages"
        shutil.copyfile(Path(__file__).with_name("probe.py"), packages / "probe.py")
        (packages / "probe.pth").write_text("import probe\n")

    def open(self, thing):
        """As a double click would. Return the seconds until the first frame."""
        self._report.unlink(missing_ok=True)
        start = time.monotonic()
        self.start("start", *(("/unix", thing) if isinstance(thing, Path) else (thing,)))
        self.wait_for(lambda shown: shown["text"], "the window")
        return time.monotonic() - start

    def shown(self):
        with suppress(OSError, ValueError):
            return json.loads(self._report.read_text(encoding="utf-8"))
        return {"scene": "", "text": "", "controls": {}}

    def wait_for(self, condition, what):
        try:
            return wait_until(lambda: condition(self.shown()), what)
        except AssertionError:
            self.screenshot("failure")
            print(self.shown())
            raise

    def wait_for_scene(self, name):
        self.wait_for(lambda shown: shown["scene"] == name, name)

    def place_of(self, *keys):
        """Where the first control is that has one of these sentences as its name."""
        names = [GREEK(key, command="Ctrl") for key in keys]
        return self.wait_for(
            lambda shown: next(filter(None, map(shown["controls"].get, names)), None), keys
        )

    def click(self, *keys):
        self.place_of(*keys)
        time.sleep(0.5)  # For a dialog that has just opened to settle.
        self.screen.click(FRect(self.place_of(*keys), (0, 0)))

    def end_game(self):
        """As a crash would."""
        assert self.run("taskkill", "/f", "/pid", self.shown()["process"]) == 0

    def screenshot(self, name):
        time.sleep(0.7)
        self._screenshots.mkdir(exist_ok=True)
        number = len(list(self._screenshots.iterdir()))
        pygame.image.save(self.screen.picture(), self._screenshots / f"{number:02}-{name}.png")
