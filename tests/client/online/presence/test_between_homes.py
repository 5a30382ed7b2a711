"""Whole programs in network namespaces: behind two routers with the real relay, or side by side."""

import json
from pathlib import Path

import pytest

from stavrolexo.client.games.records import read_report
from stavrolexo.protocol.log.report import Status
from tests.client.online.players import Namespace
from tests.client.online.presence.puppet import PATIENCE_S, Puppet
from tests.protocol.net.peers import until


def two_friends(players, insides, **settings):
    ann, bob = (
        Puppet(players.stack, players.folder, name, inside, tiles=str(players.tiles), **settings)
        for name, inside in zip(("Ann", "Bob"), insides, strict=True)
    )
    ann.know(bob)
    bob.know(ann)
    return ann, bob


@pytest.fixture
def far_apart(players, homes):
    relays = [str(homes.relay.address)]
    insides = (homes.one.enter, homes.other.enter)
    return two_friends(players, insides, relay_consent="yes", relays=relays, face="grandma")


def wait(condition):
    return until(condition, PATIENCE_S)


def invite(host, guest):
    host.wait_to_read(f"Online: {guest.name}")
    host.click("Friends")
    host.wait_to_read(guest.name)
    host.choose(guest.name)
    guest.wait_to_read(f"{host.name} invites you")


def accept(host, guest):
    """The one who has the first turn, and the other."""
    guest.click("Accept")
    wait(lambda: all((each.game() or {}).get("rack") == 7 for each in (host, guest)))
    first = wait(lambda: next((each for each in (host, guest) if each.game()["is_our_turn"]), None))
    return first, guest if first is host else host


def open_game(player, button):
    player.wait_to_read(button)
    player.click(button)
    wait(player.game)


def test_a_game_is_offered_played_from_the_menu_over_days_and_verified(far_apart, homes):
    ann, bob = (each.start() for each in far_apart)
    faces = {ann.key.hex(): "grandma"}
    bob.click("Settings")
    invite(ann, bob)
    wait(lambda: json.loads((bob.home / "friends.json").read_bytes())["faces"] == faces)
    bob.click("Not now")
    ann.wait_to_read("Bob cannot play now")
    ann.click("Close")
    ann.choose("Bob")
    bob.wait_to_read("Ann invites you")
    first, second = accept(ann, bob)
    records = [Path(each.game()["record"]) for each in (first, second)]

    # A move and a message that are made while the other's computer is off.
    second.quit()
    first.go_to_menu()
    open_game(first, f"Your turn with {second.name}")
    first.move()
    first.order("say", "Good morning")
    first.quit()
    homes.one.change_address()
    second.start().wait_to_read("Continue your game")
    first.start()
    second.wait_to_read(f"Your turn with {first.name}")
    assert not first.game() and not second.game()

    # One looks at the game and the other does not, yet tiles are drawn at once.
    open_game(second, f"Your turn with {first.name}")
    second.wait_to_read("Good morning")
    wait(lambda: second.game()["is_on_spare"])
    second.move()
    wait(lambda: second.game()["rack"] == 7)
    first.wait_to_read(f"{second.name}: it is your turn")
    first.click("Open")
    wait(lambda: (first.game() or {}).get("is_our_turn"))

    # The end, while the relay is down.
    second.go_to_menu()
    homes.relay.kill()
    wait(lambda: not first.game()["is_connected"])
    first.order("resign")
    first.go_to_menu()
    second.click("Friends")
    second.wait_to_read("Other homes cannot be reached")
    homes.relay.start()
    second.wait_to_read(f"{first.name}: your game is over")
    second.wait_to_read("1 won, 0 lost")
    wait(lambda: all(read_report(each).status is Status.VERIFIED for each in records))
    assert [read_report(each, check_proofs=False).turns for each in records] == [2, 2]
    first.quit()
    second.quit()


def test_on_one_network_nothing_leaves_it_and_a_player_can_hide_or_block(players):
    router = Namespace(players.stack)
    router.run("ip link add home type bridge")
    router.run("ip link set home up")
    router.run("ip address add 192.168.7.1/24 dev home")
    computers = [Namespace(players.stack, beside=router) for _ in range(2)]
    for number, computer in enumerate(computers, 2):
        router.wire_to(computer, f"wire{number}", f"10.9.{number}.1", f"192.168.7.{number}")
        router.run(f"ip link set wire{number} master home")
        computer.run("ip route add default via 192.168.7.1")
        computer.run("nft add table ip watch")
        computer.run("nft add chain ip watch out { type filter hook output priority 0 ; }")
        far = "ip daddr != { 192.168.7.0/24, 224.0.0.0/24, 127.0.0.1 }"
        computer.run(f"nft add rule ip watch out {far} counter")
    ann, bob = two_friends(players, [each.enter for each in computers], relays=["203.0.113.9"])
    invite(ann.start(), bob.start())
    first, second = accept(ann, bob)
    second.go_to_menu()
    first.move()
    second.wait_to_read(f"Your turn with {first.name}")

    first.go_to_menu()
    ann.click("Friends")
    bob.click("Friends")
    ann.wait_to_read("Online, in this home")
    for seen in ("Offline", "Online"):
        bob.click("Show me to friends")
        ann.wait_to_read(seen)
    bob.choose("Ann", "more")
    bob.click("Block")
    bob.click("Block")
    ann.wait_to_read("Offline")
    ann.choose("Bob")
    ann.click("Only in this home")
    ann.wait_to_read("No sign of Bob")
    assert "invites" not in bob.read()
    for each in (ann, bob):
        each.quit()
    assert json.loads((bob.home / "friends.json").read_text())["blocked"] == {ann.key.hex(): "Ann"}
    assert all("packets 0 " in each.run("nft list ruleset") for each in computers)
