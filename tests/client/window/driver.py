"""Plays the part of a person at the window, under SDL's dummy driver."""

import os
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

import pygame
from pygame.event import Event

from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.window.launch import require_display
from stavrolexo.client.window.screens.menu import MenuScene
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.widgets import Choice, ScrollPane, Widget
from tests.client.window.faults import faults_in_frame

SIZES = [(1024, 600), (1366, 768), (1100, 900), (1920, 1080)]
LAPTOP, FULL_LAPTOP = (1366, 697), (1366, 768)  # Maximised under a title bar, and full screen.
# Window and text sizes that between them give the least and the most room, each way.
VIEWS = [((1024, 600), 100), ((1920, 1080), 100), (LAPTOP, 150), (FULL_LAPTOP, 150)]
_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_RALT}


class PaperWindow:
    """A window of any size and pixel density, which SDL's dummy driver cannot give."""

    def __init__(self, size, density):
        self.density, self.focused, self.flashes, self.title = density, True, 0, ""
        self.resize(size)

    def resize(self, size):
        self.size = size
        self._surface = pygame.Surface((size[0] * self.density, size[1] * self.density))

    def get_surface(self):
        return self._surface

    def flip(self):
        pass

    def flash(self, _how):
        self.flashes += 1

    def maximize(self):
        self.resize(LAPTOP)

    def set_fullscreen(self, desktop):
        self.resize((1920, 1080))

    def set_windowed(self):
        self.resize(SIZES[0])


class WatchedApp(App):
    def __init__(self, *args):
        self.work_ends = []
        super().__init__(*args)

    def in_background(self, work, done, failed=None):
        def watched():
            try:
                return work()
            finally:
                ended.set()

        self.work_ends.append(ended := threading.Event())
        super().in_background(watched, done, failed)


@contextmanager
def driving(first=None, size=SIZES[0], density=1, **settings):
    """A Driver on the scene that `first(app)` makes. Keywords override settings."""
    with mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        require_display()
    pygame.event.clear()
    quiet = {"sound": False, "motion": False, "knows_rules": True}
    app = WatchedApp(PaperWindow(size, density), replace(load_settings()[0], **quiet | settings))
    try:
        app.push(MenuScene(app))
        if first:
            app.push(first(app))
        driver = Driver(app)
        driver.send()
        yield driver
    finally:
        app.quit()
    # Work that outlived its test would write into the next test's folder.
    assert all(ended.wait(60) for ended in app.work_ends), "work goes on after the window closed"


class Driver:
    def __init__(self, app):
        self.app = app

    @property
    def scene(self):
        return self.app.scene

    def send(self, *events):
        """Deliver events and draw a frame."""
        pygame.event.clear()
        self.app.step(list(events))

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        self.send()
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the screen says: {self.text}"
            pygame.event.wait(50)
            self.send()

    def resize(self, size):
        self.app.window.resize(size)
        self.send(Event(pygame.WINDOWSIZECHANGED))

    def set_view(self, size, text_size):
        """For the next frame."""
        self.app.window.resize(size)
        self.app.settings = replace(self.app.settings, text_size=text_size)

    def find(self, name):
        """The control with this label."""
        floating = self.app.floating.widgets if self.app.floating else []
        controls = [widget for widget in (*self.scene.widgets, *floating) if widget.takes_input]
        found = [widget for widget in controls if widget.name == name]
        assert found, f"no {name!r} among {[widget.name for widget in controls]}"
        return found[-1]

    def _position(self, target):
        """Where the pointer goes for a label, an option, a widget, a rectangle or a point."""
        if isinstance(target, str):
            choices = (each for each in self.scene.widgets if isinstance(each, Choice))
            options = {c.options[key]: r for c in choices for key, r in c.segments().items()}
            target = options.get(target) or self.find(target)
        if isinstance(target, Widget) and target.clip and not target.clip.contains(target.rect):
            pane = next(each for each in self.scene.widgets if isinstance(each, ScrollPane))
            before, rect = pane.offset, target.rect.copy()
            self.scene.reveal(target)
            self.send()
            target = rect.move(0, before - pane.offset)
        target = target.rect if isinstance(target, Widget) else target
        zoom = self.app.window.size[0] / self.app.canvas.area.w
        return tuple(round(part * zoom) for part in getattr(target, "center", target))

    def hover(self, target):
        self.send(Event(pygame.MOUSEMOTION, pos=self._position(target)))

    def press(self, target, button=1, clicks=1):
        position = self._position(target)
        self.send(Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button, clicks=clicks))

    def release(self, target, button=1):
        self.send(Event(pygame.MOUSEBUTTONUP, pos=self._position(target), button=button))

    def click(self, target, button=1, clicks=1):
        position = self._position(target)
        self.send(
            Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button, clicks=clicks),
            Event(pygame.MOUSEBUTTONUP, pos=position, button=button),
        )

    def drag(self, start, end):
        self.press(start)
        self.hover(end)
        self.release(end)

    def scroll(self, target, steps):
        self.hover(target)
        self.send(Event(pygame.MOUSEWHEEL, y=steps))

    def key(self, *chords):
        """Press keys, named as in "return", "shift+tab" or "ctrl+v"."""
        for chord in chords:
            *held, name = chord.split("+")
            code = getattr(pygame, f"K_{name if len(name) == 1 else name.upper()}")
            self.send(Event(pygame.KEYDOWN, key=code, mod=sum(_MODIFIERS[each] for each in held)))

    def type(self, text):
        self.send(*(Event(pygame.TEXTINPUT, text=char) for char in text))

    def drop(self, path):
        self.send(Event(pygame.DROPFILE, file=str(path)))

    @property
    def text(self):
        """Everything written on the top scene, and the toast."""
        return " ".join(line.text for line in self.app.canvas.written)

    def screenshot(self, path):
        pygame.image.save(self.app.canvas.surface, path)

    def layout_faults(self, may_be_cut=()):
        """Whatever is cut short, out of place or on top of something else, wherever it scrolls."""
        self.app.last_toast, self.app.pointer, self.app.is_using_keys = None, None, False
        self.send()
        faults = faults_in_frame(self.app, may_be_cut)
        for pane in [each for each in self.scene.widgets if isinstance(each, ScrollPane)]:
            start = pane.offset
            for offset in (*range(0, int(pane.overflow), int(pane.view.h)), pane.overflow, start):
                pane.scroll_to(offset)
                self.send()
                faults += faults_in_frame(self.app, may_be_cut)
        return list(dict.fromkeys(faults))
