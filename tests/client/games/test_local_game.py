import json
from collections import Counter
from random import Random

import pytest

from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.local_file import LocalFile, load_local, new_local_path
from stavrolexo.client.games.local_game import BadStart, from_position, from_report
from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.core.formats.cgp import parse_cgp
from stavrolexo.core.levels import Level
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.view import Pass, View
from stavrolexo.protocol.terms import Terms
from tests.protocol.session_pair import TOY_TILES, TOY_WORDS, some_move, write_record

HOST, GUEST = Seat
TERMS = Terms(TOY_TILES, "toy", TOY_WORDS.digest, None)


def view(row, rest):
    """The toy set has seven each of A, B and C, and a blank."""
    return parse_cgp(f"{'15/' * 7}{row}{'/15' * 7} {rest}", TOY_TILES)


def history(seed):
    """Every stage of a game from a position, with plays, replacements and lost turns."""
    rng, games = Random(seed), [from_position(view("7Ab6", "AB/ 30/-4 1"))]
    while not (last := games[-1]).result:
        facing = last.view(last.game.on_turn)
        swap = Pass(facing.rack[: min(2, last.game.bag_size)])
        action = rng.choice([None, swap, *[some_move(facing, TOY_WORDS, rng)] * 3])
        games.append(last.after(action, TOY_WORDS))
    return games


def stored(played):
    file = LocalFile(new_local_path(), Origin.POSITION, TERMS, ("Άννα", "Bot"), Level.CLUB, played)
    file.save()
    return file


@pytest.mark.parametrize("seed", range(8))
def test_no_tile_is_ever_lost_and_any_turn_can_be_gone_back_to(seed):
    games = history(seed)
    for turns, game in enumerate(games):
        back = games[-1].rewound(turns)
        assert game.is_whole and back.is_whole
        assert (back.game, back.racks) == (game.game, game.racks)
        if turns < len(games) - 1:  # The same turn draws the same tiles again.
            assert (
                back.after(games[-1].turns[turns].action, TOY_WORDS).racks == games[turns + 1].racks
            )


@pytest.mark.parametrize("seed", range(4))
def test_a_game_reads_back_the_same_and_is_reviewed_from_its_start(seed):
    played = history(seed)[-1]
    path = stored(played).path
    again, game = load_local(path).played, open_game(path)
    assert (again.positions, again.bag) == (played.positions, played.bag)
    first = game.transcript.positions[0]
    assert (first.board, first.scores, first.idle_turns) == (played.start.game.board, (30, -4), 1)
    assert Counter(first.racks[0]) == Counter(played.start.racks[HOST])
    assert game.transcript.scores == played.result.scores
    assert (game.own_player, game.may_analyse, game.is_assisted) == (0, True, True)


@pytest.mark.parametrize("seed", range(3))
def test_a_signed_game_is_copied_turn_for_turn(seed, tmp_path):
    report = write_record(tmp_path / "game", seed=seed).players[HOST].verify()
    copy = from_report(report)
    assert (copy.game, copy.result, copy.is_whole) == (report.game, report.result, True)
    assert [position.racks for position in copy.positions] == list(report.racks)


@pytest.mark.parametrize(
    ("row", "rack", "sizes", "bag"),
    [
        ("15", "", (7, 7), 8),
        ("7AB6", "C", (7, 7), 6),
        ("2AAAAABBBBB3", "CCCCC", (5, 7), 0),
        ("2AAAAABBBBB3", "C", (5, 7), 0),
        ("AAAAAAABBBBBBB1", "CCCCCC", (6, 2), 0),
    ],
)
def test_racks_are_filled_as_far_as_the_tiles_go(row, rack, sizes, bag):
    game = from_position(view(row, f"{rack}/ 0/0 0"))
    assert (game.game.rack_sizes, len(game.bag), game.is_whole) == (sizes, bag, True)
    assert game.racks[HOST].startswith(rack)


def test_a_known_other_rack_is_kept():
    assert from_position(view("7AB6", "A/ 0/0 0"), "CCCC?").racks[GUEST].startswith("CCCC?")


@pytest.mark.parametrize(
    ("facing", "other", "reason"),
    [
        (View(TOY_TILES, Board(), "??"), "", BadStart.TOO_MANY),
        (View(TOY_TILES, Board(), "AAAA"), "AAAA", BadStart.TOO_MANY),
        (View(TOY_TILES, Board(), "A", idle_turns=6), "", BadStart.OVER),
        (view("AAAAAAABBBBBBBa", "CCCCCCC/ 0/0 0"), "", BadStart.OVER),
        (view("AAAAAAABBBBBBBa", "/ 0/0 0"), "CCCCCCC", BadStart.OVER),
    ],
)
def test_an_impossible_start_is_refused(facing, other, reason):
    with pytest.raises(Problem) as caught:
        from_position(facing, other)
    assert caught.value.reason is reason


def test_tiles_that_are_not_on_the_rack_cannot_be_used():
    with pytest.raises(IllegalMove):
        from_position(view("15", "AAAAAAA/ 0/0 0")).after(Pass("B"), TOY_WORDS)


@pytest.mark.parametrize(
    "changes",
    [
        {"bag": "ZZZ"},
        {"bag": 5},
        {"turns": [["8A CCCCCCCC", ""]]},
        {"turns": [["-", "A"]]},
        {"turns": [["timeout", ""]] * 9},
        {"turns": [7]},
        {"start": "15"},
        {"terms": "00"},
        {"names": ["one"]},
        {"names": [1, 2]},
        {"origin": "signed"},
        {"level": "wizard"},
        {"elapsed_ms": "soon"},
        {"elapsed_ms": 10**400},
        {"resigned": 2},
        {"format": 2},
    ],
    ids=lambda changes: str(changes)[:30],
)
def test_a_spoiled_file_is_named_as_such(changes):
    path = stored(history(1)[2]).path
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))
    with pytest.raises(Problem) as caught:
        load_local(path)
    assert caught.value.reason is (
        FileTrouble.NEWER if "format" in changes else FileTrouble.DAMAGED
    )
