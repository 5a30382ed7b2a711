"""What the second release added to a player's folder. Every later one must open it whole.

The fixtures were written by version 2.0.0 and are never regenerated. Their keys belong to nobody.
"""

import json
import shutil
from contextlib import ExitStack, closing
from dataclasses import asdict
from datetime import date

import pytest

from stavrolexo.client.games import game_index, library
from stavrolexo.client.games.kind import Origin
from stavrolexo.client.match.practice import resume_local
from stavrolexo.client.match.starting import open_saved, resume_match
from stavrolexo.client.online.friends import Friend, load_friends
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.study.store import read_progress
from stavrolexo.core.study.decks import Deck
from stavrolexo.protocol.features import FEATURES
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.transport.route import read_route
from tests.client.matches import (
    MemoryTransport,
    eventually,
    mover,
    our_turn,
    take_turn,
    with_quick_computer,
)
from tests.commands import run
from tests.needs import ROOT

FINISHED = "games/2026-12-29-0344-d1093fe0-host.stavrolexo"
UNFINISHED = [f"games/2026-12-29-0344-7bd2ccbe-{seat}.stavrolexo" for seat in ("host", "guest")]
AT_ONE_SCREEN = "games/2026-12-29-0344-bb78b46f.stavrolexo-local"
TAKEN_BACK = "games/2026-12-29-0344-4c2897f3.stavrolexo-local"
DAY = date(2026, 12, 29)


@pytest.fixture
def stored(home):
    return shutil.copytree(ROOT / "tests" / "fixtures" / "release-2" / "home", home)


def test_every_setting_keeps_its_value(stored):
    written = json.loads((stored / "settings.json").read_bytes())
    settings, problem = load_settings()
    assert problem is None
    assert json.loads(json.dumps({"format": 1, **asdict(settings)})).items() >= written.items()


def test_friends_keep_their_nicknames_faces_and_doorbells(stored):
    book = load_friends()
    assert book.doorbell == b"h" * 32
    assert list(book.friends.values()) == [
        Friend(b"n" * 32, "Νίκος", "Εγγονός", b"g" * 32, knows_our_doorbell=True, face="student"),
        Friend(b"b" * 32, "Άγνωστος", is_blocked=True),
    ]


def test_a_game_under_the_second_rules_verifies(stored):
    verdict = run("verify", stored / FINISHED, "--json")
    expected = {"status": "verified", "rules": "zoo-2", "scores": [53, 44]}
    assert (verdict.code, {key: verdict.json[key] for key in expected}) == (0, expected)


def test_my_games_lists_every_kind(stored):
    list(library.refresh())
    listed = {(each.opponent, each.origin, each.is_assisted) for each in game_index.newest_games()}
    assert listed == {
        ("Νίκος", Origin.SIGNED, False),
        ("Ελένη", Origin.SIGNED, False),
        ("Μαρία", Origin.SIGNED, False),
        ("Υπολογιστής", Origin.SIGNED, True),
        ("Υπολογιστής", Origin.TAKEN_BACK, True),
        ("Γιαγιά – Άννα", Origin.ONE_SCREEN, False),
        ("Nikos – Maria", Origin.IMPORTED, False),
    }


def test_a_friends_game_resumes_with_its_relay_and_sends_the_chat_that_waited(stored):
    transports = MemoryTransport(), MemoryTransport()
    transports[0].join(transports[1], FEATURES)
    with ExitStack() as stack:
        saved = [open_saved(stored / record) for record in UNFINISHED]
        relays = read_route(saved[0].seat_file.route, b"").relays
        matches = [
            stack.enter_context(closing(resume_match(*pair)))
            for pair in zip(saved, transports, strict=True)
        ]
        assert relays == (Address("relay.example", 4001),)
        assert [match.snapshot.rack for match in matches] == ["BCCBAAB", "AAACBBA"]
        take_turn(mover(matches))
        eventually(lambda: len(matches[1].snapshot.chat) > 1)
        assert [line.text for line in matches[1].snapshot.chat] == ["Μπράβο! 👍", "Τα λέμε αύριο"]


def test_a_game_at_one_screen_resumes_covered(stored):
    with closing(resume_local(stored / AT_ONE_SCREEN)) as match:
        shown = match.snapshot
        assert (shown.names, shown.faces) == (("Γιαγιά", "Άννα"), ("grandma", "girl"))
        assert (shown.rack, shown.game.scores) == ("", (10, 14))
        match.uncover()
        assert eventually(lambda: match.snapshot.rack) == "?CBAAAB"
        take_turn(match)


def test_a_game_with_a_move_taken_back_resumes(stored, monkeypatch):
    with_quick_computer(monkeypatch)
    with closing(resume_local(stored / TAKEN_BACK)) as match:
        assert our_turn(match)
        assert (match.snapshot.rack, match.snapshot.game.scores) == ("CCB?ACC", (7, 18))
        take_turn(match)


def test_study_keeps_its_puzzle_cards_and_costs(stored):
    progress = read_progress()
    (go,) = progress.puzzles.values()
    assert (progress.streak(DAY), go.attempt.hints, go.exercise.answers[0].score) == (1, 1, 62)
    cards = {card.deck: card for card in progress.cards.values()}
    assert cards[Deck.MISSED].memory.due == date(2026, 12, 31)
    assert cards[Deck.MISTAKES].mistake.exercise == go.exercise
    assert list(progress.games.values()) == [(12, 48.5)]
