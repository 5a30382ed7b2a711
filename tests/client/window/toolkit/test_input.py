"""Keys, the wheel and the focus, as pygame really delivers them."""

from collections import defaultdict
from types import SimpleNamespace

import pygame
import pytest
from pygame.event import Event

from stavrolexo.client.window.shared.guides import SHORTCUTS
from stavrolexo.client.window.toolkit import app as app_module
from stavrolexo.client.window.toolkit import keys
from stavrolexo.client.window.toolkit.dialog import Answer, Dialog
from stavrolexo.client.window.toolkit.paint.fonts import Ruler
from stavrolexo.client.window.toolkit.widgets import TextField, TextView
from stavrolexo.client.window.toolkit.widgets.scrolling import WHEEL_STEP
from tests.client.window.driver import driving
from tests.client.window.fakes import playing


class Holder(Dialog):
    body_height = 100

    def __init__(self, app, widget, answers=()):
        super().__init__(app, "Title", "", answers)
        self.widget = widget

    def body(self, area):
        yield self.widget.at(area, focus=True)


@pytest.fixture
def held(monkeypatch):
    """The keys that are down. `held["ms"]` is the clock."""
    state = defaultdict(bool, ms=1_000)
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: state)
    for module in (keys, app_module):
        monkeypatch.setattr(module, "now_ms", lambda: state["ms"])
    return state


def test_a_held_key_repeats_once_a_frame_and_a_tap_never(held):
    field = TextField("abcdefgh")
    with driving(lambda app: Holder(app, field)) as window:
        held[pygame.K_BACKSPACE] = True
        window.key("backspace")
        for wait_ms, text in ((399, "abcdefg"), (1, "abcdef"), (35, "abcde"), (600, "abcd")):
            held["ms"] += wait_ms
            window.send()
            assert field.text == text
        held["ms"] += 600
        window.send(Event(pygame.KEYUP, key=pygame.K_BACKSPACE))
        assert field.text == "abcd"


def test_a_held_shortcut_acts_once(held):
    with playing() as game:
        held[pygame.K_b] = True
        game.key("ctrl+b")
        held["ms"] += 2_000
        game.send()
        assert game.match.calls == [("ask_pause",)]


def test_a_trackpads_ten_notches_in_eighths_scroll_ten():
    view = TextView("line\n" * 200)
    with driving(lambda app: Holder(app, view)) as window:
        window.hover(view)
        # SDL adds the eighths up, and pygame drops each event in which `y` is still 0.
        window.send(*[Event(pygame.MOUSEWHEEL, y=-1, precise_y=-0.125)] * 10)
        assert view.offset == 10 * WHEEL_STEP


def test_a_waiting_accent_is_forgotten_when_the_focus_moves_and_only_then(monkeypatch):
    with playing() as game:
        resets = []
        monkeypatch.setattr(pygame.key, "stop_text_input", lambda: resets.append(1))
        game.click(game.square("H8"))
        game.type("C")
        assert resets == []
        game.click("Message")
        game.type("ab")
        assert resets == [1]


def test_enter_presses_a_blue_button_that_came_late_unless_the_focus_was_moved():
    given = []
    board, review = (Answer(name, lambda name=name: given.append(name)) for name in ("A", "B"))
    again = Answer("Again", lambda: given.append("Again"), "primary")
    for presses in ((), ("tab",)):
        with driving(lambda app: Dialog(app, "Over", "", [board, review])) as window:
            window.key(*presses)
            window.scene.answers = [board, review, again]
            window.key("return")
    assert given == ["Again", "B"]


@pytest.mark.parametrize("widget", [TextField, TextView])
def test_enter_presses_the_blue_button_from_a_field_or_a_text(widget):
    given = []
    answers = [Answer("No"), Answer("Yes", lambda: given.append("Yes"), "primary")]
    with driving(lambda app: Holder(app, widget("x"), answers)) as window:
        window.key("return")
    assert given == ["Yes"]


def test_no_shortcut_is_one_that_a_mac_keeps_for_itself():
    """There ⌘H hides the program, ⌘M and ⌘W put its window away, and ⌘Q quits."""
    with playing() as game:
        game.key("ctrl+h", "ctrl+m", "ctrl+w")
        assert (game.scene, game.match.calls) == (game.game, [])
    assert not set(SHORTCUTS.values()) & set("hmwq")


def test_the_menu_has_quit():
    with driving() as window:
        window.click("Quit")
        assert window.app.scenes == []


def test_quitting_by_key_asks_first_in_a_game(monkeypatch):
    monkeypatch.setattr(app_module, "sys", SimpleNamespace(platform="linux"))
    with playing() as game:
        game.key("ctrl+q")
        assert isinstance(game.scene, Dialog)
        game.key("return")
        assert game.app.scenes == []


@pytest.mark.parametrize(
    ("platform", "held", "toggles"),
    [
        ("darwin", pygame.KMOD_LGUI, True),
        ("darwin", pygame.KMOD_LGUI | pygame.KMOD_LCTRL, False),  # The system answers this one.
        ("darwin", 0, False),
        ("win32", pygame.KMOD_LCTRL, False),
    ],
)
def test_a_mac_has_its_own_key_for_the_full_screen(monkeypatch, platform, held, toggles):
    with driving() as d:
        monkeypatch.setattr(keys, "sys", SimpleNamespace(platform=platform))
        d.send(Event(pygame.KEYDOWN, key=pygame.K_f, mod=held))
        assert d.app.is_fullscreen == toggles


def test_a_text_that_is_given_just_its_height_has_nothing_to_scroll():
    view = TextView("A line")
    for scale in range(100, 200):
        view.ruler = Ruler(scale / 100)
        view.rect.w = 300
        view.rect.h = view.content_height
        assert not view.overflow
