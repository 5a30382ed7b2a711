"""Inferring the other rack, and searching with a few tiles in the bag."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from stavrolexo.core.engine.search.deals import Deals
from stavrolexo.core.engine.search.rollouts import ENDGAME_SPREAD
from stavrolexo.core.engine.search.standings import Standings
from stavrolexo.core.formats.notation import parse_move
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Seat, new_game, play
from stavrolexo.core.rules.placement import take
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Play, View, view_of
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.engine import plain

EN = bundled_tile_set("en")


def deals_for(view, searches):
    builder = plain.bundled_player("en").builder
    deals, weights = Deals(builder.data, builder.position_for(view), searches).take(4000)
    return [builder.codebook.decode(deal) for deal in deals.tolist()], weights


def expert_game(seed, bag_size):
    player = plain.bundled_player("en")
    game = plain.RefereedGame(EN, bundled_lexicon("en"), seed)
    return game.until(bag_size, lambda view: player.choose(view, Level.EXPERT, 0, 0))


@pytest.mark.parametrize("start", ["8D", "H4"])
def test_whoever_opens_with_six_letters_has_not_kept_the_s_that_would_make_seven(start):
    game = new_game(EN, Seat.HOST)
    game = play(game, parse_move(game.board, start, "JACKET", EN), {"JACKET"})
    view = view_of(game, Seat.GUEST, "BDEILOU")
    inferred, blind = (deals_for(each, 500)[0] for each in (view, replace(view, last_turn=None)))
    assert all(sorted(deal) == sorted(view.unseen) for deal in inferred[:50])
    assert sum(deal[0] == "S" for deal in inferred) < sum(deal[0] == "S" for deal in blind) / 10


def test_with_two_tiles_in_the_bag_every_draw_is_listed_once_with_its_chance():
    view = next(v for v in (expert_game(seed, 2).view for seed in range(99)) if v.bag_size == 2)
    deals, weights = deals_for(view, 0)
    counts = Counter(view.unseen)
    assert len({deal[7:] for deal in deals}) == len(deals)
    assert weights.sum() == 9 * 8
    for (first, second), weight in zip((deal[7:] for deal in deals), weights, strict=True):
        assert weight == counts[first] * (counts[second] - (first == second))


def test_trying_every_draw_leaves_the_doubt_of_each_endgame_that_was_not_proved():
    won, lost, close = (1, 20), (0, 5), (0.5, 9)
    outcomes = np.array([[won, lost, close]] * 4, float)
    standings = Standings(np.arange(3), outcomes, None, np.ones(4), None, 0, is_complete=True)
    in_points = ENDGAME_SPREAD * np.sqrt(2 / 4)
    assert standings.errors(0) == pytest.approx(
        np.array([(0, 0), (0, in_points), (0.25, in_points)])
    )


def test_with_one_tile_in_the_bag_the_chance_is_that_of_the_endgames_that_follow():
    player, close_games = plain.bundled_player("en"), 0
    views = (expert_game(seed, 1).view for seed in range(200))
    for view in (replace(each, last_turn=None) for each in views if each.bag_size == 1):
        level = player.judge(view, 1).best[0]
        view = replace(view, own_score=0, other_score=round(level.equity) - 25)
        best = player.judge(view, 1, None, 1.5, reproducible=True).best[0]
        if not isinstance(best.action, Play) or not 0.15 < best.win < 0.85:
            continue
        board, results = view.board.with_tiles(best.action.tiles), []
        for drawn in view.unseen:
            after = View(EN, board, take(view.unseen, drawn))
            reply = player.judge(after, 1, None, 0.2, reproducible=True).best[0]
            results.append(np.sign(best.score - view.other_score - reply.equity) / 2 + 0.5)
        assert best.win == pytest.approx(np.mean(results), abs=0.13)
        close_games += 1
        if close_games == 2:
            return
    pytest.fail("no close game was found")
