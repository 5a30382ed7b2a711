"""The published rules that are about the screen."""

import pytest

from stavrolexo.client.match.snapshot import Countdown
from stavrolexo.core.clock import now_ms
from stavrolexo.core.rules.game import Seat, lose_turn
from stavrolexo.core.rules.view import Pass
from tests.client.window.driver import SIZES
from tests.client.window.fakes import FakeMatch, playing


def colours_in(game, rect):
    surface, area = game.app.canvas.surface, game.app.canvas.pixels(rect)
    points = (
        (x, y) for x in range(area.left, area.right, 2) for y in range(area.top, area.bottom, 2)
    )
    return {tuple(surface.get_at(point))[:3] for point in points}


@pytest.mark.parametrize("size", SIZES)
def test_the_rack_is_at_the_bottom_of_the_screen(size):
    with playing(size=size) as game:
        rack = game.board_input.rack_rect
        assert rack.top > game.board_input.board_rect.bottom
        assert all(widget.rect.bottom <= rack.bottom + 1 for widget in game.scene.widgets)
        assert all(
            colours_in(game, game.slot(i)) & {*game.app.theme.tiles.values()} for i in range(7)
        )


def test_the_colour_of_a_tile_shows_its_value():
    with playing(FakeMatch("el", "ΑΡΩΒΖΟΚ")) as game:
        tiles = game.app.theme.tiles
        for slot, value in enumerate([1, 2, 4, 8, 10, 1, 2]):
            seen = colours_in(game, game.slot(slot))
            assert [each for each in (1, 2, 4, 8, 10) if tiles[each] in seen] == [value]


@pytest.mark.parametrize("size", SIZES)
def test_a_legend_to_the_right_of_the_board_explains_the_colours(size):
    with playing(size=size) as game:
        legend = game.game.controller.reference.legend_rect
        assert legend.left > game.board_input.board_rect.right
        assert {game.app.theme.tiles[value] for value in (1, 2, 4, 8, 10)} <= colours_in(
            game, legend
        )


def test_an_arrow_points_at_the_player_on_turn():
    with playing() as game:
        board = game.game.controller.scoreboard
        for seat, name in ((Seat.HOST, "Μαρία"), (Seat.GUEST, "Νίκος")):
            [place] = [line.rect for line in game.app.canvas.written if line.text == name]
            assert board.row(seat).contains(place)
            assert board.row(seat).contains(board.arrow.inflate(-1, -1))
            assert board.arrow.right <= place.left
            assert game.app.theme.accent in colours_in(game, board.arrow)
            game.publish("")


@pytest.mark.parametrize(
    ("language", "legend"),
    [
        ("en", "2C letter × 2 3C letter × 3 2L word × 2 3L word × 3"),
        ("el", "2Γ γράμμα × 2 3Γ γράμμα × 3 2Λ λέξη × 2 3Λ λέξη × 3"),
    ],
)
def test_c_multiplies_a_letter_and_l_the_word(language, legend):
    with playing(language=language) as game:
        assert legend in game.text


def test_a_mistake_gets_a_message_and_the_player_tries_again_on_the_same_clock():
    clock = Countdown(83_000, now_ms(), is_running=False)
    with playing(FakeMatch(clock=clock)) as game:
        game.click(game.square("A1"))
        game.type("cat")
        game.key("return")
        assert "centre square" in game.text
        game.key("escape")
        game.click(game.square("H8"))
        game.type("cta")
        game.key("return")
        assert "CTA is not in the word list" in game.text
        assert len(game.board_input.refusal.squares) == 3
        assert (game.match.calls, "1 : 2 3" in game.text) == ([], True)
        game.key("escape")
        game.type("cat")
        game.click("Play")
        assert [call[0] for call in game.match.calls] == ["act"]


@pytest.mark.parametrize("count", [0, 1, 7])
def test_the_pass_button_ends_the_turn_and_replaces_any_number_of_tiles(count):
    with playing() as game:
        game.click("Pass")
        for letter in "CATSERD"[:count]:
            game.click(letter)
        game.key("return")
        assert game.match.calls == [("act", Pass("CATSERD"[:count]), 0)]


def test_when_two_minutes_run_out_the_player_loses_the_turn_and_both_are_told():
    with playing() as game:
        game.type("cat")
        game.click("Pass")
        game.publish(game=lose_turn(game.match.snapshot.game))
        assert (game.scene, game.rack) == (game.game, "CATSERD")
        assert "Your time ran out" in game.text
        game.publish(game=lose_turn(game.match.snapshot.game))
        assert "Νίκος ran out of time" in game.text
