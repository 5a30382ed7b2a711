"""Whole games between two homes that cannot reach each other, through the real relay."""

import re

import pytest

from tests.client.online.players import Namespace
from tests.protocol.net.peers import until

PACE = ("--pace", "0.4")


def host_in(players, place, *more):
    """The guest lacks the word list, and so has to fetch it."""
    game = ("--tiles", players.tiles, "--words", players.two_letter_words(), "--turn-seconds", "0")
    return players.bot("host", "host", *game, *more, inside=place.enter)


def after_another_turn(process):
    turns = len(process.turns)
    until(lambda: len(process.turns) > turns, 120)


def test_a_game_by_code_outlives_the_relay_and_a_restart_of_each_player(players, homes):
    relay = ("--relay", homes.relay.address)
    host = host_in(players, homes.one, *relay, *PACE)
    code = host.wait_for("code: ")
    assert re.fullmatch(r"\d{4} \d{4} \d{4}", code)
    guest = players.bot("guest", "join", *code.split(), *relay, *PACE, inside=homes.other.enter)
    guest.wait_for("turn 1 ")
    homes.relay.kill()
    until(lambda: any("cannot be reached" in line for line in guest.lines))
    homes.relay.start()
    after_another_turn(guest)
    for process in (host, guest):
        process.kill()
    host = players.bot("host", "resume", inside=homes.one.enter)
    guest = players.bot("guest", "resume", inside=homes.other.enter)
    players.assert_verified(host=host, guest=guest)
    assert host.turns and guest.turns


def test_a_game_by_invite_outlives_a_change_of_one_homes_address(players, homes):
    host = host_in(players, homes.one, "--relay", homes.relay.address, *PACE)
    guest = players.bot("guest", "join", host.wait_for("invite: "), *PACE, inside=homes.other.enter)
    guest.wait_for("turn 1 ")
    homes.one.change_address()
    players.assert_verified(host=host, guest=guest)
    assert host.turns == guest.turns
    assert any("was lost" in line for line in guest.lines)


@pytest.mark.parametrize("way", ["code: ", "invite: "])
def test_without_a_flag_or_a_yes_nothing_leaves_the_home(players, homes, monkeypatch, way):
    monkeypatch.setenv("STAVROLEXO_DEFAULT_RELAYS", str(homes.relay.address))
    router = homes.other.router
    router.run("nft add chain ip home through { type filter hook forward priority 0 ; }")
    router.run("nft add rule ip home through counter")
    host = host_in(players, homes.one, "--relay", "public")
    own = players.start("own", "host", "--bot", "greedy", "--port", 0, inside=homes.other.enter)
    (players.folder / "guest").mkdir()
    if way == "invite: ":
        (players.folder / "guest" / "settings.json").write_text(
            '{"format": 1, "relay_consent": "no"}'
        )
    guest = players.bot("guest", "join", host.wait_for(way), inside=homes.other.enter)
    assert (guest.finish(), len(guest.lines)) == (2, 1)
    own.wait_for("invite: ")
    assert not any(line.startswith("code") for line in own.lines)
    assert "counter packets 0 " in router.run("nft list table ip home")


def test_on_one_network_a_code_needs_no_relay(players):
    one = Namespace(players.stack)
    other = Namespace(players.stack, beside=one)
    one.wire_to(other, "lan", "10.9.0.1", "10.9.0.2")
    host = host_in(players, one, "--relay", "127.0.0.1:4001")  # There is none.
    code = host.wait_for("code: ").replace(" ", "-")
    wrong = players.bot("guest", "join", code[:-1] + "10"[code[-1] == "1"], inside=other.enter)
    assert wrong.finish() == 2 and "not the right code" in wrong.lines[0]
    guest = players.bot("guest", "join", code, inside=other.enter)
    players.assert_verified(host=host, guest=guest)
    assert "Someone tried a wrong code." in host.lines
    assert sum("cannot be reached" in line for line in host.lines) >= 1
