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
NO_WINDOW = {"scene": "", "language": "", "text": "", "rack": [], "controls": {}}


class WindowsComputer:
    def __init__(self, screen, folder, screenshots):
        self.screen, self.folder, self._screenshots = screen, folder, screenshots
        self.user = folder / "prefix" / "drive_c" / "users" / USER
        self.installed = self.user / "AppData" / "Local" / "Programs" / "Stavrolexo"
        self.home = self.user / "AppData" / "Local" / "stavrolexo"
        self._report = folder / "shown.json"
        self._shown = NO_WINDOW

    def start(self, *command, stdin=subprocess.DEVNULL):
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
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def boot(self):
        """Wine would shut down with its last program, and start again with the next."""
        assert self.run("wineboot", "--init") == 0
        self._always_on = self.start("cmd", stdin=subprocess.PIPE)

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
        self._shown = NO_WINDOW
        start = time.monotonic()
        self.start("start", *(("/unix", thing) if isinstance(thing, Path) else (thing,)))
        self.wait_for(lambda shown: shown["text"], "the window")
        return time.monotonic() - start

    def shown(self):
        with suppress(OSError, ValueError):  # The probe may be in the middle of writing.
            self._shown = json.loads(self._report.read_text(encoding="utf-8"))
        return self._shown

    def wait_for(self, condition, what):
        try:
            return wait_until(lambda: condition(self.shown()), what)
        except AssertionError:
            self.screenshot("failure")
            print(self.shown())
            raise

    def wait_for_scene(self, name):
        self.wait_for(lambda shown: shown["scene"] == name, name)

    def says(self, key, **details):
        """A sentence in the language that the window speaks now."""
        shown = self.wait_for(lambda shown: shown["text"] and shown, "the window")
        return Texts(shown["language"])(key, command="Ctrl", **details)

    def place_of(self, name):
        return self.wait_for(lambda shown: shown["controls"].get(name), name)

    def click(self, key, **details):
        self.click_on(self.says(key, **details))

    def click_on(self, name):
        self.place_of(name)
        time.sleep(0.5)  # For a dialog that has just opened to settle.
        self.screen.click(FRect(self.place_of(name), (0, 0)))

    def rack(self):
        return self.wait_for(lambda shown: any(shown["rack"]) and shown["rack"], "the rack")

    def lay(self, placement):
        """Click each tile on the rack, and then its square."""
        rack = self.rack()
        for square, tile in placement:
            slot = rack.index(tile.letter)
            rack[slot] = None
            self.click_on(f"slot {slot}")
            self.click_on(str(square))

    def end_game(self):
        """As a crash would."""
        assert self.run("taskkill", "/f", "/pid", self.shown()["process"]) == 0

    def screenshot(self, name):
        time.sleep(0.7)
        self._screenshots.mkdir(exist_ok=True)
        number = len(list(self._screenshots.iterdir()))
        pygame.image.save(self.screen.picture(), self._screenshots / f"{number:02}-{name}.png")
