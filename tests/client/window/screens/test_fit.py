"""Nothing is cut off or overlaps, in either language, at any size, with the longest names."""

from dataclasses import replace
from pathlib import Path

import pytest

from stavrolexo.client.match.snapshot import ChatLine, Phase, WordRequest
from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.client.window.launch import first_size
from stavrolexo.client.window.screens.practice import PracticeScene
from stavrolexo.client.window.shared.guides import RulesCard
from stavrolexo.client.window.toolkit.widgets import Label
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.protocol.log.report import Status
from tests.client.window.driver import SIZES, driving
from tests.client.window.fakes import OPENINGS, FakeMatch, ended, playing

NAMES = ("W" * 32, "Κωνσταντίνος Παπαχριστοδουλάκης.")
RACKS = {"el": "ΩΨΜΦΔΞ?", "en": "WMZKJD?"}
FULL_DISK = Problem(
    FileTrouble.UNWRITABLE,
    path=Path("/home/maria/.local/share/stavrolexo/games/2030-01-01-0123456789abcdef.game"),
    cause="No space left on device",
)
STATES = {
    "opening": {"phase": Phase.OPENING},
    "lost": {"is_connected": False, "can_claim": True, "problem": FULL_DISK},
    "claim": {"can_claim": True, "game_number": 2},
    "disk": {"problem": FULL_DISK},
    "asked": {"pause_asked_by": Seat.GUEST},
    "paused": {"is_paused": True},
    "words": {"word_request": WordRequest(Seat.GUEST, ("Ω" * 15, "ΨΨ", "ΞΞΞ"))},
    "practice": {"level": Level.BEGINNER},
}

everywhere = pytest.mark.parametrize(
    ("language", "size"), [(language, size) for language in ("el", "en") for size in SIZES]
)


def long_game(language):
    chat = (ChatLine(Seat.GUEST, "Ω" * 300), ChatLine(Seat.HOST, "ok"))
    return FakeMatch(
        f"{language}-blanks", RACKS[language], OPENINGS[language], names=NAMES, chat=chat
    )


def game_screens(game, language):
    """Bring up each state of the game screen in turn, and name it."""
    start, texts = game.match.snapshot, game.app.texts
    for name, changes in STATES.items():
        game.match.snapshot = replace(start, **changes)
        yield name
    game.match.snapshot = start
    game.send()
    game.click(game.square("D7"))
    game.type(RACKS[language][:6] + RACKS[language][0])
    yield "building"
    game.key("return")
    yield "refused"
    game.key("escape")
    for name, key in {"keys": "f1", "pass": "ctrl+p", "checker": "ctrl+d"}.items():
        game.key(key)
        yield name
        game.key("escape")
    for name, target in {"resign": "game.resign", "leave": "game.leave.button"}.items():
        game.click(texts(target))
        yield name
        game.key("escape")
    game.drag(game.slot(6), game.square("A1"))
    yield "blank"
    game.key("escape")
    game.click(game.square("F8"))
    yield "meaning"
    game.publish(**ended(start, Ending.WENT_OUT, (24, -24)), game_number=1)
    yield "end"
    game.publish(**ended(start, Ending.IDLE, status=Status.UNAUDITED, revealed=(False, False)))
    yield "unaudited"
    game.key("escape")
    game.publish(**ended(start, Ending.IDLE, (-3, -12)), rematch_asked_by=Seat.GUEST)
    yield "over"


@everywhere
def test_the_game_fits(language, size):
    with playing(long_game(language), size=size, language=language) as game:
        faults = {name: game.layout_faults() for name in game_screens(game, language)}
        assert {name: found for name, found in faults.items() if found} == {}


@everywhere
def test_the_menu_and_its_pages_fit(language, size):
    with driving(size=size, language=language) as window:
        assert window.layout_faults() == []
        for scene in (PracticeScene, RulesCard):
            window.app.push(scene(window.app))
            assert window.layout_faults() == []


def test_a_fault_of_layout_would_be_noticed():
    with driving() as window:
        area = window.app.canvas.area
        labels = [
            Label("long " * 999).at(area),
            Label("x").at(area),
            Label("y").at(area.move(0, 50)),
        ]
        window.scene.layout = lambda _: labels
        assert {fault.split(":")[0] for fault in window.layout_faults()} == {
            "cut",
            "overlap",
            "outside",
        }


@pytest.mark.parametrize(
    ("size", "density"), [((1024, 600), 2), ((3840, 2160), 1), ((640, 375), 1)]
)
def test_dense_huge_and_tiny_windows_are_drawn_in_their_own_pixels_and_hit_rightly(size, density):
    with playing(size=size, density=density) as game:
        canvas = game.app.canvas
        assert canvas.surface.size == (size[0] * density, size[1] * density)
        assert canvas.pixels(game.board_input.board_rect).h > 0.85 * canvas.surface.height
        game.drag(game.slot(0), game.square("O15"))
        game.drag(game.slot(6), game.square("A1"))
        assert game.laid == {"O15": "C", "A1": "D"}
        assert game.layout_faults() == []


def test_a_resize_keeps_the_move_and_is_not_answered_with_another():
    with playing() as game:
        game.type("cat")
        game.resize((1500, 700))
        game.drag(game.slot(3), game.square("K8"))
        assert ("".join(game.laid.values()), game.app.window.size) == ("CATS", (1500, 700))


@pytest.mark.parametrize("desktop", [(1024, 600), (1366, 768), (1280, 1024), (3840, 2160)])
def test_the_first_window_fits_the_desktop(desktop):
    width, height = first_size(desktop)
    assert 1024 <= width <= desktop[0]
    assert 600 <= height <= max(600, desktop[1] - 100)
