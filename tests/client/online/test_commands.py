"""A wrong call gets exit code 2 and one line that names the cause."""

import pytest

from stavrolexo.protocol.net.invite import write_invite
from tests.client.online.players import ON_LOOPBACK
from tests.commands import run
from tests.protocol.net.peers import OTHER, is_hung_up

BOT = ("--bot", "greedy")


def complaint(*arguments):
    outcome = run(*arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1), outcome
    return outcome.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("join", "192.168.1", *BOT), "neither an address nor an invite"),
        (("join", "localhost:99999", *BOT), "not a port"),
        (("join", "stavrolexo:ahb777254etr", *BOT), "cut short"),
        (("host", *ON_LOOPBACK, "--port", "70000", *BOT), "--port"),
        (("host", *ON_LOOPBACK, "--turn-seconds", "-1", *BOT), "--turn-seconds"),
        (("host", *ON_LOOPBACK, "--pace", "nan", *BOT), "--pace"),
        (("host", *ON_LOOPBACK, "--pace", "1"), "needs --bot"),
        (("host", *ON_LOOPBACK, "--bot", "genius"), "genius"),
        (("host", *ON_LOOPBACK, "--name", "\u202e", *BOT), "name"),
        (("host", *ON_LOOPBACK, "--bind", "203.0.113.9", *BOT), "not an address of this computer"),
        (("resume", "nonesuch.game", *BOT), "nonesuch.game"),
        (("resume", "a.game", "--record", "b.game", *BOT), "two different records"),
        (("resume", *BOT), "unfinished"),
        (("discover", "--seconds", "-1"), "--seconds"),
    ],
)
def test_a_wrong_call(arguments, cause):
    assert cause in complaint(*arguments)


def test_a_port_in_use(room):
    port = room.server().port
    assert f"Port {port} is already in use" in complaint("host", *ON_LOOPBACK, "--port", port, *BOT)


def test_a_first_dial_that_fails(room, tmp_path):
    record = tmp_path / "new.game"
    assert "refused" in complaint("join", room.dead_address(), "--record", record, *BOT)
    assert not record.exists()
    web = room.server(lambda sock: (sock.sendall(b"HTTP/1.1 400 No\r\n"), is_hung_up(sock)))
    assert "Another program" in complaint("join", web, *BOT)
    invite = write_invite(OTHER.public, room.host().listening)
    assert "Someone else" in complaint("join", invite, *BOT)


def test_a_record_is_never_written_over(room, tmp_path):
    record = tmp_path / "old.game"
    record.write_text("precious")
    for command in (("host", *ON_LOOPBACK), ("join", room.dead_address())):
        assert "old.game" in complaint(*command, "--record", record, *BOT)
    assert record.read_text() == "precious"
