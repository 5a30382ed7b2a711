"""Faces and names in a game, and what is said when the friend is gone."""

import json
from dataclasses import replace

import pygame
import pytest

from stavrolexo.client.online.friends import (
    find_friend,
    friends_path,
    remember_face,
    remember_friend,
    rename_friend,
)
from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.text.plain_trouble import plainly
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.window.screens.game.players import faces_of
from stavrolexo.client.window.shared.faces import face_picture
from stavrolexo.core.faces import Face, face_for
from stavrolexo.core.levels import PRACTICE_LEVELS
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net.presence.paths import TwoPaths
from stavrolexo.protocol.net.trouble import LinkTrouble
from tests.client.window.fakes import FakeMatch, ended, playing
from tests.client.window.plain import faults_in_views, protocol_in

KEY = b"n" * 32


def link(reason):
    return Problem(reason, address="192.0.2.1:17827", name="Νίκος")


def with_friend(**changes):
    remember_friend(KEY, "Νίκος")
    match = FakeMatch(friend_key=KEY, **changes)
    match.paths = TwoPaths(None)
    return match


def their_face(game):
    return faces_of(game.app, game.game.snapshot)[Seat.GUEST]


def test_every_face_and_every_level_has_a_picture_of_its_own():
    names = [*Face, *PRACTICE_LEVELS]
    pictures = {pygame.image.tobytes(face_picture(str(name), 32), "RGBA") for name in names}
    assert len(pictures) == len(names) == 17


def test_each_level_plays_with_its_own_face():
    with playing() as game:
        for level in PRACTICE_LEVELS:
            game.publish(level=level)
            assert their_face(game) == level


def test_a_face_picked_in_the_game_is_kept_and_shown_to_the_friend():
    with playing(with_friend(), face="cat") as game:
        game.click("Pick a face")
        game.click("Grandma")
        assert game.match.calls == [("show_face", "cat"), ("show_face", "grandma")]
        assert load_settings()[0].face == "grandma"


def test_a_friend_who_shows_no_face_gets_an_animal_until_they_do():
    with playing(with_friend()) as game:
        assert their_face(game) in (Face.CAT, Face.DOG, Face.OWL, Face.FOX)
        game.publish(faces=("", "student"))
        game.wait_until(lambda: find_friend(KEY).face == "student")
    with playing(with_friend(is_connected=False)) as game:
        assert their_face(game) == "student"


@pytest.mark.parametrize("junk", ["dragon", "../fonts/OFL", "master", 7, ["cat"], {"cat": 1}, None])
def test_a_face_that_we_lack_is_not_stored_and_in_the_file_costs_no_friend(junk):
    remember_friend(KEY, "Νίκος")
    remember_face(KEY, junk)
    stored = json.loads(friends_path().read_bytes())
    assert stored["faces"] == {}
    friends_path().write_text(json.dumps(stored | {"faces": {KEY.hex(): junk}}))
    assert find_friend(KEY).shown_face == face_for("Νίκος")


def test_a_friend_goes_by_the_players_own_name_for_them():
    match = with_friend()
    rename_friend(KEY, "Εγγονός")
    left = {"status": Status.UNFINISHED, "result": None, "claimants": (Seat.HOST,)}
    with playing(match) as game:
        game.publish(is_connected=False, problem=link(LinkTrouble.LEFT))
        assert "Εγγονός left. The game is kept." in game.text and "Νίκος" not in game.text
        game.publish(**ended(match.snapshot, Ending.IDLE, **left))
        assert "Εγγονός left the game." in game.text and "Νίκος" not in game.text


def test_the_keys_are_a_step_beyond_the_friends_face():
    with playing(with_friend()) as game:
        game.click("Details")
        assert protocol_in(game.text) == []
        game.click("More")
        assert "Their key" in game.text and "Your key" in game.text


@pytest.mark.parametrize("language", ["en", "el"])
def test_no_trouble_with_the_line_is_told_in_words_of_protocol(language):
    texts = Texts(language)
    assert protocol_in(texts.explain(link(LinkTrouble.RELAY_DOWN)))
    assert [each for each in LinkTrouble if protocol_in(plainly(link(each), texts))] == []


@pytest.mark.parametrize("language", ["en", "el"])
def test_a_lost_line_is_explained_plainly_and_fits(language):
    match = FakeMatch(is_connected=False, names=("Μαρία", "Κωνσταντίνος"))
    start = match.snapshot
    with playing(match, language=language) as game:
        for changes in (
            {"problem": link(LinkTrouble.LEFT)},
            {"problem": link(LinkTrouble.DIRECT_ONLY), "can_claim": True},
        ):
            match.snapshot = replace(start, **changes)
            game.send()
            assert "Κωνσταντίνος" in game.text and protocol_in(game.text) == []
            assert faults_in_views(game) == []


def test_a_notice_that_is_too_long_for_its_column_opens_whole():
    full = Problem(FileTrouble.UNWRITABLE, path="/games" * 30, cause="No space left")
    match = FakeMatch(is_connected=False, can_claim=True, problem=full)
    with playing(match, size=(1366, 697), text_size=150, language="el") as game:
        assert "No space left" not in game.text
        game.click("Περισσότερα")
        assert "No space left" in game.text and game.find("Δεν συνδέεστε;")
