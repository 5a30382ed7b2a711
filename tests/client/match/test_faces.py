import pytest

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.features import FEATURES, Feature
from tests.client.matches import eventually


def connect(host, guest, features):
    host.transport.join(guest.transport, features)
    hear(host, guest)  # This one may go before the match has heard of the new connection.
    hear(host, guest)


def hear(host, guest):
    """Wait until the guest has all that the host has sent."""
    count = len(guest.snapshot.chat)
    host.say("hello")
    eventually(lambda: len(guest.snapshot.chat) > count)


def test_a_face_is_shown_only_to_a_program_that_has_the_feature(matches):
    host, guest = matches
    host.show_face("grandma")
    connect(host, guest, FEATURES - {Feature.FACE})
    assert guest.snapshot.faces == ("", "")
    connect(host, guest, FEATURES)
    eventually(lambda: guest.snapshot.faces == ("grandma", ""))


def test_a_face_that_we_lack_is_ignored_and_the_next_is_taken(matches):
    host, guest = matches
    connect(host, guest, FEATURES)
    for sent, kept in (("../fonts/x", ""), ("owl", "owl"), ("master", "owl"), ("cat", "cat")):
        host.show_face(sent)
        hear(host, guest)
        assert (guest.snapshot.faces[Seat.HOST], guest.snapshot.is_connected) == (kept, True)


@pytest.mark.parametrize("face", [7, ["cat"]])
def test_a_face_that_is_no_text_costs_the_connection_and_nothing_else(matches, face):
    host, guest = matches
    connect(host, guest, FEATURES)
    host.transport.send(wire.encode({"type": "face", "face": face}))
    eventually(lambda: not guest.snapshot.is_connected)
    connect(host, guest, FEATURES)
    assert (guest.snapshot.faces, guest.snapshot.report) == (("", ""), None)
