"""Letters on the board and text in a field, on every keyboard."""

import pygame
import pytest
from pygame.event import Event

from stavrolexo.client.match.snapshot import ChatLine
from stavrolexo.client.window.board.letters import letters_for
from stavrolexo.client.window.toolkit.clipboard import copy_text, pasted_text
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.text import CHAT_LENGTH_MAX
from tests.client.window.fakes import FakeMatch, playing

GREEK, ENGLISH = bundled_tile_set("el"), bundled_tile_set("en")
HOSTILE = [
    "a\0b",
    "\x1b[2J\x07\x9b",
    "<b>{name}</b> %s",
    "\u202eabc",
    "\ud800",
    "\u0301",
    "ω" * 10_000,
]


def text(chars):
    return Event(pygame.TEXTINPUT, text=chars)


def key_down(code, unicode="", mod=0, scancode=0):
    return Event(pygame.KEYDOWN, key=code, unicode=unicode, mod=mod, scancode=scancode)


@pytest.mark.parametrize("keys", [[], [key_down(ord("λ"))], [key_down(pygame.K_l, "λ")]])
def test_a_letter_comes_from_text_input_and_only_once(keys):
    with playing(FakeMatch("el", "ΛΛΑΕΙΟΣ")) as game:
        game.send(*keys, text("λ"))
        assert game.laid == {"H8": "Λ"}


@pytest.mark.parametrize(
    "events",
    [
        [key_down(0x384), text("ά")],
        [text("΄"), text("ά")],
        [text("΄"), text("α")],
        [Event(pygame.TEXTEDITING, text="΄", start=0, length=1), text("ά")],
        [text("α"), text("\u0301")],
    ],
)
def test_a_dead_key_tonos_gives_one_alpha_on_the_board_and_an_accent_in_chat(events):
    with playing(FakeMatch("el", "ΑΑΛΕΙΟΣ")) as game:
        game.send(*events)
        assert (game.laid, game.board_input.refusal) == ({"H8": "Α"}, None)
        game.key("ctrl+t")
        game.send(*events)
        assert game.game.chat.field.text == "ά"


@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        ("ςσ", "ΣΣ"),
        ("\u1f73\u03adε\u0301", "ΕΕΕ"),
        ("λόγος", "ΛΟΓΟΣ"),
        ("προϊόν", "ΠΡΟΙΟΝ"),
        ("μαΐου", "ΜΑΙΟΥ"),
        ("nero", "ΝΕΡΟ"),
        ("NERO", "ΝΕΡΟ"),
        ("logow", "ΛΟΓΟΣ"),
        ("cyxh", "ΨΥΧΗ"),
        ("ujv", "ΘΞΩ"),
    ],
)
def test_typing_lays_greek_tiles(typed, letters):
    with playing(FakeMatch("el", letters)) as game:
        game.type(typed)
        assert "".join(game.laid.values()) == letters


def test_an_english_game_can_be_typed_on_a_greek_layout():
    assert letters_for("αβψδεφγηιξκλμνοπ;ρστθωςχυζ", ENGLISH) == ENGLISH.letters
    assert set(letters_for("abcdefghijklmnopqrstuvwxyz", GREEK)) == set(GREEK.letters)
    with playing(FakeMatch("en", "QUIZWAS")) as game:
        game.type(";θιζ")
        assert "".join(game.laid.values()) == "QUIZ"


def test_a_real_tile_is_used_before_a_blank():
    with playing(FakeMatch("el-blanks", "?ΛΑΕΙΟΣ")) as game:
        game.type("λλ")
        assert game.laid == {"H8": "Λ", "I8": "λ"}
        game.type("λ")
        assert len(game.laid) == 2
        assert "no Λ" in game.text


@pytest.mark.parametrize("alt_gr", [pygame.KMOD_LCTRL | pygame.KMOD_RALT, pygame.KMOD_MODE])
def test_alt_gr_types_a_character_and_is_no_shortcut(alt_gr):
    with playing() as game:
        game.key("ctrl+t")
        game.type("5")
        game.send(key_down(pygame.K_a, mod=alt_gr), text("ą"))
        game.send(key_down(pygame.K_p, mod=alt_gr), text("¶"))
        assert (game.game.chat.field.text, game.scene) == ("5ą¶", game.game)


def test_shortcuts_work_on_a_greek_layout_and_type_nothing():
    with playing() as game:
        game.send(key_down(ord("δ"), mod=pygame.KMOD_LCTRL, scancode=pygame.KSCAN_D), text("δ"))
        assert (game.scene.title, game.scene.field.text) == ("Check a word", "")


@pytest.mark.parametrize("line", HOSTILE, ids=range(len(HOSTILE)))
def test_any_name_or_chat_line_is_shown_as_text(line):
    match = FakeMatch(names=("Ann", line[:500]), chat=(ChatLine(Seat.GUEST, line),))
    with playing(match) as game:
        game.key("ctrl+t")
        game.send(text(line + "x"))
        game.key("return")
        [(_, said)] = match.calls
        assert said.isprintable()
        assert len(said) <= CHAT_LENGTH_MAX
        assert "<b>{name}</b>" in game.text or "<b>" not in line


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        (["backspace"], "one two thre|"),
        (["ctrl+backspace"], "one two |"),
        (["home", "delete"], "|ne two three"),
        (["home", "ctrl+right"], "one| two three"),
        (["ctrl+left", "left"], "one two| three"),
        (["shift+left", "shift+left"], "one two thr|"),
        (["shift+home", "right"], "one two three|"),
        (["ctrl+a"], "|"),
        (["ctrl+shift+left", "ctrl+x", "home", "ctrl+v"], "three|one two "),
        (["ctrl+a", "ctrl+c", "end", "shift+insert"], "one two threeone two three|"),
    ],
)
def test_a_field_edits_like_any_other(keys, result):
    with playing() as game:
        game.key("ctrl+t")
        game.type("one two three")
        game.key(*keys)
        game.type("|")
        assert game.game.chat.field.text == result


def test_the_pointer_selects_text_and_pasted_lines_become_one():
    with playing() as game:
        field = game.game.chat.field
        game.click(field)
        copy_text("one\r\ntwo\n")
        game.key("ctrl+v")
        assert field.text == "one two"
        game.click((field.rect.x + 18, field.rect.centery), clicks=2)
        game.key("ctrl+c")
        assert pasted_text() == "one"
        game.drag((field.rect.x + 2, field.rect.centery), field.rect.midright)
        assert field.line.selected == "one two"
