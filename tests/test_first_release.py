"""What the first release stored and said. Every later one must open the one and speak the other.

The fixtures were written by version 1.0.0 and are never regenerated. Their keys belong to nobody.
"""

import json
import shutil
from contextlib import ExitStack, closing

import pytest

from stavrolexo.client.games import game_index, library
from stavrolexo.client.games.seats import load_seat
from stavrolexo.client.match import computer_transport
from stavrolexo.client.match.practice import resume_practice
from stavrolexo.client.match.starting import open_saved, resume_match
from stavrolexo.client.online.friends import Standing, recognise, remember_friend
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.client.storage.settings import Settings, load_settings, save_settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.words.wordlists import open_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.view import Pass
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net import messages as lobby
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.invite import parse_target
from stavrolexo.protocol.net.link.channel import Channel, Peer
from stavrolexo.protocol.net.transport.route import read_route
from stavrolexo.protocol.session.messages import Chat, Rematch
from tests.client.matches import COMPILING_SECONDS, MemoryTransport, eventually, mover, take_turn
from tests.commands import run
from tests.recorded import Recording, fixed_ephemeral_key

EXCHANGE = Recording("release-1")
FINISHED = "games/2026-12-25-1431-51f8d313-host.stavrolexo"
FINISHED_SEAT = "seats/51f8d3134cfd6378dc77ec20a2e1c67e-host.json"
UNFINISHED = [f"games/2026-12-25-1432-5b53200d-{seat}.stavrolexo" for seat in ("host", "guest")]
PRACTICE = "games/2026-12-25-1432-ee4916b9-host.stavrolexo"
FRIEND = bytes.fromhex("e8e27c9dae683e390297d5eb7cf61ad16cd664c42fd16c7225edd886a22b9776")


@pytest.fixture
def stored(home):
    return shutil.copytree(EXCHANGE.folder / "home", home)


def test_the_settings_friends_and_word_list_open_whole(stored):
    chosen = {"name": "Μαρία", "language": "el", "tiles": "el-blanks", "words": "Μικρές"}
    chosen |= {"theme": "dark", "sound": False, "volume": 35, "motion": False}
    chosen |= {"knows_rules": True, "level": "club", "practice_seconds": 300}
    assert load_settings() == (Settings(**chosen), None)
    assert recognise(FRIEND, "Νίκος", load_identity().public).standing is Standing.KNOWN
    words = open_words("Μικρές")
    assert Lexicon.from_words(words, "again").digest == words.digest
    assert (len(list(words)), "ΝΕΡΟ" in words) == (2918, True)


def test_a_finished_game_verifies_and_replays(stored):
    verdict = run("verify", stored / FINISHED, "--json")
    expected = {"status": "verified", "scores": [236, 460], "turns": 43, "words_checked": True}
    expected["game_id"] = "1d0b1ff5945289e45705d3d7e4eccf626d269ac1a1db499bff10298775e4e999"
    assert (verdict.code, {key: verdict.json[key] for key in expected}) == (0, expected)
    plays = run("replay", stored / FINISHED, "--json").json["plays"]
    assert plays[-1] == {"recorded": 2, "computed": 2}


def test_my_games_lists_them_all(stored):
    list(library.refresh())
    listed = {(each.opponent, each.own_score, each.status) for each in game_index.newest_games()}
    assert listed == {
        ("Νίκος", 236, Status.VERIFIED),
        ("Ελένη", 8, Status.UNFINISHED),
        ("Μαρία", 9, Status.UNFINISHED),
        ("Υπολογιστής", 34, Status.UNFINISHED),
    }


def test_the_way_back_to_a_friend_is_kept(stored):
    route = read_route(load_seat(stored / FINISHED_SEAT).route, b"")
    assert (route.addresses, route.port) == ((Address("127.0.0.1", 33011),), 39785)


def test_an_unfinished_game_resumes_with_the_same_identity_and_racks(stored):
    transports = MemoryTransport(), MemoryTransport()
    transports[0].join(transports[1])
    with ExitStack() as stack:
        matches = [
            stack.enter_context(closing(resume_match(open_saved(stored / record), transport)))
            for record, transport in zip(UNFINISHED, transports, strict=True)
        ]
        assert [match.snapshot.rack for match in matches] == ["ΠΤΤΕΜΤΑ", "ΟΨΙΝΝΑΙ"]
        take_turn(mover(matches), Pass("ΨΝ"))
        mover(matches).resign()
        eventually(lambda: all(match.snapshot.is_settled for match in matches))
    assert [run("verify", stored / record).code for record in UNFINISHED] == [0, 0]


def test_a_practice_game_resumes(stored, monkeypatch):
    monkeypatch.setattr(computer_transport, "PACE_MS", 0)
    with closing(resume_practice(open_saved(stored / PRACTICE))) as match:
        assert (match.snapshot.rack, match.snapshot.game.scores) == ("ΥΣΙΝΣΗΥ", (34, 20))
        take_turn(match, Pass())
        eventually(lambda: len(match.snapshot.game.turns) == 6, COMPILING_SECONDS)


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("identity.json", lambda _: load_identity()),
        ("settings.json", lambda _: save_settings(Settings())),
        ("friends.json", lambda _: remember_friend(FRIEND, "Νίκος")),
        (FINISHED_SEAT, load_seat),
    ],
)
def test_a_newer_file_asks_for_an_update_and_is_left_alone(stored, name, use):
    newer = json.dumps({"format": 1000, "something": "else"})
    (stored / name).write_text(newer)
    with pytest.raises(Problem) as caught:
        use(stored / name)
    assert "update" in Texts("en").explain(caught.value)
    assert (stored / name).read_text() == newer


@pytest.mark.parametrize("seat", Seat)
def test_a_session_answers_the_recorded_peer_byte_for_byte(seat):
    """The game has a blank, a replacement, a pause, an allowed word, a lost turn and a cut."""
    session = EXCHANGE.replay_session(seat)
    assert (session.is_settled, session.report().status) == (True, Status.VERIFIED)


@pytest.mark.parametrize("seat", Seat)
def test_the_channel_answers_the_recorded_peer_byte_for_byte(seat):
    with fixed_ephemeral_key(seat):
        channel = Channel(EXCHANGE.identity(seat), seat, is_dialler=seat is Seat.GUEST, now_ms=0)
        heard = list(channel.receive(bytes.fromhex(EXCHANGE["channel"][seat.other])))
    channel.send(b"hello")
    assert heard == [Peer(EXCHANGE.identity(seat.other).public, seat.other), b"hello"]
    assert channel.outgoing.hex() == EXCHANGE["channel"][seat]


def lobby_and_asides(agreement):
    return [
        lobby.Ask(),
        lobby.Open("0123456789ab"),
        lobby.Hello("Νίκος"),
        lobby.Offer("Μαρία", agreement.terms, agreement.nonce),
        lobby.WantWords(),
        lobby.Words(9, b"piece"),
        lobby.Sit(lobby.series_id_of(agreement), 4000),
        lobby.Welcome(17827, lan=True),
        lobby.Refusal(lobby.Why.FULL),
        Chat("Γεια!"),
        Rematch(bytes(32)),
    ]


def test_the_other_messages_are_spelled_the_same():
    EXCHANGE.check_spelling("messages", lobby_and_asides(EXCHANGE.agreement(Seat.HOST)))


def test_an_invite_still_leads_to_its_host():
    target = parse_target(EXCHANGE["invite"])
    assert target.addresses == (Address("192.0.2.7", 17827), Address("2001:db8::7", 4000))
    assert [target.admits(EXCHANGE.identity(seat).public) for seat in Seat] == [True, False]
