"""Chat over a connection that dies without a word, as a real one does."""

import pytest

from stavrolexo.client.match.starting import open_saved, resume_match
from stavrolexo.protocol.features import FEATURES, Feature
from tests.client.matches import MemoryTransport, eventually


def said(match):
    return [line.text for line in match.snapshot.chat]


def is_confirmed(match, count):
    return len(said(match)) == count and not any(x.is_waiting for x in match.snapshot.chat)


def reconnect(matches, features=FEATURES):
    matches[0].transport.drop()
    eventually(lambda: not any(match.snapshot.is_connected for match in matches))
    matches[0].transport.join(matches[1].transport, features)
    eventually(lambda: all(match.snapshot.is_connected for match in matches))


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("lost", ["line", "receipt"])
def test_each_line_is_shown_once_whichever_way_the_link_died(matches, lost, restarts):
    reconnect(matches)
    host, guest = matches
    host.say("ναι")
    eventually(lambda: is_confirmed(host, 1))
    (host if lost == "line" else guest).transport.far_end = None
    host.say("ναι")
    host.say("ναι")
    eventually(lambda: len(said(host if lost == "line" else guest)) == 3)
    eventually(lambda: [line.is_waiting for line in host.snapshot.chat] == [False, True, True])
    host.transport.far_end = guest.transport
    for seat, match in enumerate(matches if restarts else ()):
        match.close()
        matches[seat] = resume_match(open_saved(match.snapshot.record), MemoryTransport())
    reconnect(matches)
    host, guest = matches
    host.say("τέλος")
    eventually(lambda: is_confirmed(host, 4))
    assert said(guest) == ["ναι", "ναι", "ναι", "τέλος"]


def test_a_program_without_receipts_is_sent_each_line_once(matches):
    host, guest = matches
    for count in (1, 2):
        reconnect(matches, FEATURES - {Feature.RECEIPTS})
        host.say(str(count))
        eventually(lambda count=count: is_confirmed(host, count) and str(count) in said(guest))
    assert said(guest) == ["1", "2"]
