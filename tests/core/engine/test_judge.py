import subprocess
import sys
from dataclasses import replace

import pytest

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.formats.notation import parse_move
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Pass, Play, View
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play
from tests.core.boards import position
from tests.core.engine import plain
from tests.needs import ROOT

EN = bundled_tile_set("en")
VIEW = View(EN, position("C A T")[0].board, "AEINRSS", other_score=8)
CATS = Play(parse_move(VIEW.board, "8G", "CATS", EN))


def judge(view, count, played=None, seconds=0.0, **more):
    return plain.bundled_player("en").judge(view, count, played, seconds, reproducible=True, **more)


@pytest.mark.parametrize("seconds", [0, 0.2])
def test_the_played_move_is_judged_on_the_same_scale_however_bad(seconds):
    judgement = judge(VIEW, 3, CATS, seconds)
    best, played = judgement.best[0], judgement.played
    assert len(judgement.best) == 3 and not judgement.exact
    assert (played.action, played.score, played.leave) == (CATS, 5, "AEINRS")
    assert best.leave == judgement.bingo.leave == ""
    assert 10 < best.equity - played.equity < 60
    assert 0.5 < played.win < best.win < 0.9
    assert (judgement.trials > 0) == (played.win_error > 0) == (seconds > 0)
    assert best.win_error == 0


def test_fixed_work_gives_the_same_answer_and_another_seed_one_within_the_errors():
    first, again, other = (judge(VIEW, 2, CATS, 0.2, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    gaps = [each.best[0].equity - each.played.equity for each in (first, other)]
    assert abs(gaps[0] - gaps[1]) < 5 * first.played.equity_error


def test_a_judgement_that_is_stopped_at_once_is_the_instant_one():
    assert judge(VIEW, 3, CATS, 1000, stop=lambda: True) == judge(VIEW, 3, CATS)


def test_a_word_that_is_not_in_the_list_is_judged_but_never_suggested():
    phoney = Play(parse_move(VIEW.board, "8G", "CATSSINEA", EN))
    for seconds in (0, 0.1):
        judgement = judge(VIEW, 30, phoney, seconds)
        assert judgement.played.action == phoney
        assert len(judgement.best) == 30 and judgement.played not in judgement.best


def test_a_line_stops_before_a_word_from_the_do_not_play_list():
    banned = min(word for word in do_not_play("en") if len(word) == 4 and "V" not in word)
    board = position(" ".join(banned[:-1]), at="F8")[0].board
    board = board.with_tiles(position("V V V V V V V V V", at="A1")[0].board)
    view = plain.last_tiles(board, "V", banned[-1], EN.values)
    view = replace(view, tile_set=replace(view.tile_set, language="en"))
    best = plain.player(view.tile_set, {banned}).judge(view, 1, None, 5, reproducible=True).best[0]
    assert (best.action, best.line, best.exact) == (Pass(), (), True)
    assert best.equity < -2 * EN.values["V"]  # The other player may play it all the same.


def test_a_lead_is_worth_more_the_larger_it_is_and_the_later_it_comes():
    player = plain.bundled_player("en")
    early = View(EN, Board(), "ADEGLOT")
    chances = [player.win_chance(replace(early, own_score=lead)) for lead in (0, 50, 150, 5000)]
    assert 0.45 < chances[0] < chances[1] < chances[2] < chances[3] < 1
    game = plain.RefereedGame(EN, bundled_lexicon("en"), 1)
    late = game.until(12, lambda view: player.choose(view, Level.EXPERT, 0, 0)).view
    assert player.win_chance(replace(late, own_score=150, other_score=0)) > chances[2]


def test_preparing_the_master_leaves_nothing_to_compile():
    program = f"""
from pathlib import Path
from stavrolexo.core.engine.jit.compiling import _entries
from stavrolexo.core.engine.player import Player
from tests.core.engine.test_judge import EN, Level, Pass, bundled_lexicon, plain
player = Player(EN, bundled_lexicon("en"), Path({str(cache_folder())!r}), threads=3)
player.prepare(Level.MASTER)
before = [len(each.overloads) for each in _entries]
def choose(view):
    played = player.choose(view, Level.EXPERT, 0, 0)
    player.rank(view, 2, played)
    player.judge(view, 2, Pass())
    if view.bag_size < 9:
        player.judge(view, 2, played, 0.1)
        player.choose(view, Level.MASTER, 0.1, 0)
    return played
plain.RefereedGame(EN, bundled_lexicon("en"), 1).finish(choose)
assert [len(each.overloads) for each in _entries] == before
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
