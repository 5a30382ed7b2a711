"""An error of our own on the network's thread."""

import pytest

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.transport import Down
from tests.protocol.net.peers import assert_talking, reason_of, until


def fail_once(monkeypatch, owner, name):
    def fail(*_):
        monkeypatch.undo()
        raise ZeroDivisionError

    monkeypatch.setattr(owner, name, fail)


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("where", ["socket", "tick", "call"])
def test_the_line_goes_down_mends_and_the_cause_is_logged(room, caplog, seat, where):
    ends = room.seat()
    transport, patch = ends[seat].transport, pytest.MonkeyPatch()
    if where == "call":
        transport._loop.call(lambda: 1 / 0)
    else:
        fail_once(patch, transport, "on_payload" if where == "socket" else "_pace_reading")
        ends[seat.other].transport.send(b"move" if where == "socket" else b"")
    assert ends[seat].expect(Down).problem.reason is LinkTrouble.OUR_FAULT
    assert_talking(*ends)
    assert [(each.name, each.exc_info[0]) for each in caplog.records] == [
        ("stavrolexo", ZeroDivisionError)
    ]


def test_an_error_that_keeps_coming_is_logged_once(room, caplog):
    ticks = []
    room.host()._loop.tickers.append(lambda: ticks.append(1) or 1 / 0)
    until(lambda: len(ticks) >= 3)
    assert len(caplog.records) == 1


def test_a_guest_who_is_joining_hears_of_it(room):
    guest = room.guest(*room.host(asks=True).listening)
    until(lambda: guest.is_connected)
    guest._loop.call(lambda: 1 / 0)
    assert reason_of(guest.offered) is LinkTrouble.OUR_FAULT
