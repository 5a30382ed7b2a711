"""Two real windows in two processes, played with a real pointer and real keys."""

from itertools import product

import pygame
import pytest
from pygame import FRect, Surface

from stavrolexo.client.games.records import read_report
from stavrolexo.client.window.board.draw_tiles import draw_tile, rack_slots
from stavrolexo.client.window.toolkit.paint.canvas import Canvas
from stavrolexo.client.window.toolkit.paint.theme import ALARM, LIGHT
from stavrolexo.core.rules.board import Tile
from stavrolexo.core.rules.game import Seat, TurnKind
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.protocol.log.report import Status
from tests.client.window.desktop import desktop, has_x_tools, wait_until
from tests.client.window.fakes import playing
from tests.commands import STAVROLEXO
from tests.needs import need

need(has_x_tools(), "Xvfb and xdotool are not installed")

GREEK = bundled_tile_set("el")
US_KEYS = dict(zip(GREEK.letters, "abgdezhuiklmnjoprstyfxcv", strict=True))
TURN_SECONDS = 20


@pytest.fixture
def places():
    """Where things are on the game screen, from a window of the same size on paper."""
    with playing() as game:
        found = {name: game.square(name) for name in ("H8", "I8", "J8", "H9")}
        found |= {name: game.find(name).rect for name in ("Play", "Pass", "Resign")}
        found |= {
            "rack": rack_slots(game.board_input.rack_rect),
            "board": game.board_input.board_rect,
        }
        found["your turn"] = next(w.rect for w in game.scene.widgets if w.name == "Your turn")
        game.click("Resign")
        return found | {"really": game.find("Resign").rect}


def read_tile(window, slot):
    """The letter whose picture is in `slot`, if any."""

    def middle(surface):
        return pygame.image.tobytes(surface.subsurface(slot.inflate(-10, -10)), "RGB")

    seen, canvas = middle(window.picture()), Canvas(Surface(window.size), LIGHT)
    for letter in GREEK.letters:
        draw_tile(canvas, Tile(letter), slot, GREEK)
        if middle(canvas.surface) == seen:
            return letter
    return None


def open_game(window, *args):
    window.store_settings(language="el", knows_rules=True, motion=False)
    return window.launch(*STAVROLEXO, *args, "--record", window.folder / "record")


def report_of(window):
    return read_report(window.folder / "record", check_proofs=False)


def click_yes(window):
    """Accept and Play are the only accented buttons at the right of their screens."""

    def buttons():
        patches = window.patches(LIGHT.accent, FRect(640, 0, 384, 600))
        return [patch for patch in patches if patch.w > 100 and patch.h > 30]

    window.click(wait_until(buttons, "a button that says yes")[0])


def test_a_refused_word_a_legal_one_a_replacement_and_a_lost_turn(tmp_path, places):
    words = tmp_path / "pairs.txt"  # Whatever is dealt, two tiles are a word and three are not.
    words.write_text("\n".join(map("".join, product(GREEK.letters, repeat=2))), encoding="utf-8")
    options = ["--tiles", "el", "--words", words]
    with desktop(tmp_path / "host") as host, desktop(tmp_path / "guest") as guest:
        hosting = ["--no-lan", "--bind", "127.0.0.1", "--port", 0, "--turn-seconds", TURN_SECONDS]
        listening = open_game(host, "host", *hosting, *options).stdout.readline()
        open_game(guest, "join", listening.split()[-1], *options)
        click_yes(host)
        click_yes(guest)

        def has_turn(window):
            is_dealt = read_tile(window, places["rack"][6])
            return is_dealt and window.patches(LIGHT.accent, places["your turn"])

        def wait_for_turns(count, then):
            wait_until(lambda: min(report_of(host).turns, report_of(guest).turns) >= count, count)
            wait_until(lambda: has_turn(then), f"turn {count + 1}")

        first = wait_until(lambda: next(filter(has_turn, (host, guest)), None), "the deal")
        second = guest if first is host else host

        word = "".join(read_tile(first, slot) for slot in places["rack"][:2])
        for slot, square in zip(places["rack"], ("H8", "I8", "J8"), strict=False):
            first.drag(slot, places[square])
        first.click(places["Play"])
        wait_until(lambda: first.patches(ALARM, places["board"]), "the refusal")
        assert report_of(first).turns == 0
        first.key("BackSpace", "Return")
        wait_for_turns(1, second)

        second.click(places["Pass"])
        second.key("1", "2", "3", "Return")
        wait_for_turns(2, first)

        letter = read_tile(first, places["rack"][0])
        first.click(places["H9"])
        first.key(US_KEYS[letter], "Return")
        wait_for_turns(3, second)

        second.drag(places["rack"][0], places["J8"])
        wait_for_turns(4, first)
        wait_until(lambda: read_tile(second, places["rack"][0]), "the tile to come back")

        first.click(places["Resign"])
        first.click(places["really"])
        wait_until(
            lambda: report_of(host).status is report_of(guest).status is Status.VERIFIED,
            "the audit",
        )

    report = read_report(host.folder / "record")
    turns = report.game.turns
    assert [turn.kind for turn in turns] == [
        TurnKind.PLAY,
        TurnKind.PASS,
        TurnKind.PLAY,
        TurnKind.TIMEOUT,
    ]
    assert [turn.move.words[0].text for turn in turns[::2]] == [word, word[0] + letter]
    assert turns[1].replaced == 3
    assert report.result.winner is (Seat.HOST if second is host else Seat.GUEST)
    assert report_of(guest).game == report.game
