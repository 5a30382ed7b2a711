import contextlib
import json
import socket

import pytest

from stavrolexo.client.match import starting
from stavrolexo.client.online.friends import Recognition, Standing, recognise, remember_friend
from stavrolexo.client.online.hosting import Hosting, HostOptions
from stavrolexo.client.online.joining import Joining, JoinOptions, JoinStep
from stavrolexo.client.online.resuming import CannotResume, resume_game, tcp_transport_of
from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.words.wordlists import find_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol.net.invite import Target, parse_target, write_invite
from stavrolexo.protocol.net.trouble import BadOffer, LinkTrouble
from tests.protocol.net.peers import GUEST, HOME, HOST, OTHER, PATIENCE_S, reason_of, until

OURS = Lexicon.from_words(["AT", "TO"], "club")
THEIRS = Lexicon.from_words(["AT", "TO", "TA"], "club")


def join(room, sent, **options):
    host = room.host(words=sent, words_hash=THEIRS.digest, words_name="club")
    joining = Joining(Target(host.listening), JoinOptions("Maria", **options))
    room.stack.callback(joining.abandon)
    return host, joining


def test_two_lists_of_one_name_that_differ_by_a_word_are_reported_before_the_deal(room):
    host, joining = join(room, THEIRS.to_bytes(), words=OURS)
    proposal = joining.proposal.result(PATIENCE_S)
    assert (proposal.words_differ, proposal.has_words) == (True, False)
    assert (joining.step, host.seated.done()) == (JoinStep.CHOOSING, False)
    joining.agree()
    assert joining.match.result(PATIENCE_S).lexicon == THEIRS == find_words(THEIRS.digest)
    assert recognise(HOST.public, "Νίκος", GUEST.public).standing is Standing.KNOWN


@pytest.mark.parametrize("words", [OURS.to_bytes(), b"junk"], ids=["another list", "junk"])
def test_a_fetched_list_must_match_its_hash(room, words):
    host, joining = join(room, words)
    joining.agree()
    assert reason_of(joining.match) is BadOffer.WORDS_DIFFER
    assert not host.seated.done() and find_words(OURS.digest) is None


def test_a_guest_who_is_still_choosing_hears_that_the_host_has_gone(room):
    host, joining = join(room, THEIRS.to_bytes())
    joining.proposal.result(PATIENCE_S)
    host.close()
    assert reason_of(joining.match) is LinkTrouble.CLOSED


def test_a_game_is_resumed_at_a_new_address_but_only_with_its_own_player(players):
    records = [players.record(who) for who in ("host", "guest")]
    options = HostOptions("Νίκος", 0, HOME, False, records[0], accepts_anyone=True)
    hosting = Hosting(options, choose_tile_set(str(players.tiles)), OURS, None)
    joining = Joining(parse_target(hosting.reach.invite), JoinOptions("Maria", records[1]))
    joining.agree()
    matches = [each.match.result(PATIENCE_S) for each in (hosting, joining)]
    until(lambda: all(match.snapshot.rack for match in matches))
    old_places = [tcp_transport_of(match).listening[0] for match in matches]
    for match in matches:
        match.close()
    with pytest.raises(Problem) as caught:
        resume_game(records[1], write_invite(OTHER.public, hosting.reach.listening))
    assert caught.value.reason is CannotResume.OTHER_PLAYER
    with contextlib.ExitStack() as stack:
        for place in old_places:
            stack.enter_context(socket.create_server((HOME, place.port)))
        host = stack.enter_context(contextlib.closing(resume_game(records[0])))
        address = str(tcp_transport_of(host).listening[0])
        guest = stack.enter_context(contextlib.closing(resume_game(records[1], address)))
        until(lambda: host.snapshot.is_connected and guest.snapshot.is_connected)


def test_the_way_back_is_on_disk_before_anything_is_sent(room, monkeypatch, tmp_path):
    monkeypatch.setattr(starting, "Match", lambda saved, *_: saved.close())  # As good as a crash.
    host, _ = room.seat()
    starting.start_match(host.agreement, host.transport, OURS, tmp_path / "new.game")
    with contextlib.closing(starting.open_saved(tmp_path / "new.game")) as saved:
        assert saved.route == host.transport.route


def test_friends_are_known_by_key_and_a_known_name_with_a_new_key_is_suspect():
    def standing(identity, name):
        return recognise(identity.public, name, HOST.public)

    assert standing(GUEST, "Νίκος") == Recognition(Standing.NEW)
    remember_friend(GUEST.public, "Νίκος")
    assert standing(GUEST, "Νίκος") == Recognition(Standing.KNOWN, "Νίκος")
    assert standing(GUEST, "Nick") == Recognition(Standing.RENAMED, "Νίκος")
    for name in ("Νίκος", "νικος", "NIKOΣ."):
        assert standing(OTHER, name) == Recognition(Standing.NEW_KEY, "Νίκος")
    assert standing(OTHER, "Μαρία") == Recognition(Standing.NEW)
    assert standing(HOST, "Νίκος") == Recognition(Standing.OURSELVES)


def test_a_damaged_or_newer_friends_file_is_not_lost(home):
    home.mkdir()
    path = home / "friends.json"
    path.write_text("{broken")
    remember_friend(GUEST.public, "Maria")
    assert path.with_suffix(".damaged").read_text() == "{broken"
    path.write_text(json.dumps({"format": 2}))
    with pytest.raises(Problem) as caught:
        remember_friend(GUEST.public, "Maria")
    assert (caught.value.reason, json.loads(path.read_text())) == (FileTrouble.NEWER, {"format": 2})
