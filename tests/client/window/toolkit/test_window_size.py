"""How big the window opens, and what it remembers of how it was left."""

import json

import pygame
import pytest
from pygame.event import Event

from stavrolexo.client.storage.settings import Settings, load_settings, settings_path
from stavrolexo.client.window.toolkit import window_size
from stavrolexo.client.window.toolkit.window_size import first_size, opening_size
from tests.client.window.driver import driving


def remembered():
    settings = load_settings()[0]
    return settings.window_width, settings.window_height, settings.window_mode


@pytest.mark.parametrize(
    "desktop", [(1024, 600), (1366, 768), (1280, 1024), (1920, 1080), (3840, 2160)]
)
def test_the_first_window_fills_most_of_the_desktop_and_leaves_room_for_its_bars(desktop):
    width, height = first_size(desktop)
    assert 1024 <= width <= desktop[0]
    assert 600 <= height <= max(600, desktop[1] - 100)
    assert width * height > 0.8 * desktop[0] * desktop[1]


@pytest.mark.parametrize(
    ("left", "opens"),
    [
        ((1100, 650), (1100, 650)),
        ((1366, 768), (1366, 702)),  # Its title bar would be off the screen.
        ((2400, 1300), (1269, 668)),
        ((1100, 900), (1269, 668)),
        ((3, 2), (1269, 668)),
        ((0, 0), (1269, 668)),
    ],
)
def test_a_remembered_size_is_used_if_this_desktop_can_show_it(left, opens):
    assert opening_size(Settings(window_width=left[0], window_height=left[1]), (1366, 768)) == opens


@pytest.mark.parametrize("bad", [-5, 10**9, 1200.5, True, "big", None, [1200]])
def test_a_bad_size_or_style_in_the_file_costs_no_other_setting(home, bad):
    home.mkdir()
    names = ("window_width", "window_height", "window_mode", "text_size", "tile_style")
    settings_path().write_text(json.dumps({"format": 1, "name": "Ann"} | dict.fromkeys(names, bad)))
    assert load_settings() == (Settings(name="Ann"), None)


def test_a_size_is_stored_once_it_has_settled_or_when_the_window_closes(monkeypatch):
    monkeypatch.setattr(window_size, "SETTLE_MS", 10**6)
    with driving() as window:
        window.resize((1300, 700))
        assert not settings_path().exists()
    assert remembered() == (1300, 700, "normal")
    monkeypatch.setattr(window_size, "SETTLE_MS", 0)
    with driving() as window:
        window.resize((1200, 650))
        assert remembered() == (1200, 650, "normal")


def test_a_window_that_fills_the_screen_keeps_the_size_to_go_back_to():
    with driving() as window:
        window.resize((1200, 650))
    with driving(size=(1200, 650)) as window:
        window.resize((1920, 1010))
        window.send(Event(pygame.WINDOWMAXIMIZED))
    assert remembered() == (1200, 650, "maximised")
    with driving(size=(1200, 650)) as window:
        window.key("f11")
        window.send(Event(pygame.WINDOWSIZECHANGED))
    assert remembered() == (1200, 650, "fullscreen")


def test_it_stays_maximised_through_the_task_bar_and_the_full_screen(monkeypatch):
    monkeypatch.setattr(window_size, "SETTLE_MS", 0)
    with driving() as window:
        window.app.window.maximize()
        for happening in (pygame.WINDOWMAXIMIZED, pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED):
            window.send(Event(happening))
        assert remembered() == (0, 0, "maximised")
        for mode in ("fullscreen", "maximised"):
            window.key("f11")
            window.send(Event(pygame.WINDOWSIZECHANGED))
            assert remembered() == (0, 0, mode)
        window.send(Event(pygame.WINDOWRESTORED))
        window.resize((1100, 620))
        assert remembered() == (1100, 620, "normal")


def test_a_window_that_opens_maximised_does_not_take_that_for_its_size():
    with driving() as window:
        window.app.size_keeper.restore("maximised")
        window.send(Event(pygame.WINDOWSIZECHANGED))
    assert remembered()[:2] == (0, 0)
