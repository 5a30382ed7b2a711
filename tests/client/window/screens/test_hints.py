from concurrent.futures import Future

import pytest

from stavrolexo.client.computer.computer import ComputerTrouble
from stavrolexo.core.analysis.judgement import JudgedMove, Judgement
from stavrolexo.core.formats.notation import parse_move
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.view import Pass, Play
from tests.client.window.driver import FULL_LAPTOP, VIEWS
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

    def close(self):
        for answer in (self.quick, self.refined):
            if not answer.done():
                answer.set_exception(Problem(ComputerTrouble.CLOSED))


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


def show_hints(game, wins):
    words = ("REDCATS", "TRACED", "CARTS", "RED", "")
    best = [judged(game, word, "ACERST", 104.5 - at, wins[at]) for at, word in enumerate(words)]
    in_practice(game).quick.set_result(Judgement(tuple(best), None, None))
    game.key("ctrl+i")
    game.wait_until(lambda: game.game.controller.hints.items)


@pytest.mark.parametrize("language", ["en", "el"])
@pytest.mark.parametrize(("size", "text_size"), VIEWS)
def test_the_hints_fit_every_window(language, size, text_size):
    with playing(language=language, size=size, text_size=text_size) as game:
        show_hints(game, [0.999] * 5)
        assert game.layout_faults() == [] and "101.5" in game.text
        assert not game.game.controller.hints.overflow


def test_a_narrow_list_keeps_the_figure_that_ranks_the_hints():
    with playing(size=FULL_LAPTOP, text_size=150) as game:
        show_hints(game, [0.6, 0.5, 0.4, 0.3, 0.2])
        assert "60%" in game.text and "104.5" not in game.text
