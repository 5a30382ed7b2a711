"""Meanings as a player sees them, in the window and from `check`."""

import pytest

from stavrolexo.client.storage.settings import Settings, save_settings
from stavrolexo.client.window.shared.meaning import WordChecker, show_meaning
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.client.window.driver import driving
from tests.commands import run


@pytest.mark.parametrize(
    ("language", "meaning", "form"),
    [("el", "λάσπη", "Τύπος της λέξης: γκρατινάρω"), ("en", "silt", "A form of: γκρατινάρω")],
)
def test_a_meaning_is_in_the_players_language(language, meaning, form):
    with driving(language=language) as window:
        show_meaning(window.app, ["ΙΛΥ", "ΓΚΡΑΤΙΝΑΡΑΝ"], "el")
        window.send()
        assert meaning in window.text and form in window.text
    save_settings(Settings(language=language))
    printed = run("check", "ιλυ", "γκρατιναραν").out
    assert meaning in printed and form in printed


def test_a_question_mark_is_not_dropped_from_a_word():
    with driving() as window:
        window.app.push(WordChecker(window.app, bundled_tile_set("en"), bundled_lexicon("en")))
        window.send()
        window.type("satin?")
        assert "is a valid word" not in window.text and "?" in window.text
    outcome = run("check", "satin?")
    assert outcome.code == 1 and "stavrolexo find" in outcome.out
