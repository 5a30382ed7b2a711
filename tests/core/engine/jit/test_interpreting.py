import multiprocessing
from concurrent.futures import ProcessPoolExecutor

from stavrolexo.core.engine.jit.compiling import without_compiling
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.view import Pass
from tests.core.engine import plain

QUICK_LEVELS = [level for level in Level if level is not Level.MASTER]


def answers(name, views):
    player = plain.bundled_player(name)
    moves = [player.choose(views[0], level, 0, 7) for level in QUICK_LEVELS]
    return moves, [player.judge(view, 3, Pass()) for view in views[1:]]


def interpreted_answers(name, views):
    plain.bundled_player(name)
    with without_compiling():
        return answers(name, views), len(find_moves.overloads)


def test_interpreted_answers_are_the_compiled_ones_and_compile_nothing():
    player = plain.bundled_player("en")
    game = plain.RefereedGame(player.builder.tile_set, plain.bundled_lexicon("en"), 3)
    views = [
        game.until(bag_size, lambda view: player.choose(view, Level.EXPERT, 0, 0)).view
        for bag_size in (80, 40, 0)
    ]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        assert fresh.submit(interpreted_answers, "en", views).result() == (answers("en", views), 0)
