from concurrent.futures import Future

import pytest

from stavrolexo.core.analysis.judgement import JudgedMove, Judgement
from stavrolexo.core.formats.notation import parse_move
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.view import Pass, Play
from tests.client.window.driver import SIZES
from tests.client.window.fakes import playing


class SlowComputer:
    """It answers when the test does."""

    ready = True

    def __init__(self, match):
        self.tile_set, self.lexicon = match.snapshot.game.tile_set, match.lexicon
        self.quick, self.refined, self.stop = Future(), Future(), None

    def judge(self, view, count, played, seconds=0, stop=None, **_):
        self.stop = stop
        return self.refined if seconds else self.quick


def in_practice(game):
    game.match.computer = SlowComputer(game.match)
    game.publish(level=Level.CLUB)
    return game.match.computer


def judged(game, word, leave, equity, win):
    before = game.match.snapshot.game
    action = Play(parse_move(before.board, "8H", word, before.tile_set)) if word else Pass("CD")
    return JudgedMove(action, 0, leave, equity, win)


def test_hints_say_why_they_rank_so_and_are_refined_previewed_and_laid():
    with playing() as game:
        game.key("ctrl+i")
        assert "Hint" not in game.text and game.game.controller.hints is None
        computer = in_practice(game)
        game.click("Hint")
        assert "Looking for them" in game.text
        cats, red = judged(game, "CATS", "DER", 18, 0.52), judged(game, "RED", "ACST", 15, 0.5)
        computer.quick.set_result(Judgement((cats, red), None, None))
        game.wait_until(lambda: "Looking deeper" in game.text)
        assert game.board_input.preview == cats.action.tiles
        assert all(part in game.text for part in ("Worth", "Win", "18.0", "52%", "Keeps DER"))

        red = judged(game, "RED", "ACST", 21, 0.57)
        computer.refined.set_result(Judgement((red, cats), None, None, trials=99))
        game.wait_until(lambda: "Simulated" in game.text)
        assert game.text.index("57%") < game.text.index("52%") and "Keeps ACST" in game.text
        game.key("down", "return")
        assert game.laid == {"H8": "C", "I8": "A", "J8": "T", "K8": "S"}
        game.key("return")
        assert game.match.calls[-1] == ("act", cats.action, 0)


def test_closing_the_hints_stops_the_thinking():
    with playing() as game:
        computer = in_practice(game)
        computer.quick.set_result(Judgement((judged(game, "RED", "ACST", 15, 0.5),), None, None))
        game.click("Hint")
        game.wait_until(lambda: computer.stop)
        assert not computer.stop()
        game.key("escape")
        assert computer.stop()


def test_a_computer_that_is_still_compiling_says_so():
    with playing() as game:
        in_practice(game).ready = False
        game.click("Hint")
        assert "warming up" in game.text


@pytest.mark.parametrize("language", ["en", "el"])
def test_the_hints_fit_every_window(language):
    with playing(language=language) as game:
        words = ("REDCATS", "TRACED", "CARTS", "RED", "")
        best = tuple(judged(game, word, "ACERST", 104.5, 0.999) for word in words)
        in_practice(game).quick.set_result(Judgement(best, None, None))
        game.key("ctrl+i")
        game.wait_until(lambda: game.game.controller.hints.items)
        for size in SIZES:
            game.resize(size)
            assert game.layout_faults() == [] and game.text.count(">99%") >= 4, size
            assert not game.game.controller.hints.overflow
