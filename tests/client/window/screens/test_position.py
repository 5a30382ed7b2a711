"""Setting up a position, analysing it, and playing on from it."""

import pytest

from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.screens.review import position, setup
from stavrolexo.client.window.screens.review.position import PositionScene
from stavrolexo.client.window.screens.review.setup import SetupScene
from stavrolexo.core.formats.cgp import format_cgp
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import Lexicon
from tests.client.endings import ENDGAME, ENDGAME_WORDS
from tests.client.window.driver import driving
from tests.core.boards import square

LAST_TURN = format_cgp(parse_gcg(ENDGAME.encode()).positions[-2].view(1), "IIN")
EMPTY_ROWS = "15/" * 7


@pytest.fixture
def paste(monkeypatch):
    def paste(d, text):
        monkeypatch.setattr(setup, "pasted_text", lambda: text)
        d.key("ctrl+v")

    words = Lexicon.from_words({*ENDGAME_WORDS, "ΓΑΤΑ", "ΣΤΟ", "ΑΣΤΕΙΟ"}, "few")
    monkeypatch.setattr(position, "likely_words", lambda *_: words)
    monkeypatch.setattr(position, "POSITION_SECONDS", 0.1)
    return paste


def cell(widget, name):
    return widget.grid.cell(square(name))


def test_a_position_is_typed_mended_and_undone():
    with driving(SetupScene, tiles="en-classic") as d:
        editor = d.scene.editor
        d.type("cx")
        d.key("backspace")
        d.type("?")
        d.type("a")
        d.type("t")
        d.click(cell(editor, "H9"))
        d.type(" op")
        d.click(cell(editor, "H10"), button=3)
        d.click(editor.rack_rect)
        d.type("ab1?")
        d.key("tab")
        d.type("-1x2")
        d.click("3")
        typed = f"{EMPTY_ROWS}7CaT5/7O7{'/15' * 6} AB?/ -12/0 3"
        assert d.scene.position.cgp == typed
        d.click("Clear")
        assert d.scene.position.view.board.is_empty and d.scene.racks[0].text == ""
        d.key("ctrl+z")
        assert (d.scene.position.cgp, d.scene.racks[0].text) == (typed, "AB?")


def test_a_fault_is_explained_and_loses_nothing(paste):
    with driving(SetupScene, tiles="en-classic") as d:
        d.type("zz")
        assert "too many “Z” tiles" in d.text
        d.key("backspace", "return")
        assert "has no tiles" in d.text and isinstance(d.scene, SetupScene)
        before = d.scene.position
        paste(d, "15/15 A/ 0/0 0")
        assert "needs 15 rows" in d.text and d.scene.position == before
        tile_sets = next(each for each in d.scene.widgets if "English tournament" in each.name)
        tile_sets.on_change(bundled_tile_set("el"))
        assert d.scene.position.view.board.is_empty
        d.key("ctrl+z")
        assert d.scene.position == before


def test_a_pasted_endgame_is_solved_and_a_move_of_ones_own_is_judged(paste):
    with driving(SetupScene, tiles="el") as d:
        paste(d, LAST_TURN)
        assert d.scene.position.view.tile_set.name == "en-classic"
        d.key("return")
        assert isinstance(d.scene, PositionScene)
        d.wait_until(lambda: "Exact" in d.text, 300)
        assert "Best line: 12A FITT 14 →" in d.text.replace("\xa0", " ") and "by 34." in d.text
        assert len(d.scene.board_input.preview) == 2
        d.click(cell(d.scene.board_input, "K5"))
        d.type("te")
        d.key("return")
        assert "not in the word list" in d.text
        d.key("backspace", "backspace")
        d.type("et")
        d.key("return")
        d.wait_until(lambda: "5K ET: The best move was worth 6 points more" in d.text)
        assert "With best play after it: 5K" in d.text and "by 28." in d.text


def test_the_computer_is_played_from_a_position(paste):
    with driving(SetupScene) as d:
        paste(d, LAST_TURN)
        d.click("Play on from here")
        d.key("return")
        d.wait_until(lambda: isinstance(d.scene, GameScene) and d.scene.controller.snapshot.rack)
        view = d.scene.controller.snapshot.view
        assert (sorted(view.rack), view.own_score, view.unseen) == (list("EITT"), 418, "IIN")
