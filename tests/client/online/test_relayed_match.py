"""What a match does besides moves, through the real relay."""

import contextlib

import pytest

from stavrolexo.client.online import friends
from stavrolexo.client.online.hosting import Hosting, HostOptions
from stavrolexo.client.online.joining import Joining, JoinOptions
from stavrolexo.client.online.relay_choice import with_relays
from stavrolexo.client.online.resuming import CannotResume, path_label, redirect, resume_game
from stavrolexo.client.storage.settings import RelayConsent, Settings, save_settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.invite import Target
from stavrolexo.protocol.net.trouble import LinkTrouble
from tests.client.online.test_meeting import OURS
from tests.client.online.test_old_peer import first_release
from tests.commands import run
from tests.protocol.net.peers import GUEST, HOME, PATIENCE_S, reason_of, until

__all__ = ["first_release"]

OWN, INVITED, NAMED = (Address(f"{name}.test", 1) for name in ("own", "invited", "named"))

RELAYED = "Connected through another computer on the internet"


def host(room, players, *relays):
    options = HostOptions("Ελένη", 0, HOME, False, players.record("host"), False, relays, True)
    hosting = Hosting(options, choose_tile_set(str(players.tiles)), OURS, None)
    room.stack.callback(hosting.abandon)
    return hosting


def test_chat_a_rematch_leaving_and_coming_back(room, players, transit, apart, monkeypatch):
    hosting, texts = host(room, players, transit.address), Texts("en")
    target = Target((), relays=(transit.address,), code=hosting.lobby.code)
    joining = Joining(target, JoinOptions("Nikos", players.record("guest"), lan=False))
    room.stack.callback(joining.abandon)
    joining.agree()
    one, other = matches = [each.match.result(PATIENCE_S) for each in (hosting, joining)]
    until(lambda: all(match.snapshot.rack for match in matches))
    assert [path_label(match, texts) for match in matches] == [RELAYED] * 2
    one.say("Καλή τύχη")
    assert until(lambda: other.snapshot.chat)[0].text == "Καλή τύχη"
    first = one.snapshot.record
    other.resign()
    until(lambda: all(match.snapshot.is_settled for match in matches))
    for match in matches:
        match.ask_rematch()
    until(lambda: one.snapshot.record != first and one.snapshot.rack)
    one.close()
    assert texts.explain(until(lambda: other.snapshot.problem)) == "Ελένη left. The game is kept."
    assert path_label(other, texts) == ""
    with contextlib.closing(resume_game(one.snapshot.record)) as again:
        until(lambda: path_label(again, texts) == RELAYED)
        with pytest.raises(Problem) as caught:
            redirect(again.transport, "1234 5678 9012")
        assert caught.value.reason is CannotResume.CODE
    assert relays_on_resuming(one.snapshot.record, monkeypatch) == (transit.address,)
    save_settings(Settings(relay_consent=RelayConsent.NO))
    assert relays_on_resuming(one.snapshot.record, monkeypatch) == ()


def relays_on_resuming(record, monkeypatch):
    def report(match, *_):
        match.close()
        return match.transport.reach.relays

    monkeypatch.setattr("stavrolexo.client.cli.commands.resume.let_bot_play", report)
    return run("resume", record, "--bot", "casual").code


def test_the_first_release_joins_directly_by_an_invite_that_names_a_relay(
    room, players, transit, first_release
):
    hosting = host(room, players, transit.address)
    players.programs["guest"] = first_release
    players.bot("guest", "join", hosting.reach.invite)
    hosting.lobby.accept(until(lambda: hosting.lobby.callers, 120)[0])
    match = hosting.match.result(PATIENCE_S)
    until(lambda: match.snapshot.rack)
    assert path_label(match, Texts("en")) == "Connected directly"
    assert "relays" not in match.transport.route, "that program will never come to one"


def test_a_blocked_player_is_declined_even_with_the_code(room, players):
    friends.remember_friend(GUEST.public, "Maria")
    friends.block_friend(GUEST.public)
    hosting = host(room, players)
    guest = room.guest(*hosting.reach.listening, code=hosting.lobby.code)
    assert reason_of(guest.offered) is LinkTrouble.DECLINED


@pytest.mark.parametrize(
    ("consent", "invited", "named", "used"),
    [
        (RelayConsent.NOT_ASKED, (), (), ()),
        (RelayConsent.NOT_ASKED, (INVITED,), (), (INVITED,)),
        (RelayConsent.NO, (INVITED,), (), ()),
        (RelayConsent.NO, (INVITED,), (NAMED,), (NAMED,)),
        (RelayConsent.YES, (), (), (OWN,)),
        (RelayConsent.YES, (), (NAMED,), (NAMED,)),
        (RelayConsent.YES, (INVITED,), (NAMED,), (NAMED, INVITED)),
    ],
)
def test_which_relays_a_guest_may_contact(consent, invited, named, used):
    settings = Settings(relay_consent=consent, relays=(str(OWN),))
    assert with_relays(Target((), relays=invited), settings, named).relays == used
