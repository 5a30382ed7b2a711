"""What Quackle and Macondo need of a file, and that it still reads back as it was."""

from dataclasses import replace

import pytest

from stavrolexo.client.games.transcribe import transcribe
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.formats.gcg.writer import format_gcg
from stavrolexo.core.rules.tiles import bundled_tile_set
from tests.core.random_games import RandomGame

START = "#player1 a a\n#player2 b b\n>a: ACERSTT 8G CAT +10 10\n"


def written(text):
    game = parse_gcg(text.encode())
    data = format_gcg(game)
    assert parse_gcg(data) == game
    return data.decode().splitlines()


def test_going_out_is_one_line_with_the_same_lead():
    lines = written(START + ">a: (QR) +11 21\n#note out\n>b: QR (QR) -11 -11\n#note stuck\n")
    assert lines[-4:] == [">a: (QR) +22 32", "#note out", "#note #deducted 11", "#note stuck"]


def test_when_nobody_goes_out_the_racks_are_given_and_the_deductions_are_indented():
    lines = written(START + ">b: Q - +0 0\n>a: ER (ER) -2 8\n>b: Q (Q) -10 -10\n")
    assert lines[-4:] == [" >a: ER (ER) -2 8", " >b: Q (Q) -10 -10", "#rack1 ER", "#rack2 Q"]


@pytest.mark.parametrize(
    ("line", "with_rack"),
    [("-2 +0 0", "AA -2 +0 0"), ("- +0 0", "A - +0 0"), ("I8 .OP +6 6", "OP I8 .OP +6 6")],
)
def test_every_turn_gets_a_rack(line, with_rack):
    assert written(f"{START}>b: {line}\n")[-2:] == [f">b: {with_rack}", "#note #rack-unknown"]


def test_an_english_tournament_game_names_no_file_that_macondo_lacks():
    assert not [x for x in written("#lexicon en\n" + START) if x.startswith(("#lex", "#tile"))]
    assert "#lexicon CSW21" in written("#lexicon CSW21\n" + START)


@pytest.mark.parametrize("seed", range(6))
def test_no_unindented_line_of_our_games_lacks_a_rack_or_deducts(seed):
    pair = RandomGame(seed, bundled_tile_set("en-classic"), (0.2, 0.8)[seed % 2]).finish()
    game = transcribe(replace(pair.report(), racks=(), replaced=()) if seed > 2 else pair.report())
    data = format_gcg(game)
    moves = [line.split() for line in data.decode().splitlines() if line.startswith(">")]
    assert all(words[1].replace("?", "A").isalpha() for words in moves[:-1])
    assert not any(words[-2].startswith("-") for words in moves)
    assert parse_gcg(data) == game
