"""Nothing is cut off or out of place on any screen, in either language, at any size."""

import pkgutil
from importlib import import_module

import pytest

from stavrolexo.client import window as window_package
from stavrolexo.client.games import game_index
from stavrolexo.client.window.screens.review import scene as review_scene
from stavrolexo.client.window.toolkit.scene import Scene
from stavrolexo.client.window.toolkit.widgets import Card, Label
from tests.client.window.driver import FULL_LAPTOP, LAPTOP, VIEWS, driving
from tests.client.window.fakes import playing
from tests.client.window.screens.test_friends_scene import meeting
from tests.client.window.screens.test_meeting_scenes import lan
from tests.client.window.screens.test_study import a_known_puzzle
from tests.client.window.tours import NAMES, TOURS
from tests.client.window.tours import game as game_tour

__all__ = ["a_known_puzzle", "lan", "meeting"]


def faults_in_every_view(window, may_be_cut):
    """Each frame is the first at its size, so a layout that leans on the one before is found."""
    faults = []
    for size, text_size in reversed(VIEWS):
        window.set_view(size, text_size)
        faults += [f"{size} at {text_size}%: {each}" for each in window.layout_faults(may_be_cut)]
    return faults


@pytest.mark.parametrize("language", ["el", "en"])
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_screen_fits(tour, language, tmp_path, monkeypatch):
    monkeypatch.setattr(review_scene, "OPENING_UNSEEN_MS", 0)
    monkeypatch.setattr(game_index, "forget", lambda record: None)  # Made-up games have no files.
    monkeypatch.setenv("HOME", str(tmp_path))
    # The game has room for the longest names. Elsewhere they, paths and invites may be shortened.
    may_be_cut = [] if tour is game_tour else [NAMES[1], str(tmp_path), "stavrolexo:"]
    faults, shown = [], set()
    with driving(language=language, name=NAMES[1]) as window:
        for stop in tour(window, tmp_path, monkeypatch):
            shown |= {type(each).__name__ for each in (window.scene, window.app.floating)}
            faults += [f"{stop}: {each}" for each in faults_in_every_view(window, may_be_cut)]
    assert not faults, "\n".join(faults)
    assert set(TOURS[tour].split()) - shown == set()


def test_every_scene_is_on_a_tour():
    for module in pkgutil.walk_packages(window_package.__path__, f"{window_package.__name__}."):
        import_module(module.name)

    def descendants(kind):
        own = [each for each in kind.__subclasses__() if each.__module__.startswith("stavrolexo")]
        return {*own, *(further for each in own for further in descendants(each))}

    last_of_their_line = {each.__name__ for each in descendants(Scene) if not descendants(each)}
    assert last_of_their_line - set(" ".join(TOURS.values()).split()) == set()


@pytest.mark.parametrize("size", [LAPTOP, FULL_LAPTOP, (1920, 1080)])
def test_large_text_is_half_as_large_again_and_the_board_hardly_smaller(size):
    def measure(text_size):
        with playing(size=size, text_size=text_size) as game:
            canvas = game.app.canvas
            heights = {line.text: line.rect.h * canvas.scale for line in canvas.written}
            return heights, canvas.pixels(game.board_input.board_rect).w

    (usual, board), (large, board_then) = measure(100), measure(150)
    for text in ("Your turn", "Pass", "Μαρία", "letter × 2"):
        assert large[text] == pytest.approx(1.5 * usual[text], rel=0.01), text
    assert board_then > 0.97 * board


def test_a_fault_of_layout_would_be_noticed():
    with driving() as window:
        area = window.app.canvas.area
        labels = [
            Label("long " * 999).at(area),
            Label("x").at(area),
            Label("y").at(area.move(0, 50)),
            Card().at(area.inflate(-100, -100).move(80, 0).clip(area)),
        ]
        window.scene.layout = lambda _: labels
        assert {fault.split(":")[0] for fault in window.layout_faults()} == {
            "cut",
            "overlap",
            "outside",
            "outside its panel",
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
