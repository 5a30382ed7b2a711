"""Our own games, written as GCG and read back."""

from dataclasses import replace

import pytest

from stavrolexo.client.games.transcribe import first_seat, transcribe
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.formats.gcg.writer import format_gcg
from stavrolexo.core.formats.transcript import EventKind
from stavrolexo.core.rules.game import Ending, Seat, pass_turn
from stavrolexo.core.rules.result import settle
from stavrolexo.core.rules.tiles import TileKind, TileSet, bundled_tile_set, bundled_tile_set_names
from tests.core.boards import position
from tests.core.random_games import RandomGame

GREEK = bundled_tile_set("el")
OWN_KINDS = (TileKind("Ж", 20, 7), TileKind("A", 20, 0), TileKind("?", 4, 0))
TILE_SETS = [
    *map(bundled_tile_set, bundled_tile_set_names()),
    TileSet("my own: 1", "ru", "A", OWN_KINDS),
    TileSet("el", "el", "", OWN_KINDS),  # Not the bundled set of that name.
]


@pytest.mark.parametrize("idle_chance", [0.2, 0.8])
@pytest.mark.parametrize("seed", range(len(TILE_SETS)))
def test_a_game_comes_back_the_same_with_its_tile_set_racks_and_result(seed, idle_chance):
    report = RandomGame(seed, TILE_SETS[seed], idle_chance).finish().report()
    written = transcribe(report)
    game = parse_gcg(format_gcg(written))
    assert game == written
    first = first_seat(report.game)
    assert game.scores == (report.scores[first], report.scores[first.other])
    assert game.positions[-1].board == report.game.board
    for shown, racks in zip(game.positions, report.racks, strict=False):
        assert [sorted(rack) for rack in shown.racks] == [
            sorted(racks[seat]) for seat in (first, first.other)
        ]


def test_a_greek_game_with_a_lost_turn_is_fit_for_other_programs():
    report = RandomGame(3, GREEK, 0.5).finish().report(("Νίκος Π.", "Μαρία"))
    data = format_gcg(transcribe(report))
    lines = data.decode().splitlines()
    assert lines[0] == "#character-encoding UTF-8"
    turns = [line.split() for line in lines if line.startswith(">")][: report.turns]
    assert {words[0] for words in turns} == {">Νίκος_Π.:", ">Μαρία:"}
    assert all(set(words[1]) <= set(GREEK.letters) for words in turns)
    game = parse_gcg(data)
    assert set(game.names) == {"Νίκος Π.", "Μαρία"}
    assert EventKind.TIMEOUT in {event.kind for event in game.events}


def test_after_six_passes_the_export_shows_both_deductions():
    game, _ = position(scores=(10, 18), bag_size=0, rack_sizes=(1, 2))
    for _ in range(6):
        game = pass_turn(game)
    report = replace(
        RandomGame(0, game.tile_set).report(),
        game=game,
        is_over=True,
        result=settle(game, ("Q", "AB")),
        racks=(("Q", "AB"),) * 7,
    )
    assert b" >Anna: Q (Q) -10 0\n >Ben: AB (AB) -4 14\n" in format_gcg(transcribe(report))


@pytest.mark.parametrize("resigned", [[Seat.HOST], [Seat.GUEST], list(Seat)])
def test_a_resignation_keeps_who_resigned_and_the_last_racks(resigned):
    pair = RandomGame(1, GREEK)
    pair.step()
    report = pair.report(resigned=resigned)
    game = parse_gcg(format_gcg(transcribe(report)))
    assert {game.names[player] for player in game.resigned} == {report.names[s] for s in resigned}
    assert [len(rack) for rack in game.positions[-1].racks] == [7, 7]


def test_a_game_whose_racks_are_still_secret_shows_only_the_tiles_played():
    pair = RandomGame(2, GREEK).finish()
    assert pair.game.ending is Ending.WENT_OUT
    written = transcribe(replace(pair.report(), racks=(), replaced=()))
    turns = [event for event in written.events if event.kind.is_turn]
    assert all(len(event.rack) == len(event.move.tiles if event.move else ()) for event in turns)
    assert written.events[-1] == transcribe(pair.report()).events[-1]
    assert parse_gcg(format_gcg(written)) == written


@pytest.mark.parametrize("names", [("Same", "Same"), ("a b", "a_b"), (">x: #note", "🙂"), ("", "")])
def test_any_two_names_stay_two_players(names):
    written = transcribe(RandomGame(4, GREEK).finish().report(names))
    assert parse_gcg(format_gcg(written)) == written
