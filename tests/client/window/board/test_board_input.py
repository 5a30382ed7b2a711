"""Laying tiles by dragging, clicking and typing."""

from collections import Counter
from random import Random

import pytest

from stavrolexo.client.window.board.pickers import BlankPicker
from tests.client.window.fakes import FakeMatch, playing

DOG = ("8G DOG", "")


@pytest.fixture
def game():
    with playing(FakeMatch("en-classic", "CATSER?", DOG)) as driver:
        yield driver


def test_a_dragged_tile_is_under_the_pointer_and_lights_its_square(game):
    def colour_at(name):
        return game.app.canvas.surface.get_at(game.square(name).move(2, 12).topleft)

    unlit = colour_at("G3")
    game.press(game.slot(0))
    game.hover(game.square("G5"))
    assert game.board_input.places[game.board_input.held.piece].collidepoint(
        game.square("G5").center
    )
    assert colour_at("G3") != unlit
    game.release(game.square("G5"))
    assert (game.laid, game.rack) == ({"G5": "C"}, "ATSER?")


def test_a_tile_dropped_on_a_taken_square_stays_where_it_was(game):
    game.drag(game.slot(0), game.square("H8"))
    assert game.laid == {}
    game.drag(game.slot(0), game.square("A1"))
    game.drag(game.square("A1"), game.square("H8"))
    assert game.laid == {"A1": "C"}


def test_laid_tiles_swap_and_go_back_when_dragged_off(game):
    game.drag(game.slot(0), game.square("A1"))
    game.drag(game.slot(1), game.square("B1"))
    game.drag(game.square("A1"), game.square("B1"))
    assert game.laid == {"A1": "A", "B1": "C"}
    game.drag(game.square("A1"), (5, 300))
    game.drag(game.square("B1"), game.slot(6))
    assert (game.laid, game.rack) == ({}, "ATSER?C")


def test_click_a_tile_then_a_square_or_a_square_then_tiles(game):
    game.click(game.slot(3))
    game.click(game.square("J8"))
    game.click(game.square("A2"))
    game.click(game.slot(0))
    game.click(game.slot(1))
    assert game.laid == {"J8": "S", "A2": "C", "B2": "A"}


def test_the_arrow_turns_and_skips_laid_tiles(game):
    game.click(game.square("H7"))
    game.click(game.square("H7"))
    game.type("cat")
    assert game.laid == {"H7": "C", "H9": "A", "H10": "T"}
    game.key("backspace", "backspace")
    game.type("t")
    assert game.laid == {"H7": "C", "H9": "T"}


def test_typing_stops_at_the_edge(game):
    game.click(game.square("O1"))
    game.type("ca")
    assert game.laid == {"O1": "C"}
    assert "off the board" in game.text


def test_right_click_takes_back_one_tile_or_all(game):
    game.click(game.square("A1"))
    game.type("cat")
    game.click(game.square("B1"), button=3)
    assert game.laid == {"A1": "C", "C1": "T"}
    game.click(game.square("K3"), button=3)
    assert game.rack == "CATSER?"


def test_escape_recalls_then_hides_the_arrow_then_offers_to_leave(game):
    game.type("cat")
    game.key("escape")
    assert (game.laid, game.board_input.draft.cursor is None) == ({}, False)
    game.key("escape")
    assert (game.board_input.draft.cursor, game.scene) == (None, game.game)
    game.key("escape")
    assert "The game is saved" in game.text


def test_a_blank_asks_for_its_letter_once(game):
    game.drag(game.slot(6), game.square("J8"))
    assert isinstance(game.scene, BlankPicker)
    game.key("escape")
    assert game.laid == {}
    game.drag(game.slot(6), game.square("J8"))
    game.click("Y")
    game.drag(game.square("J8"), game.square("J9"))
    assert game.laid == {"J9": "y"}


def test_a_blank_whose_square_was_taken_meanwhile_stays_on_the_rack(game):
    game.drag(game.slot(6), game.square("J8"))
    game.publish("", "8G DOGS")
    game.type("e")
    assert (game.laid, game.rack) == ({}, "CATSER?")


def test_the_rack_is_arranged_by_dragging_sorting_shuffling_and_keys(game):
    game.drag(game.slot(0), game.slot(2))
    assert game.rack == "ATCSER?"
    game.type("71")
    assert game.rack == "?ATCSER"
    game.click("Sort")
    assert game.rack == "ACERST?"
    game.click("Shuffle")
    assert game.rack != "ACERST?" == "".join(sorted(game.rack, key="ACERST?".index))


def test_tiles_tried_while_waiting_go_back_when_covered_and_the_order_stays(game):
    game.publish("")
    game.drag(game.slot(0), game.slot(5))
    game.click(game.square("J8"))
    game.type("se")
    game.publish("8G DOGS")
    assert game.laid == {"K8": "E"}
    game.click("Recall")
    assert game.rack == "ATSERC?"


@pytest.mark.parametrize("seed", range(2))
def test_no_handling_makes_or_loses_a_tile(game, seed):
    random = Random(seed)
    places = [*map(game.slot, range(7)), *map(game.square, ("F8", "G8", "J8", "G7", "O15"))]
    moves = [
        lambda: game.press(random.choice(places)),
        lambda: game.release(random.choice(places)),
        lambda: game.drag(*random.sample(places, 2)),
        lambda: game.click(random.choice(places), button=random.choice([1, 1, 3])),
        lambda: game.type(random.choice("catz. 17?")),
        lambda: game.key(random.choice(["backspace", "left", "down", "ctrl+s", "ctrl+o"])),
    ]
    for _ in range(100):
        random.choice(moves)()
        if game.scene is not game.game:
            game.key("return")
        draft = game.board_input.draft
        on_board = "".join(tile.on_rack for _, tile in draft.placement)
        assert Counter(game.rack + on_board) == Counter("CATSER?")
        assert len(game.laid) == len(draft.laid)
        assert not any(draft.board.at(square) for square, _ in draft.placement)
