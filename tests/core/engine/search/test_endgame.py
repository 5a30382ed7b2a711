import gc
import json
import lzma
from dataclasses import replace
from random import Random
from weakref import ref

import pytest

from stavrolexo.core.engine.movegen.grades import OFFENSIVE
from stavrolexo.core.engine.movegen.policies import POLICIES
from stavrolexo.core.engine.search.budget import Budget
from stavrolexo.core.engine.search.endgame import Endgame
from stavrolexo.core.engine.search.solver import Solver
from stavrolexo.core.engine.search.tree import DEPTH_MAX
from stavrolexo.core.formats.cgp import parse_cgp
from stavrolexo.core.formats.notation import parse_move
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Game, Seat, pass_turn, play
from stavrolexo.core.rules.placement import rack_letters, take
from stavrolexo.core.rules.result import settle
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Pass, Play, View
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.boards import position
from tests.core.engine import plain

VALUES = {"A": 1, "B": 2, "C": 4, "D": 10, "?": 0}


def endgame(board, rack, other, idle_turns=0):
    return replace(plain.last_tiles(board, rack, other, VALUES), idle_turns=idle_turns)


@pytest.mark.parametrize("seed", range(24))
def test_the_search_equals_plain_minimax(seed):
    random = Random(seed)
    letters = plain.tile_set(dict.fromkeys("ABCD", (4, 1)))
    words = plain.random_words(random, "ABCD", 14, longest=4)
    rack = "".join(random.choices("AABBCCD?", k=2 + (seed % 4 == 0)))
    other = "".join(random.choices("ABCD", k=random.randint(2, 3) - (seed % 4 == 0)))
    view = endgame(
        plain.scattered_board(random, letters, 10), rack, other, random.choice((0, 4, 5))
    )
    player = plain.player(view.tile_set, words)

    def placements(board, tiles):
        survey = player.survey(View(view.tile_set, board, tiles), 2000)
        assert survey.placements == len(survey.top)
        return {move.action.tiles: move.score for move in survey.top}

    gain = plain.minimax(placements, view.tile_set)
    gains = {Pass(): -gain(view.board, other, rack, view.idle_turns + 1)}
    for laid, score in placements(view.board, rack).items():
        left = take(rack, rack_letters(laid))
        gains[Play(laid)] = score - gain(view.board.with_tiles(laid), other, left, 0)

    solution = player.solve(view, 60)
    assert (solution.gain, solution.exact) == (max(gains.values()), True)
    assert gains[solution.action] == solution.gain

    played = random.choice(list(gains))
    count = len(gains) if len(gains) < 30 else 4
    judgement = player.judge(view, count, played, 60, reproducible=True)
    assert judgement.exact
    top = sorted(gains.values(), reverse=True)[:count]
    assert [move.equity for move in judgement.best] == top
    for move in (*judgement.best, judgement.played):
        assert move.equity == gains[move.action] == gain_along(view, words, move)
        assert move.win == ((move.equity > 0) + (move.equity >= 0)) / 2


@pytest.mark.parametrize("seed", range(10))
def test_looking_ahead_changes_no_value(seed):
    random = Random(seed)
    letters = plain.tile_set(dict.fromkeys("ABCD", (4, 1)))
    rack, other = ("".join(random.choices("ABCD", k=4)) for _ in range(2))
    view = endgame(plain.scattered_board(random, letters, 8), rack, other)
    builder = plain.player(view.tile_set, plain.random_words(random, "ABCD", 14, longest=4)).builder
    data, start = builder.data_for(POLICIES[Level.MASTER]), builder.position_for(view)
    solvers = [Solver(data, Budget(10**6), seeks_proofs=each) for each in (True, False)]
    ahead, plainly = (solver.best(start, DEPTH_MAX, OFFENSIVE, None) for solver in solvers)
    assert (ahead.gain, ahead.exact) == (plainly.gain, True)


@pytest.mark.parametrize("idle_turns", [0, 3, 4, 5])
def test_a_pass_costs_nothing_until_it_lets_a_player_who_is_stuck_end_the_game(idle_turns):
    board = position("B B B B B B B B B B . A C", at="A3")[0].board
    view = endgame(board, "D", "C", idle_turns)
    best = plain.player(view.tile_set, {"ACD"}).judge(view, 2, None, 60).best
    gains = {type(move.action): move.equity for move in best}
    assert gains == {Play: 15 + 2 * 4, Pass: 15 + 2 * 4 if idle_turns < 4 else 4 - 10}


def gain_along(view, words, move):
    """Play a move and its line under the rules, to the end of the game."""
    racks = [view.rack, view.unseen]
    sizes, idle_turns = tuple(map(len, racks)), view.idle_turns
    game = Game(view.tile_set, Seat.HOST, 0, view.board, rack_sizes=sizes, idle_turns=idle_turns)
    for action in (move.action, *move.line):
        if isinstance(action, Play):
            racks[game.on_turn] = take(racks[game.on_turn], rack_letters(action.tiles))
        game = play(game, action.tiles, words) if isinstance(action, Play) else pass_turn(game)
    mine, theirs = settle(game, tuple(racks)).scores
    return mine - theirs


def test_another_engines_english_endgames_are_proved_with_the_same_values(shared):
    tiles = bundled_tile_set("en-classic")
    text = lzma.decompress((shared / "moves" / "en-classic.words.xz").read_bytes()).decode()
    words = set(text.upper().split())
    player = plain.player(tiles, words)
    lines = (shared / "cases" / "endgames.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["tiles"] == tiles.name]
    assert cases
    for case in cases:
        view = parse_cgp(case["cgp"], tiles)
        played = Play(parse_move(view.board, *case["best"].split(), tiles))
        judgement = player.judge(view, 1, played, 3, reproducible=True)
        assert judgement.best_is_proved and judgement.played.exact
        assert judgement.best[0].equity == judgement.played.equity == case["value"]
        assert gain_along(view, words, judgement.played) == case["value"]


def test_the_master_passes_when_its_only_move_would_let_the_other_go_out():
    board = position("B B B B B B B B B B B", at="C8")[0].board
    view = endgame(board, "AC", "D")
    player = plain.player(view.tile_set, {"BA", "BAD"})
    assert player.choose(view, Level.EXPERT, 5, 1) != Pass()
    assert player.choose(view, Level.MASTER, 5, 1) == Pass()


def played_to_an_empty_bag():
    tiles, words = bundled_tile_set("en"), bundled_lexicon("en")
    expert, game = plain.bundled_player("en"), plain.RefereedGame(tiles, words, 3)
    return expert, game.until(0, lambda view: expert.choose(view, Level.EXPERT, 0, 0))


def test_it_says_when_time_ran_out_before_it_was_exact():
    expert, game = played_to_an_empty_bag()
    hurried = expert.solve(game.view, 0)
    assert not hurried.exact
    game.act(hurried.action)


def test_a_search_that_ran_out_of_time_frees_its_tables_at_once():
    expert, game = played_to_an_empty_bag()
    builder, policy = expert.builder, POLICIES[Level.MASTER]
    expert.prepare(Level.MASTER)
    search = Endgame(builder.data_for(policy), builder.position_for(game.view), policy, Budget(1))
    solver = ref(search.solver)
    gc.disable()
    try:
        assert not search.search(1).best[0].exact
        del search
        assert solver() is None
    finally:
        gc.enable()
