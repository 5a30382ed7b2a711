from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.engine.data.engine_data import MARKS, POINT, PREMIUMS, REACH
from stavrolexo.core.engine.learned import learned_for
from stavrolexo.core.engine.leaves import Leaves, estimate_leaves, leaves_for
from stavrolexo.core.engine.movegen.grades import RARE
from stavrolexo.core.engine.movegen.policies import POLICIES
from stavrolexo.core.engine.player import Player
from stavrolexo.core.formats.notation import parse_move
from stavrolexo.core.levels import PRACTICE_LEVELS, Level
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.placement import score_placement
from stavrolexo.core.rules.tiles import bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.rules.view import Pass, Play, View
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play, frequency_bands
from tests.core.boards import position
from tests.core.engine import plain

EN = bundled_tile_set("en")


def words_of(view, action):
    if isinstance(action, Pass):
        return set()
    return {word.text for word in score_placement(view.board, action.tiles, view.tile_set).words}


@pytest.mark.parametrize("name", ["el", "en-blanks"])
@pytest.mark.parametrize("level", Level)
def test_every_level_plays_a_whole_legal_game_in_words_that_it_knows(name, level):
    player, tiles = plain.bundled_player(name), bundled_tile_set(name)
    game = plain.RefereedGame(tiles, bundled_lexicon(tiles.language), 1)
    game.finish(lambda view: player.choose(view, level, 0.02, game.random.getrandbits(70)))
    assert min(game.result.scores) > 100
    if level in (Level.BEGINNER, Level.CASUAL, Level.CLUB):
        bands = frequency_bands(tiles.language)
        words = {word.text for turn in game.game.turns if turn.move for word in turn.move.words}
        # It reaches for other words only when it would have to pass.
        stretches = [word for word in words if bands.get(word, RARE) > POLICIES[level].grade_max]
        assert len(stretches) <= len(words) // 5


@pytest.mark.parametrize("bag", ["full", "empty"])
@pytest.mark.parametrize("as_cross_word", [False, True])
def test_no_level_plays_or_hints_a_word_from_the_do_not_play_list(as_cross_word, bag):
    banned = min(word for word in do_not_play("en") if len(word) == 4 and word.endswith("T"))
    board = position(" ".join(banned[:-1]), at="F8")[0].board
    # The best score by far comes from a word that starts with the banned one's last letter.
    rack, words = ("TAXING", {banned, "TAXING"}) if as_cross_word else ("TQ", {banned})
    tiles = EN
    if bag == "empty":
        board = board.with_tiles(position("V V V V V V V V V", at="A1")[0].board)
        held = banned[:-1] + rack + "V" * 10
        kinds = {letter: (held.count(letter), EN.values[letter]) for letter in held}
        tiles = replace(plain.tile_set(kinds), language="en")
    view, player = View(tiles, board, rack), plain.player(tiles, words)
    assert banned in words_of(view, player.choose(view, Level.GREEDY, 0, 0))
    for level in PRACTICE_LEVELS:
        assert banned not in words_of(view, player.choose(view, level, 0.05, 0))
    assert not any(banned in words_of(view, move.action) for move in player.rank(view, 50).best)


def test_the_easier_levels_still_play_from_a_list_that_has_no_everyday_words():
    player = plain.player(EN, {"XAT"})
    assert isinstance(player.choose(View(EN, Board(), "ATX"), Level.BEGINNER, 0, 0), Play)


def test_the_expert_replaces_a_hopeless_rack_where_greedy_takes_the_points():
    player, view = plain.bundled_player("en"), View(EN, Board(), "IIIOUUU")
    assert len(player.choose(view, Level.EXPERT, 0, 0).letters) >= 5
    view = View(EN, Board(), "IIINUUU")
    assert isinstance(player.choose(view, Level.EXPERT, 0, 0), Pass)
    assert isinstance(player.choose(view, Level.GREEDY, 0, 0), Play)


def test_the_expert_does_not_end_a_losing_game_with_the_sixth_pass():
    view = View(EN, Board(), "IIINUUU", own_score=0, other_score=20, idle_turns=5)
    assert isinstance(plain.bundled_player("en").choose(view, Level.EXPERT, 0, 0), Play)


@pytest.mark.parametrize("level", Level)
def test_no_level_replaces_more_tiles_than_the_bag_holds(level):
    tiles = plain.tile_set({"A": (8, 1), "Q": (8, 10)})
    view = View(tiles, Board(), "Q" * 7)
    assert len(plain.player(tiles, {"AA"}).choose(view, level, 0.02, 0).letters) <= 2


def test_the_master_stops_when_the_clock_says_so():
    ticks = count()
    player = Player(EN, bundled_lexicon("en"), cache_folder(), threads=2, clock=lambda: next(ticks))
    view = View(EN, Board(), "ADEINRW")
    assert isinstance(player.choose(view, Level.MASTER, 3, 1), Play | Pass)
    assert next(ticks) <= 5  # Each look at this clock takes a second.


def test_a_ranking_values_the_played_move_on_the_same_scale():
    player = plain.bundled_player("en")
    view = View(EN, position("C A T")[0].board, "AEINRSS")
    ranking = player.rank(view, 300)
    equities = [move.equity for move in ranking.best]
    assert equities == sorted(equities, reverse=True)
    assert any(isinstance(move.action, Pass) for move in ranking.best)
    for move in ranking.best[::10]:
        assert player.rank(view, 1, move.action).played == move
    assert ranking.bingo.score == player.survey(view, 1).best_score
    modest = player.rank(view, 1, Play(parse_move(view.board, "8G", "CATS", EN))).played
    assert (modest.score, modest.leave) == (5, "AEINRS")


def test_keeping_all_seven_tiles_never_ranks_above_the_best_move():
    view = View(EN, Board(), "AEINRST")
    ranking = plain.player(EN, {"AT"}).rank(view, 1, Pass())
    assert ranking.bingo is None
    assert ranking.played.equity <= ranking.best[0].equity


@pytest.mark.parametrize("name", bundled_tile_set_names())
def test_each_bundled_set_has_learned_leaves_that_follow_its_tiles_not_its_name(name):
    tiles = bundled_tile_set(name)
    leaves = leaves_for(tiles)
    assert leaves != estimate_leaves(tiles)
    assert Leaves.from_json(leaves.to_json()) == leaves
    assert leaves_for(replace(tiles, name="mine")) == leaves
    altered = replace(tiles, kinds=(replace(tiles.kinds[0], count=30), *tiles.kinds[1:]))
    assert leaves_for(altered) == estimate_leaves(altered)


def test_a_list_with_letters_that_the_tiles_lack_is_used_as_far_as_it_goes():
    player = Player(EN, Lexicon.from_words({"ΑΤ", "AT", "ÞAT"}, "mixed"), cache_folder())
    assert player.survey(View(EN, Board(), "AT"), 1).placements == 4


@pytest.mark.parametrize("name", bundled_tile_set_names())
def test_each_bundled_set_has_learned_that_opening_a_triple_word_is_costly(name):
    learned = learned_for(bundled_tile_set(name))
    assert (np.diff(learned.leads) > 0).all()
    first_letter = learned.openings.reshape(MARKS, -1, PREMIUMS)[1]
    assert first_letter[REACH + 3, 4] < first_letter[REACH + 3, 0] - POINT // 2
