"""What holds at every turn of any game."""

import pytest

from stavrolexo.core.formats.cgp import format_cgp, parse_cgp
from stavrolexo.core.formats.notation import format_move, parse_move
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.placement import rack_letters
from stavrolexo.core.rules.tiles import bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.rules.view import view_of
from tests.core.random_games import RandomGame


@pytest.fixture(params=range(15))
def table(request):
    names = bundled_tile_set_names()
    return RandomGame(request.param, bundled_tile_set(names[request.param % len(names)]))


def test_no_tile_is_made_or_lost(table):
    while not table.game.ending:
        table.step()
        game, on_board = table.game, rack_letters(tuple(table.game.board))
        assert sorted([*on_board, *"".join(table.racks), *table.bag]) == sorted(game.tile_set.tiles)
        assert (game.bag_size, game.rack_sizes) == (len(table.bag), tuple(map(len, table.racks)))
        assert game.rack_sizes == (7, 7) or not game.bag_size


def test_a_player_cannot_see_exactly_the_bag_and_the_other_rack(table):
    while not table.game.ending:
        table.step()
        for seat in Seat:
            view = view_of(table.game, seat, table.racks[seat])
            assert sorted(view.unseen) == sorted([*table.bag, *table.racks[seat.other]])
            assert view.bag_size == len(table.bag)


def test_every_position_and_move_reads_back_from_its_text(table):
    while not table.game.ending:
        before = table.game
        view = view_of(before, before.on_turn, table.racks[before.on_turn])
        assert parse_cgp(format_cgp(view), before.tile_set) == view
        table.step()
        if move := table.game.turns[-1].move:
            for spelled in (False, True):
                written = format_move(move, spelled=spelled)
                assert parse_move(before.board, *written, before.tile_set) == move.tiles
