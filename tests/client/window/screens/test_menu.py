"""The menu: what comes first, and where each button leads."""

import pytest

from stavrolexo.client.games import library
from stavrolexo.client.online.friends import remember_face, remember_friend, rename_friend
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.window.screens.game import resume
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Seat
from tests.client.stored_games import store_game
from tests.client.window.driver import driving


@pytest.fixture
def resumed(monkeypatch):
    records = []
    monkeypatch.setattr(resume, "resume_game", lambda _, record: records.append(record))
    return records


def test_the_game_to_carry_on_and_the_puzzle_come_first_and_enter_carries_on(resumed):
    record = store_game(3, turns=3, level=Level.CLUB)[0]
    with driving() as d:
        d.wait_until(lambda: "Continue your game Club" in d.text)
        lines = [
            ("Continue your game", "Today’s puzzle"),
            ("Practice", "Friends", "Two at one screen"),
            ("Study", "My games", "Settings"),
        ]
        tops = [{d.find(label).rect.top for label in line} for line in lines]
        assert [len(each) for each in tops] == [1, 1, 1] and tops == sorted(tops, key=min)
        d.key("return")
    assert resumed == [record]


def test_a_game_that_has_gone_since_the_menu_was_last_shown_is_not_opened(resumed):
    record = store_game(3, turns=3, level=Level.CLUB)[0]
    with driving() as d:
        d.wait_until(lambda: d.scene.unfinished)
        card = d.find("Continue your game")
        d.click("How to play")
        library.delete(record)
        d.key("escape")
        card.activate()
        d.wait_until(lambda: "Continue your game" not in d.text)
    assert resumed == []


def test_a_friend_has_their_own_name_and_face_while_they_are_away():
    agreement = store_game(3, turns=3)[1].players[Seat.HOST].seating[0]
    remember_friend(key := agreement.keys[Seat.GUEST], "Nikos")
    remember_face(key, "boy")
    rename_friend(key, "Εγγονός")
    with driving() as d:
        d.wait_until(lambda: d.scene.unfinished)
        cards = [each for each in d.scene.widgets if getattr(each, "faces", None) == ["boy"]]
        assert len(cards) == 2 and d.find("Friends") in cards and "Εγγονός" in d.text


def test_a_new_player_gives_a_name_and_picks_a_face():
    with driving() as d:
        d.click("Your name and face")
        d.key("ctrl+a")
        d.type("Ελένη")
        d.click(d.app.texts("faces.name.grandma"))
        d.key("return")
        assert len(d.app.scenes) == 1 and "Ελένη" in d.text
    settings = load_settings()[0]
    assert (settings.name, settings.face) == ("Ελένη", "grandma")
