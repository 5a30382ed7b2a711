from dataclasses import replace

import pytest

from stavrolexo.core.formats.gcg.reader import parse_gcg
from tests.client.endings import ENDGAME, PART_RACK, SIXTH_PASS


def game(text):
    return parse_gcg(text.encode())


def test_the_size_of_a_rack_follows_from_the_tiles_that_were_laid():
    assert game(PART_RACK).rack_sizes[-4:] == ((7, 7), (5, 7), (5, 4), (1, 4))


def test_a_withdrawn_play_gives_its_tiles_back():
    assert game(PART_RACK + ">Ann: CAEA -- -32 476\n").rack_sizes[-1] == (5, 4)


def test_a_game_from_a_position_has_the_racks_that_were_left():
    whole = game(ENDGAME)
    ending = replace(whole, events=whole.events[-2:], start=whole.positions[-3])
    assert ending.rack_sizes == whole.rack_sizes[-3:] == ((6, 4), (3, 4), (3, 2))


@pytest.mark.parametrize(
    ("text", "resigned", "result"),
    [(ENDGAME, (), None), (SIXTH_PASS, (), 0), (ENDGAME, (1,), 1), (ENDGAME, (0, 1), 0.5)],
    ids=["in play", "lost", "resigned", "both resigned"],
)
def test_only_a_finished_game_has_a_result(text, resigned, result):
    assert replace(game(text), resigned=resigned).result == result
