"""Real multicast, links and packet loss, between network namespaces that the tests make."""

import json
import re
import sys

import pytest

from tests.client.online.players import Namespace, Process
from tests.protocol.net.peers import until

WATCH = """
import time
from stavrolexo.protocol.net.discovery import open_games
open_games.ASK_EVERY_MS, open_games.ANSWER_LASTS_MS = 500, 2000
discovery, shown = open_games.Discovery(), None
while True:
    if shown != (names := sorted(game.announcement.name for game in discovery.games)):
        print("games:", *(shown := names), flush=True)
    time.sleep(0.05)
"""
LEAVE_WHILE_ASKING = """
import gc, threading, time
from zeroconf import ServiceStateChange
from stavrolexo.protocol.net.discovery.announcement import KIND
from stavrolexo.protocol.net.discovery.mdns import Browser
browser, silent = Browser(KIND), "silent." + KIND
browser._note(silent, ServiceStateChange.Added)
while not browser._names[silent]:
    time.sleep(0.01)
browser.close()
for thread in threading.enumerate()[1:]:
    thread.join()
del browser
gc.collect()
"""
AS_ON_MACOS = """
import errno, socket, sys
from stavrolexo.client.cli.main import main
plain = socket.socket.setsockopt
def strict(sock, level, *option):
    if sock.family == socket.AF_INET6 and level == socket.IPPROTO_IP:
        raise OSError(errno.EINVAL, "Invalid argument")
    plain(sock, level, *option)
socket.socket.setsockopt = strict
sys.exit(main())
"""
ROUTER = """
import time
from tests.protocol.net.router.mock_router import MockRouter
router, shown = MockRouter("94.64.1.2", "10.9.0.2", multicast=True), None
while True:
    if shown != (clients := [rule["InternalClient"] for rule in router.mappings.values()]):
        print("mapped:", *(shown := clients), flush=True)
    time.sleep(0.05)
"""


@pytest.fixture
def computers(players):
    one = Namespace(players.stack)
    other = Namespace(players.stack, beside=one)
    one.wire_to(other, "lan", "10.9.0.1", "10.9.0.2")
    return one, other


def script(players, computer, source):
    process = Process([*computer.enter, sys.executable, "-c", source], players.folder / "script")
    players.stack.callback(process.kill)
    return process


def discover(players, computer, seconds):
    process = players.start("x", "discover", "--json", "--seconds", seconds, inside=computer.enter)
    assert process.finish() == 0
    return [json.loads(line) for line in process.lines]


def test_games_are_listed_live_with_another_interface_down(players, computers):
    one, other = computers
    one.wire_to(other, "unplugged", "192.168.7.1", "192.168.7.2")
    for computer in computers:
        computer.run("ip link set unplugged down")
    long_name = "Ω" * 32

    def host(name, *more):
        process = players.start(
            "a", "host", "--bot", "greedy", "--name", name, *more, inside=one.enter
        )
        process.wait_for("listening on ")
        return process

    watcher = script(players, other, WATCH)
    hosts = [host("Νίκος"), host("Νίκος"), host(long_name), host("Hidden", "--no-lan")]
    until(lambda: watcher.lines[-1:] == [f"games: Νίκος Νίκος {long_name}"], 60)
    hosts[0].kill()
    until(lambda: watcher.lines[-1] == f"games: Νίκος {long_name}", 15)
    assert all(line.startswith("games:") for line in watcher.lines), "no complaints from zeroconf"
    assert [len(host.lines) for host in hosts] == [3] * 4


@pytest.mark.parametrize("lacking", ["-6", "-4"])
def test_one_ip_version_is_enough_even_where_sockets_refuse_to_mix_them(
    players, computers, lacking
):
    one, other = computers
    other.run(f"ip {lacking} address flush dev lan")
    players.programs = dict.fromkeys("ax", (sys.executable, "-c", AS_ON_MACOS))
    for number, computer in enumerate(computers if lacking == "-4" else ()):
        computer.run(f"ip address add fd00::{number + 1}/64 dev lan nodad")
    players.start("a", "host", "--bot", "greedy", "--name", "Ελένη", inside=one.enter)
    assert until(lambda: discover(players, other, 1.5), 60)[0]["name"] == "Ελένη"


def test_leaving_with_a_question_unanswered_prints_nothing(players, computers):
    process = script(players, computers[0], LEAVE_WHILE_ASKING)
    assert (process.finish(), process.lines) == (0, [])


def test_a_discovered_game_survives_loss_a_dead_link_and_new_addresses(players, computers):
    one, other = computers
    players.hurry()
    pace = ("--pace", "0.3")
    host = players.bot("host", "host", "--tiles", players.tiles, *pace, inside=one.enter)
    host.wait_for("listening on ")
    (game,) = until(lambda: discover(players, other, 1.5), 60)
    assert game.keys() == {"name", "address", "tiles"}
    assert (game["name"], game["tiles"]) == ("host", "small")
    for computer in computers:
        computer.run("nft add table inet loss")
        computer.run("nft add chain inet loss in { type filter hook input priority 0 ; }")
        computer.run(
            "nft add rule inet loss in meta l4proto tcp numgen inc mod 9 == 8 counter drop"
        )
    guest = players.bot("guest", "join", game["address"], *pace, inside=other.enter)
    guest.wait_for("turn 1 ")
    one.run("ip link set lan down")
    for process in (host, guest):
        until(lambda process=process: any("was lost" in line for line in process.lines), 60)
    for computer, address in zip(computers, ("10.9.0.11", "10.9.0.12"), strict=True):
        computer.run("ip address flush dev lan")
        computer.run(f"ip address add {address}/24 dev lan")
    one.run("ip link set lan up")
    players.assert_verified(host=host, guest=guest)
    assert host.turns == guest.turns
    assert re.search(r"counter packets [1-9]", one.run("nft list table inet loss"))


def test_with_no_usable_interface_discovery_finds_nothing_and_hosting_works(players):
    alone = Namespace(players.stack)
    alone.run("ip link set lo down")
    assert discover(players, alone, 0.3) == []
    alone.run("ip link set lo up")
    host = players.bot("host", "host", inside=alone.enter)
    assert host.wait_for("addresses: ") == "127.0.0.1:17827"
    assert until(lambda: discover(players, alone, 1.5), 60)[0]["address"] == "127.0.0.1:17827"


def test_the_router_is_found_by_multicast_and_the_port_is_closed_on_leaving(players, computers):
    one, other = computers
    router = script(players, other, ROUTER)
    router.wait_for("mapped:")
    host = players.bot("host", "host", "--router", "--no-lan", inside=one.enter)
    host.wait_for("addresses: 94.64.1.2:17827, 10.9.0.1:17827")
    router.wait_for("mapped: 10.9.0.1")
    host.process.send_signal(2)
    assert host.finish() == 130
    until(lambda: router.lines[-1] == "mapped:")
