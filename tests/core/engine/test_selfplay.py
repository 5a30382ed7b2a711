from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.codebook import unpack
from stavrolexo.core.engine.data.racks import BLANK
from stavrolexo.core.engine.data.squares import DOWN
from stavrolexo.core.engine.jit.structs import new, new_array
from stavrolexo.core.engine.movegen.policies import POLICIES
from stavrolexo.core.engine.movegen.position import Position, make_move, start_game
from stavrolexo.core.engine.movegen.shortlist import Move
from stavrolexo.core.engine.movegen.static import find_moves
from stavrolexo.core.engine.movegen.workspace import Search
from stavrolexo.core.engine.selfplay import SelfPlay, as_seen_by_mover
from stavrolexo.core.engine.selfplay_result import SelfPlayResult
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Ending
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.engine import plain


def dealt(builder, seed):
    position = new(Position)
    start_game(position, np.array(builder.codebook.encode(builder.tile_set.tiles), np.uint8), seed)
    return position


def tiles_in_play(position):
    on_board = [min(tile, BLANK) for tile in position.grid.tiles[:DOWN] if tile]
    held = unpack(position.racks[0]) + unpack(position.racks[1])
    return sorted([*on_board, *held, *position.bag[: position.bag_size]])


def result(builder, first, second, games, jobs=1, seed=1):
    match = SelfPlay(builder, (first, second), seed, seconds=0.02)
    return SelfPlayResult(
        tuple(game for batch in match.play_in_batches(games, jobs) for game in batch)
    )


def test_the_compiled_game_keeps_the_rules_and_never_makes_or_loses_a_tile():
    builder, words = plain.bundled_player("en-blanks").builder, bundled_lexicon("en")
    codebook, endings, replacements = builder.codebook, Counter(), 0
    policies = POLICIES[Level.BEGINNER], POLICIES[Level.CLUB]
    data, search, moves = builder.data_for(*policies), new(Search), new_array(Move, 1)
    for seed in range(30):
        position, referee = dealt(builder, seed), plain.RefereedGame(builder.tile_set, words, 0)
        while not position.over:
            find_moves(data, position, policies[position.on_turn], search, moves)
            referee.racks = [codebook.decode(unpack(rack)) for rack in position.racks]
            referee.act(codebook.action(position.grid, moves[0]))
            make_move(data, position, moves[0])
            assert tiles_in_play(position) == codebook.encode(builder.tile_set.tiles)
            assert position.bag_size == referee.game.bag_size
            assert bool(position.over) == bool(referee.game.ending)
        assert tuple(position.scores) == referee.result.scores
        endings[referee.game.ending] += 1
        replacements += sum(turn.replaced > 0 for turn in referee.game.turns)
    assert endings[Ending.WENT_OUT] and endings[Ending.IDLE] and replacements


def test_the_shuffle_is_even():
    tiles = np.arange(1, 21, dtype=np.uint8)
    position, tops = new(Position), Counter()
    for seed in range(4000):
        start_game(position, tiles, seed)
        tops[position.bag[0]] += 1
    assert sum((tops[tile] - 200) ** 2 / 200 for tile in tiles) < 43.8  # Chi-square, p = 0.001.


def test_the_master_is_shown_neither_the_other_rack_nor_the_order_of_the_bag():
    builder = plain.bundled_player("en").builder
    one, other = dealt(builder, 1), dealt(builder, 1)
    rack = list(unpack(other.racks[1]))
    other.racks[1] = int.from_bytes(bytes(sorted(other.bag[:7])), "little")
    other.bag[:7], other.luck = rack, 99
    assert one.racks[1] != other.racks[1]
    assert as_seen_by_mover(one).tobytes() == as_seen_by_mover(other).tobytes()


@pytest.mark.parametrize(("level", "games"), [(Level.CLUB, 130), (Level.MASTER, 2)])
def test_a_match_depends_on_its_seed_and_not_on_the_jobs(level, games):
    builder = plain.bundled_player("el").builder
    alone = result(builder, level, Level.EXPERT, games)
    assert len(alone.games) == games
    assert result(builder, level, Level.EXPERT, games, jobs=3) == alone
    assert result(builder, level, Level.EXPERT, games, seed=2) != alone


def test_a_pair_of_games_shares_a_bag_with_the_seats_swapped():
    games = result(plain.bundled_player("en").builder, Level.GREEDY, Level.GREEDY, 6).games
    assert [game[::-1] for game in games[::2]] == list(games[1::2])
    assert len(set(games[::2])) == 3


@pytest.mark.parametrize("name", ["el", "en"])
def test_each_level_beats_the_one_below(name):
    builder = plain.bundled_player(name).builder
    ladder = [Level.BEGINNER, Level.CASUAL, Level.CLUB, Level.EXPERT]
    for weaker, stronger in pairwise(ladder):
        assert result(builder, stronger, weaker, 30).share >= 0.7


def test_estimated_leaves_beat_none():
    classic = bundled_tile_set("en-classic")
    kinds = tuple(replace(kind, count=kind.count + (kind.letter in "ES")) for kind in classic.kinds)
    builder = EngineBuilder(replace(classic, kinds=kinds), bundled_lexicon("en"), cache_folder())
    outcome = result(builder, Level.EXPERT, Level.GREEDY, 400)
    assert outcome.share - outcome.margin > 0.5


def test_a_tally_counts_a_draw_as_half_and_a_pair_as_one_trial():
    result = SelfPlayResult(((300, 200), (250, 250), (100, 400), (310, 300)))
    assert (result.wins, result.draws, result.share) == ((2, 1), 1, 0.625)
    assert result.mean_scores == (240, 287.5)
    split_pairs, swept_pairs = ((1, 0), (0, 1)) * 100, ((1, 0), (1, 0), (0, 1), (0, 1)) * 50
    assert SelfPlayResult(split_pairs).margin < 0.02
    assert SelfPlayResult(swept_pairs).margin == pytest.approx(0.098, abs=0.002)
