"""No shortcut is one that a system keeps for itself."""

import pygame

from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.window.screens.review.scene import ReviewScene
from stavrolexo.client.window.shared.guides import shortcut_for
from stavrolexo.client.window.toolkit.keys import Key
from tests.client.one_screen_games import stacked_game
from tests.client.window.driver import driving

# With ⌘ these hide, minimise, quit, close, switch, search or open preferences. With Ctrl, Escape
# opens Windows' Start menu.
TAKEN = [Key(code, command=True) for code in (*map(ord, "hmqw`\t ,"), pygame.K_ESCAPE)]


def test_the_game_has_no_such_key():
    assert shortcut_for(Key(pygame.K_i, command=True)) == "hint"
    assert [key for key in TAKEN if shortcut_for(key)] == []


def test_review_has_no_such_key():
    with driving(lambda app: ReviewScene(app, open_game(stacked_game()))) as window:
        assert window.scene.on_key(Key(pygame.K_u, command=True))
        assert [key for key in TAKEN if window.scene.on_key(key)] == []
