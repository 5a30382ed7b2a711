import socket
from dataclasses import replace

import pytest

from stavrolexo.client.online.friends import remember_friend
from stavrolexo.client.online.presence import invitations
from stavrolexo.client.online.presence.service import NoPresence, Presence
from stavrolexo.client.storage.settings import RelayConsent, Settings
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.invite import SECRET_BYTES, write_invite
from stavrolexo.protocol.net.presence.messages import Invitation
from tests.protocol.net.peers import until

ELENI = Identity(bytes(32)).public


@pytest.fixture
def start():
    running = []
    yield (
        lambda settings: running.append(Presence(settings, lambda: None, lan=False)) or running[-1]
    )
    for presence in running:
        presence.close()


@pytest.mark.parametrize(
    "withheld",
    [
        {"hidden": True},
        {"relay_consent": RelayConsent.NO},
        {"relay_consent": RelayConsent.NOT_ASKED},
    ],
)
def test_the_relay_is_dialled_only_while_the_player_allows_it(start, withheld):
    remember_friend(ELENI, "Eleni")
    with socket.create_server(("127.0.0.1", 0)) as relay:
        allowing = Settings(
            relay_consent=RelayConsent.YES, relays=(str(Address(*relay.getsockname())),)
        )
        presence = start(replace(allowing, **withheld))
        until(lambda: presence.circle.friends)
        presence.look_for(ELENI)
        relay.settimeout(0.5)
        with pytest.raises(TimeoutError):
            relay.accept()
        relay.settimeout(30)
        presence.configure(allowing)
        with relay.accept()[0] as connection:
            connection.settimeout(30)
            assert connection.recv(200).startswith(b"please relay ")
            presence.configure(replace(allowing, **withheld))
            assert connection.recv(200) == b""


def test_with_no_friends_nothing_is_made(start, home):
    presence = start(Settings())
    until(lambda: presence.circle.is_loaded)
    assert not list(home.glob("*"))


def test_a_second_window_says_so_and_takes_over_when_the_first_closes(start):
    remember_friend(ELENI, "Eleni")
    first = start(Settings())
    until(lambda: first.circle.friends)
    second = start(Settings())
    assert until(lambda: second.circle.problem).reason is NoPresence.OTHER_WINDOW
    first.close()
    until(lambda: not second.circle.problem)


def test_an_invitation_leads_nowhere_that_the_player_has_not_allowed(monkeypatch):
    monkeypatch.setattr(invitations, "Joining", lambda target, _: target)
    near, far, theirs = (Address(host, 1) for host in ("127.0.0.1", "203.0.113.9", "203.0.113.8"))
    invitation = Invitation(
        1, write_invite(ELENI, (far, near), (theirs,), bytes(SECRET_BYTES)), "en", None
    )
    target = invitations.join(ELENI, invitation, Settings())
    assert (target.addresses, target.relays) == ((near,), ())
    allowing = Settings(relay_consent=RelayConsent.YES, relays=("ours.test:1",))
    assert invitations.join(ELENI, invitation, allowing).relays == (Address("ours.test", 1),)
    with pytest.raises(Problem):
        invitations.join(b"x" * 32, invitation, allowing)
