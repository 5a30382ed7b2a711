import json
import lzma
from random import Random

import pytest

from stavrolexo.core.engine.movegen.grades import OFFENSIVE
from stavrolexo.core.engine.movegen.policies import new_policy
from stavrolexo.core.formats.cgp import parse_cgp
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.placement import check_words, score_placement
from stavrolexo.core.rules.tiles import LETTERS_MAX, bundled_tile_set
from stavrolexo.core.rules.view import Pass, View
from stavrolexo.core.text import normalise
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.boards import position
from tests.core.engine import plain

EVERY_MOVE = 200_000
SMALL = plain.tile_set({"A": (9, 1), "B": (5, 3), "C": (4, 10), "?": (3, 0)}, "A")


def listed(player, view):
    survey = player.survey(view, EVERY_MOVE)
    found = {move.action.tiles: move.score for move in survey.top}
    assert (survey.placements, survey.score_sum) == (len(found), sum(found.values()))
    return found


@pytest.mark.parametrize("name", ["en-classic", "el"])
def test_counts_and_scores_match_an_independent_engine(shared, name):
    tiles = bundled_tile_set(name)
    words = lzma.decompress((shared / f"moves/{name}.words.xz").read_bytes()).decode()
    player = plain.player(tiles, words.upper().split())
    lines = (shared / f"moves/{name}.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) >= 100
    for known in map(json.loads, lines):
        view = parse_cgp(known["cgp"], tiles)
        survey = player.survey(view, 1)
        found = {key: getattr(survey, key) for key in ("placements", "best_score", "score_sum")}
        assert {"cgp": known["cgp"], **found} == known
        # The pruned search, which skips most slots, reaches the same top score.
        assert (
            player.best_moves(view, new_policy(grade_max=OFFENSIVE), 1)[0].score
            == known["best_score"]
        )


@pytest.mark.parametrize("seed", range(16))
def test_the_generator_finds_what_brute_force_finds(seed):
    random = Random(seed)
    words = plain.random_words(random, SMALL.letters, 60)
    board = plain.scattered_board(random, SMALL, random.choice((0, 1, 6, 14)))
    rack = "".join(random.sample(SMALL.tiles, 3))
    expected = plain.all_placements(board, rack, SMALL, words)
    assert listed(plain.player(SMALL, words), View(SMALL, board, rack)) == expected


def test_more_blanks_than_the_anagram_filter_knows():
    words = {"ABC", "CAB", "BB", "ABCA"}
    board = position("A", at="H8")[0].board
    expected = plain.all_placements(board, "???", SMALL, words)
    assert any(len(tiles) == 3 for tiles in expected)
    assert listed(plain.player(SMALL, words), View(SMALL, board, "???")) == expected


def test_the_largest_alphabet_is_played_to_its_last_letter():
    capitals = (chr(code) for code in range(0x41, 0x430))
    letters = [each for each in capitals if each.isupper() and normalise(each.lower()) == each]
    letters = letters[:LETTERS_MAX]
    tiles = plain.tile_set({**dict.fromkeys(letters, (1, 99)), "?": (1, 0)})
    first, middle, last = letters[0], letters[31], letters[-1]
    words = {last + first, middle + last, last + last}
    expected = plain.all_placements(Board(), last + "?", tiles, words)
    assert len(expected) == 16
    assert listed(plain.player(tiles, words), View(tiles, Board(), last + "?")) == expected


def test_a_word_may_span_the_whole_line():
    tiles = bundled_tile_set("en")
    board = position("B C D E F G H I", at="B1")[0].board
    found = listed(plain.player(tiles, {"ABCDEFGHIJKLMNO"}), View(tiles, board, "AJKLMNO"))
    assert list(found.values()) == [score_placement(board, *found, tiles).score]


@pytest.mark.parametrize("words", [{"A"}, {"ΝΕΡΟ"}, {"AΩ"}])
def test_with_no_word_that_the_tiles_spell_every_level_passes(words):
    player, view = plain.player(SMALL, words), View(SMALL, Board(), "AAB?")
    assert player.survey(view, 5).top == ()
    assert all(isinstance(player.choose(view, level, 0.01, 1), Pass) for level in Level)


def test_an_empty_rack_has_no_placements():
    assert plain.player(SMALL, {"AB"}).survey(View(SMALL, Board(), ""), 1).placements == 0


@pytest.mark.parametrize("name", ["el", "en-classic"])
def test_pruning_never_loses_a_better_move(name):
    player, tiles = plain.bundled_player(name), bundled_tile_set(name)
    words = bundled_lexicon(tiles.language)

    def choose(view):
        expert = {"values_leaves": True, "reads_board": bool(view.bag_size)}
        pruned = player.best_moves(view, new_policy(**expert), 8)
        whole = player.best_moves(view, new_policy(**expert, takes_census=True), 8)
        if not view.board.is_empty:  # A census also lists each opening's mirror image.
            assert [move.equity for move in pruned] == [move.equity for move in whole]
        for move in pruned:
            if not isinstance(move.action, Pass):
                scored = score_placement(view.board, move.action.tiles, tiles)
                check_words(scored, words)
                assert scored.score == move.score
        return pruned[0].action

    for seed in range(2):
        plain.RefereedGame(tiles, words, seed).finish(choose)
