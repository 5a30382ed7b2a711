"""Two couriers with real stored games, joined in memory. One folder holds both players' files."""

import secrets
import time
from collections import deque
from dataclasses import replace

import pytest

from stavrolexo.client.games import library
from stavrolexo.client.games.records import read_report
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.match import starting
from stavrolexo.client.match.match import Match
from stavrolexo.client.online.presence import courier
from stavrolexo.client.online.presence.courier import OPEN_MAX, Courier
from stavrolexo.client.online.presence.happenings import Happened
from stavrolexo.client.online.presence.holds import released
from stavrolexo.client.words.wordlists import keep_words
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.presence.link import Carried
from stavrolexo.protocol.net.presence.links import Sighting
from stavrolexo.protocol.net.presence.messages import GameState, Status
from stavrolexo.protocol.net.presence.paths import NoPath
from stavrolexo.protocol.terms import Agreement, Terms
from tests.client.matches import MemoryTransport, eventually, mover, take_turn
from tests.protocol.session_pair import TOY_TILES, TOY_WORDS

IDENTITIES = [Identity(bytes([seat]) * 32) for seat in Seat]
KEYS = tuple(each.public for each in IDENTITIES)


class Side:
    """It is its courier's network too."""

    def __init__(self, seat):
        self.friend, self.inbox, self.far_end = KEYS[seat.other], deque(), None
        self.happenings, self.on_screen, self.told, self.statuses = [], [], None, 0
        self.seen = {self.friend: Sighting(link=1)}
        self.courier = Courier(self, lambda: None, self.happenings.append)

    def carry(self, _key, carried):
        self.far_end.inbox.append(carried)

    def reach(self, _key):
        pass

    def step(self):
        news = self.inbox.popleft() if self.inbox else None
        if isinstance(news, Carried):
            self.courier.receive(self.friend, news)
        elif news:
            self.seen[self.friend] = replace(self.seen[self.friend], status=news)
        self.courier.prepare(self.seen, self.on_screen)
        status = Status(games=self.courier.states(self.friend, self.seen[self.friend]))
        if status != self.told:
            self.told, self.statuses = status, self.statuses + 1
            self.far_end.inbox.append(status)
        self.courier.follow(self.seen)

    @property
    def open_count(self):
        return sum(bool(game.opening) for game in self.told.games)


class Both:
    def __init__(self):
        self.sides = host, guest = Side(Seat.HOST), Side(Seat.GUEST)
        host.far_end, guest.far_end = guest, host

    def run_until(self, condition):
        return eventually(lambda: [side.step() for side in self.sides] and condition())

    def run_for(self, seconds):
        until_s = time.monotonic() + seconds
        self.run_until(lambda: time.monotonic() > until_s)

    def settle(self):
        self.run_until(lambda: not any(side.inbox or side.open_count for side in self.sides))


@pytest.fixture
def both(monkeypatch):
    monkeypatch.setattr(starting, "identity_of", lambda saved: IDENTITIES[saved.agreement.seat])
    monkeypatch.setattr(courier, "SETTLE_MS", 100)
    keep_words(TOY_WORDS)
    yield (both := Both())
    for side in both.sides:
        side.courier.close()


def stored_game(turn_seconds=None):
    """Both records, and the seat that is on turn."""
    terms = Terms(TOY_TILES, TOY_WORDS.name, TOY_WORDS.digest, turn_seconds, rounds=2)
    nonce, transports = secrets.token_bytes(16), (MemoryTransport(), MemoryTransport())
    transports[0].join(transports[1])
    saved = [SavedGame.create(Agreement(s, terms, nonce, KEYS, ("A", "B")), None, {}) for s in Seat]
    matches = [Match(saved[s], transports[s], TOY_WORDS, IDENTITIES[s], None, False) for s in Seat]
    on_turn = mover(matches).snapshot.seat
    for match in matches:
        match.close()
    return [each.record for each in saved], on_turn


def reopen(record):
    with released(record):
        return starting.resume_match(starting.open_saved(record), NoPath({}))


def alone(record, do):
    do(match := reopen(record))
    match.close()


def turns(records):
    return [read_report(each, check_proofs=False).turns for each in records]


def test_games_that_agree_are_never_opened(both):
    stored_game()
    both.run_for(0.3)
    assert [(side.statuses, len(side.told.games)) for side in both.sides] == [(1, 1), (1, 1)]


@pytest.mark.parametrize("settle_ms", [20, 300])  # The first closes games in mid-delivery.
def test_more_moves_than_can_be_open_at_once_all_arrive(both, settle_ms, monkeypatch):
    monkeypatch.setattr(courier, "SETTLE_MS", settle_ms)
    games = [stored_game() for _ in range(OPEN_MAX + 2)]
    for records, on_turn in games:
        alone(records[on_turn], take_turn)
    both.run_until(lambda: sum(len(side.happenings) for side in both.sides) == len(games))
    both.settle()
    assert all(turns(records) == [1, 1] for records, _ in games)
    heard = {(each.what, each.record) for side in both.sides for each in side.happenings}
    assert heard == {(Happened.TURN, records[on_turn.other]) for records, on_turn in games}
    assert {each.record for each in library.unfinished() if each.is_our_turn} == {
        r for _, r in heard
    }


def test_the_background_never_gives_up_a_turn_for_the_player(both):
    records, on_turn = stored_game(turn_seconds=1)
    both.sides[on_turn.other].on_screen = [watching := reopen(records[on_turn.other])]
    both.run_until(lambda: watching.snapshot.is_connected and both.sides[on_turn].happenings)
    both.run_for(1.6)
    assert turns(records) == [0, 0] and watching.paths.is_friend_elsewhere
    assert [each.what for each in both.sides[on_turn].happenings] == [Happened.TIMED_TURN]
    reopen(records[on_turn]).close()  # The background lets go of it.
    watching.close()


def test_a_message_alone_is_delivered(both):
    records, _ = stored_game()
    alone(records[Seat.HOST], lambda match: match.say("Καλημέρα"))
    [heard] = both.run_until(lambda: both.sides[Seat.GUEST].happenings)
    assert (heard.what, heard.text) == (Happened.WROTE, "Καλημέρα")
    both.settle()


def test_a_game_that_the_friend_has_deleted_is_left_in_peace(both):
    records, on_turn = stored_game()
    alone(records[on_turn], take_turn)
    library.delete(records[on_turn.other])
    both.run_for(0.3)
    assert [side.statuses for side in both.sides] == [1, 1]


def test_a_game_that_cannot_be_delivered_is_tried_ever_more_seldom(both, monkeypatch):
    monkeypatch.setattr(courier, "STUCK_MS", 100)
    monkeypatch.setattr(courier, "PAUSE_MS_MIN", 60_000)
    records, on_turn = stored_game()
    alone(records[on_turn], take_turn)
    in_a_terminal = reopen(records[on_turn.other])
    both.run_until(lambda: both.sides[on_turn].open_count)
    both.settle()
    counts = [side.statuses for side in both.sides]
    both.run_for(0.4)
    assert [side.statuses for side in both.sides] == counts
    in_a_terminal.close()
    both.sides[on_turn].on_screen = [shown := reopen(records[on_turn])]
    both.run_until(lambda: both.sides[on_turn.other].happenings)
    shown.close()


def test_one_friend_cannot_open_or_feed_a_game_with_another(both):
    stored_game()
    both.run_for(0)
    host, stranger = both.sides[Seat.HOST], b"s" * 32
    claim = GameState(host.told.games[0].nonce, b"other", True, 7, True)
    host.seen[stranger] = Sighting(link=2, status=Status(games=(claim,)))
    both.run_for(0.1)
    assert host.open_count == 0 and host.courier.states(stranger, host.seen[stranger]) == ()


def test_two_who_have_no_other_path_finish_and_begin_a_rematch(both):
    records, _ = stored_game()
    matches = [reopen(record) for record in records]
    for side, match in zip(both.sides, matches, strict=True):
        side.on_screen = [match]
    matches[0].resign()
    both.run_until(lambda: all(each.snapshot.is_settled for each in matches))
    for match in matches:
        match.ask_rematch()
    both.run_until(
        lambda: all(len(m.snapshot.rack) == 7 and not m.snapshot.report for m in matches)
    )
    both.run_until(lambda: any(each.snapshot.is_our_turn for each in matches))
    assert [side.happenings for side in both.sides] == [[], []]
    for match in matches:
        match.close()
