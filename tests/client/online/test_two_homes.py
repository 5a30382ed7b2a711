"""Whole games between two homes that cannot reach each other, through the real relay."""

import re

from tests.client.online.players import Namespace
from tests.protocol.net.peers import until

PACE = ("--pace", "0.2")


def host_in(players, place, *more):
    """The guest lacks the word list, and so has to fetch it."""
    game = ("--tiles", players.tiles, "--words", players.short_words(), "--turn-seconds", "0")
    return players.bot("host", "host", *game, *more, inside=place.enter)


def after_another_turn(process):
    turns = len(process.turns)
    until(lambda: len(process.turns) > turns, 120)


def test_a_game_by_code_outlives_the_relay_and_a_restart_of_each_player(players, homes):
    players.hurry()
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
    players.hurry()
    host = host_in(players, homes.one, "--relay", homes.relay.address, *PACE)
    guest = players.bot("guest", "join", host.wait_for("invite: "), *PACE, inside=homes.other.enter)
    guest.wait_for("turn 1 ")
    homes.one.change_address()
    players.assert_verified(host=host, guest=guest)
    assert host.turns == guest.turns
    assert any("was lost" in line for line in guest.lines)


def test_without_a_flag_or_a_yes_nothing_leaves_the_home(players, homes, monkeypatch):
    monkeypatch.setenv("STAVROLEXO_DEFAULT_RELAYS", str(homes.relay.address))
    router = homes.one.router
    router.run("nft add chain ip home through { type filter hook forward priority 0 ; }")
    router.run("nft add rule ip home through counter")
    host = host_in(players, homes.one)
    host.wait_for("invite: ")
    guest = players.bot("guest", "join", "1234 5678 9012", inside=homes.one.enter)
    assert (guest.finish(), len(guest.lines)) == (2, 1)
    assert not any(line.startswith("code") for line in host.lines)
    assert "counter packets 0 " in router.run("nft list table ip home")
    players.bot("guest", "join", "1234 5678 9012", "--relay", "public", inside=homes.one.enter)
    until(lambda: "counter packets 0 " not in router.run("nft list table ip home"))


def test_on_one_network_a_code_needs_no_relay(players):
    players.hurry()
    one = Namespace(players.stack)
    other = Namespace(players.stack, beside=one)
    one.wire_to(other, "lan", "10.9.0.1", "10.9.0.2")
    host = host_in(players, one, "--relay", "127.0.0.1:4001")  # There is none.
    code = host.wait_for("code: ").replace(" ", "-")
    wrong = players.bot("guest", "join", code[:-1] + "10"[code[-1] == "1"], inside=other.enter)
    assert wrong.finish() == 2 and "not the right code" in wrong.lines[0]
    guest = players.bot("guest", "join", code, inside=other.enter)
    guest.wait_for("joining host")
    host.wait_for("Someone tried a wrong code.")
    host.wait_for("stavrolexo: The relay at 127.0.0.1:4001 cannot be reached.")
