"""The chat's panel. Delivery is tested with the match, and the tonos with the toolkit."""

from dataclasses import replace

import pytest

from stavrolexo.client.games.notes import ChatLine
from stavrolexo.client.window.screens.game.chat_phrases import EMOJI
from stavrolexo.client.window.toolkit.paint.fonts import render
from stavrolexo.core.rules.game import Seat
from tests.client.window.driver import LAPTOP, VIEWS
from tests.client.window.fakes import FakeMatch, playing
from tests.client.window.plain import faults_in_views

HELLO = (ChatLine(Seat.GUEST, "Γεια σου, γιαγιά! 😀"), ChatLine(Seat.HOST, "👍"))


@pytest.mark.parametrize(("size", "text_size"), VIEWS)
@pytest.mark.parametrize("is_connected", [True, False])
def test_the_button_beside_the_field_sends_and_never_mutes(size, text_size, is_connected):
    match = FakeMatch(chat=HELLO, is_connected=is_connected)
    with playing(match, size=size, text_size=text_size) as game:
        game.click("Message")
        game.type("hi")
        field = game.game.chat.field
        game.click((field.rect.right + 16, field.rect.centery))
        assert (match.calls, field.text, game.game.chat.is_muted) == ([("say", "hi")], "", False)


def test_with_large_text_the_latest_message_shows_whole():
    said = "Γεια σου, γιαγιά! Έτοιμη να χάσεις; Όλη την εβδομάδα έκανα εξάσκηση με τον υπολογιστή."
    match = FakeMatch(chat=(ChatLine(Seat.GUEST, said),))
    with playing(match, size=LAPTOP, text_size=150) as game:
        assert game.game.chat.view.rect.h > 4 * 17 and not game.game.chat.view.overflow


def test_with_large_text_an_empty_chat_does_not_crowd_the_moves_out():
    match = FakeMatch(moves=["8H CAT"], is_connected=False)
    with playing(match, size=LAPTOP, text_size=150) as game:
        assert game.game.controller.history in game.scene.widgets and game.find("Message")


def test_a_phrase_goes_with_one_click_and_leaves_the_move_and_the_draft_alone():
    with playing(language="el") as game:
        game.type("cat")
        game.click("Μήνυμα")
        game.type("μισό")
        game.click("Φράσεις")
        game.click("Ωραία λέξη!")
        assert game.match.calls == [("say", "Ωραία λέξη!")]
        assert (game.scene, len(game.laid), game.game.chat.field.text) == (game.game, 3, "μισό")


def test_an_emoji_goes_by_itself_or_joins_what_is_being_typed():
    with playing() as game:
        game.click("👍")
        game.click("Message")
        game.type("wow ")
        game.click("Phrases")
        game.click("🎉")
        game.key("return")
        assert game.match.calls == [("say", "👍"), ("say", "wow 🎉")]


@pytest.mark.parametrize("emoji", EMOJI)
def test_every_ready_emoji_is_drawn_in_colour(emoji):
    picture = render(emoji, 30, False, (0, 0, 0))
    assert max(picture.get_at((x, 19))[:3] for x in range(picture.width)) > (60, 0, 0)


def test_a_line_is_marked_as_unsent_only_while_the_friend_is_away():
    with playing(FakeMatch(chat=(ChatLine(Seat.HOST, "one", is_waiting=True),))) as game:
        assert "one" in game.text and "Not sent" not in game.text
        game.publish(is_connected=False)
        assert "one Not sent yet" in game.text


def test_a_low_chat_is_muted_from_the_phrases_and_sending_shows_it_again():
    with playing(FakeMatch(chat=HELLO[:1]), size=VIEWS[2][0], text_size=150) as game:
        game.click("Phrases")
        game.click("Mute the chat")
        assert "γιαγιά" not in game.text
        game.click("👍")
        assert "γιαγιά" in game.text


@pytest.mark.parametrize("language", ["en", "el"])
def test_the_chat_and_its_phrases_fit(language):
    match = FakeMatch(chat=(ChatLine(Seat.GUEST, "Ω" * 300), *HELLO))
    with playing(match, language=language) as game:
        assert faults_in_views(game) == []
        game.publish(is_connected=False, terms=replace(match.snapshot.terms, turn_seconds=None))
        assert faults_in_views(game) == []
        game.click(game.app.texts("game.chat.phrases"))
        assert faults_in_views(game) == []
