import json
import shutil
from unittest import mock

import pytest

from stavrolexo.client.online import friends
from stavrolexo.client.online.friends import (
    Recognition,
    Standing,
    block_friend,
    editing_friends,
    friends_path,
    is_blocked,
    load_friends,
    recognise,
    remember_friend,
    remove_friend,
    rename_friend,
)
from stavrolexo.client.online.presence.roster import Roster
from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.protocol.identity import Identity
from tests.needs import ROOT

OURS, ELENI, NIKOS = (Identity(bytes([number]) * 32).public for number in range(3))


def names():
    return [each.name for each in load_friends().friends.values()]


def roster():
    roster = Roster()
    roster.refresh()
    return roster


def test_the_first_releases_friends_open_whole_and_stay_as_it_wrote_them(home):
    shutil.copytree(ROOT / "tests/fixtures/release-1/home", home)
    before = json.loads(friends_path().read_text(encoding="utf-8"))
    found = roster()
    assert {each.key.hex(): each.name for each in found.friends} == before["friends"]
    assert [each.key for each in found.contacts] == [each.key for each in found.friends] != []
    assert len(found.doorbell) == 32
    assert json.loads(friends_path().read_text(encoding="utf-8")).items() >= before.items()


def test_a_nickname_outlasts_new_games_and_guards_against_a_lookalike():
    remember_friend(ELENI, "Eleni")
    rename_friend(ELENI, " Γιαγιά\n")
    remember_friend(ELENI, "Eleni")
    assert recognise(ELENI, "Eleni", OURS) == Recognition(Standing.KNOWN, "Γιαγιά")
    for name in ("ΓIAΓIA", "eleni"):
        assert recognise(NIKOS, name, OURS) == Recognition(Standing.NEW_KEY, "Γιαγιά")
    rename_friend(ELENI, "")
    assert names() == ["Eleni"]


@pytest.mark.parametrize("part_with", [remove_friend, block_friend])
def test_parting_with_a_friend_changes_our_doorbell(part_with):
    remember_friend(ELENI, "Eleni")
    remember_friend(NIKOS, "Nikos")
    (before := roster()).note_doorbells(ELENI, b"e" * 32, before.doorbell)
    assert roster().contacts[1].knows_our_doorbell
    part_with(NIKOS)
    before.note_doorbells(ELENI, b"f" * 32, before.doorbell)  # A link that was already up.
    [contact] = (after := roster()).contacts
    assert (contact.key, contact.doorbell, contact.knows_our_doorbell) == (ELENI, b"f" * 32, False)
    assert after.doorbell != before.doorbell


def test_a_block_outlasts_another_game_and_a_full_list(monkeypatch):
    monkeypatch.setattr(friends, "FRIENDS_MAX", 1)
    remember_friend(NIKOS, "Nikos")
    block_friend(NIKOS)
    for key in (NIKOS, OURS, ELENI):
        remember_friend(key, "Other")
    assert list(load_friends().friends) == [ELENI, NIKOS]
    assert is_blocked(NIKOS) and recognise(NIKOS, "New", OURS).standing is Standing.BLOCKED
    block_friend(NIKOS, False)
    assert not is_blocked(NIKOS)


def test_the_largest_list_can_be_read_back():
    with editing_friends() as book:
        for key in (number.to_bytes(32) for number in range(friends.FRIENDS_MAX)):
            book.friends[key] = friends.Friend(key, "😀" * 32, "😀" * 32, key, True)
    assert len(names()) == friends.FRIENDS_MAX


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("{", FileTrouble.DAMAGED),
        ('{"format": 1, "friends": {}, "blocked": []}', FileTrouble.DAMAGED),
        ('{"format": 1, "friends": {"00": "A"}, "doorbells": {"00": 5}}', FileTrouble.DAMAGED),
        ('{"format": 9}', FileTrouble.NEWER),
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(home, text, reason):
    home.mkdir()
    friends_path().write_text(text)
    assert (roster().problem.reason, roster().contacts) == (reason, ())
    assert friends_path().read_text() == text


def test_a_friend_with_no_usable_key_is_listed_but_not_sought():
    remember_friend(bytes(32), "Nobody")
    assert (len(roster().friends), roster().contacts) == (1, ())


def test_a_file_that_is_refused_for_a_moment_is_read_again(monkeypatch):
    friends.remember_friend(key := Identity(bytes(32)).public, "Maria")
    roster = Roster()
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.open", mock.Mock(side_effect=PermissionError))
        roster.refresh()
    assert (roster.friends, roster.problem.reason) == ((), FileTrouble.UNREADABLE)
    roster.refresh()
    assert ([each.key for each in roster.contacts], roster.problem) == ([key], None)
