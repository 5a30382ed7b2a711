"""What depends on the real keyboard layout and the real event queue, under X."""

import shutil
import subprocess
import sys

from pygame import FRect

from tests.client.window.desktop import desktop, has_x_tools
from tests.needs import need

need(has_x_tools() and shutil.which("setxkbmap"), "Xvfb, xdotool or setxkbmap is not installed")

UPPER, LOWER = FRect(0, 0, 1024, 100), FRect(0, 200, 1024, 100)
TWO_FIELDS = f"""
import time
import pygame
from pygame import FRect
from stavrolexo.client.window.launch import open_window
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import TextField

class Fields(Scene):
    upper, lower, enters, told = TextField(), TextField(), 0, None

    def layout(self, area):
        return self.upper.at({UPPER!r}, focus=True), self.lower.at({LOWER!r})

    def draw(self, canvas):
        super().draw(canvas)
        if self.focus is self.lower and not self.told:
            self.told = True
            print("moved", flush=True)

    def on_key(self, key):
        if key.code == pygame.K_RETURN:
            self.enters += 1
            time.sleep(0.6 if self.enters == 1 else 0)
        elif key.code == pygame.K_F1:
            print(self.upper.text, self.lower.text, self.enters, flush=True)
        return True

open_window(Fields)
"""


def test_a_tonos_stays_with_its_field_and_a_tap_before_a_slow_frame_is_one(tmp_path):
    with desktop(tmp_path / "screen") as screen:
        subprocess.run(["setxkbmap", "gr"], env=screen.env, check=True)
        screen.env |= {"LC_ALL": "C.UTF-8", "XMODIFIERS": "@im=none"}
        program = screen.launch(sys.executable, "-c", TWO_FIELDS)
        screen.key("dead_acute", "Greek_epsilon", "dead_acute")
        screen.click(LOWER)
        assert program.stdout.readline() == "moved\n"
        screen.key("Greek_alpha")
        screen.xdotool("keydown", "Return", "sleep", 0.1, "keyup", "Return", "sleep", 1.2)
        screen.key("F1")
        assert program.stdout.readline() == "έ α 1\n"
