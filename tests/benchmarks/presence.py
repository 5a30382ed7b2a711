"""What a window costs while it is left on the menu, and friends can see it.

Run `python -m tests.benchmarks.presence` on Linux, with Xvfb, iproute2 and nftables. It takes an
hour, unless told `--minutes`. Each window is in a home behind NAT, with the real relay beyond it.
"""

import argparse
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from stavrolexo.client.games import library
from stavrolexo.client.games.saved import SavedGame
from stavrolexo.client.match.match import Match
from stavrolexo.client.online.friends import Friend, editing_friends
from stavrolexo.client.online.presence.service import NO_LAN_VARIABLE
from stavrolexo.client.online.presence.stored import StoredGames
from stavrolexo.client.storage.keyfile import load_identity
from stavrolexo.client.words.wordlists import keep_words
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.identity import Identity, digest
from stavrolexo.protocol.net.addresses import parse_address
from stavrolexo.protocol.net.presence.contacts import Contact
from stavrolexo.protocol.net.presence.messages import Status
from stavrolexo.protocol.net.presence.network import FriendNetwork, Plan
from stavrolexo.protocol.terms import Agreement, Terms
from tests.client.matches import MemoryTransport, mover
from tests.client.online.homes import RELAY_HOST, TwoHomes
from tests.client.window.desktop import desktop, running
from tests.protocol.session_pair import TOY_TILES, TOY_WORDS

START_S = 120  # The search that follows a start is counted apart.
# Not the command, which in a new folder would also have the engine compiled. Connections are
# counted as each is dialled: the system's own table changes while it is being read.
MENU = f"""
import sys
from stavrolexo.client.window.launch import open_window

def count(event, arguments, held=[]):
    if event == "socket.connect" and arguments[1][0] == "{RELAY_HOST}":
        held[:] = [each for each in (*held, arguments[0]) if each.fileno() >= 0]
        with open(sys.argv[1], "a") as counts:
            print(len(held), file=counts)

sys.addaudithook(count)
open_window()
"""


class Circle(NamedTuple):
    online: int
    offline: int
    never_seen: int  # As friends who still have the first release.
    games: int


CIRCLES = (Circle(0, 0, 0, 0), Circle(2, 1, 1, 4), Circle(20, 20, 20, 60))


def friend(number):
    return Identity(digest("benchmark", number))


def fill_home(circle):
    with editing_friends() as book:
        for number in range(sum(circle[:3])):
            key, has_met = friend(number).public, number < circle.online + circle.offline
            doorbell = digest("doorbell", number) if has_met else b""
            book.friends[key] = Friend(key, f"Friend {number}", "", doorbell, has_met)
    keep_words(TOY_WORDS)
    terms = Terms(TOY_TILES, TOY_WORDS.name, TOY_WORDS.digest, None, rounds=2)
    for number in range(circle.games):
        identities = load_identity(), friend(number % circle.online)
        keys, nonce = tuple(each.public for each in identities), secrets.token_bytes(16)
        transports = MemoryTransport(), MemoryTransport()
        transports[0].join(transports[1])
        saved = [
            SavedGame.create(Agreement(s, terms, nonce, keys, ("A", "B")), None, {}) for s in Seat
        ]
        matches = [Match(saved[s], transports[s], TOY_WORDS, identities[s]) for s in Seat]
        mover(matches)
        for match in matches:
            match.close()
        library.delete(saved[Seat.GUEST].record)


def be_friends(count, relay):
    """The friends who are online: real networks, whose games stand exactly as the player's do."""
    with editing_friends() as book:
        ours = load_identity().public
    networks = []
    for number in range(count):
        identity = friend(number)
        networks.append(network := FriendNetwork(identity.public, lambda _: None, print))
        contact = Contact(ours, identity.shared_secret(ours), book.doorbell, True)
        network.follow(Plan((contact,), digest("doorbell", number), (parse_address(relay),)))
        games = StoredGames().unfinished({identity.public})
        network.tell(ours, Status(games=tuple(game.state for game in games)))
    print(flush=True)
    sys.stdin.read()


class Trial:
    def __init__(self, stack, folder, circle):
        self.circle, self._counts = circle, folder / "counts"
        homes, screen = TwoHomes(stack), stack.enter_context(desktop(folder))
        relay, self._computer = str(homes.relay.address), homes.one.computer
        screen.store_settings(relay_consent="yes", relays=[relay])
        os.environ["STAVROLEXO_HOME"] = screen.env["STAVROLEXO_HOME"]
        if circle.online:
            fill_home(circle)
            command = [
                sys.executable,
                "-m",
                __spec__.name,
                "--be-friends",
                f"{circle.online},{relay}",
            ]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            stack.enter_context(running([*homes.other.enter, *command], **pipes)).stdout.readline()
        self._computer.run("nft add table ip count")
        for hook, end in (("output", "daddr"), ("input", "saddr")):
            self._computer.run(
                f"nft add chain ip count {hook} {{ type filter hook {hook} priority 0 ; }}"
            )
            self._computer.run(f"nft add rule ip count {hook} ip {end} {RELAY_HOST} counter")
        del screen.env[NO_LAN_VARIABLE]  # This home's own network is searched, as a player's is.
        self._pid = screen.launch(*homes.one.enter, sys.executable, "-c", MENU, self._counts).pid

    @property
    def most_connections(self):
        return max(map(int, self._counts.read_text().split())) if self._counts.exists() else 0

    def totals(self):
        """Seconds of CPU, and whole IP packets' bytes to and from the relay."""
        fields = Path(f"/proc/{self._pid}/stat").read_text().rpartition(")")[2].split()
        cpu_s = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        return cpu_s, *map(int, re.findall(r"bytes (\d+)", self._computer.run("nft list ruleset")))


def watch(trials, seconds):
    time.sleep(seconds)
    return [trial.totals() for trial in trials]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--be-friends", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.be_friends:
        count, relay = args.be_friends.split(",")
        be_friends(int(count), relay)
        return
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        trials = [Trial(stack, Path(folder, str(n)), circle) for n, circle in enumerate(CIRCLES)]
        started, ended = watch(trials, START_S), watch(trials, 60 * args.minutes)
        for trial, before, after in zip(trials, started, ended, strict=True):
            cpu_s, sent, received = (
                late - early for early, late in zip(before, after, strict=True)
            )
            figures = {
                "most_connections": trial.most_connections,
                "kb_sent_at_start": round(before[1] / 1000, 1),
                "kb_sent_an_hour": round(sent * 60 / args.minutes / 1000, 1),
                "kb_received_an_hour": round(received * 60 / args.minutes / 1000, 1),
                "percent_of_a_core": round(100 * cpu_s / (60 * args.minutes), 2),
            }
            print(json.dumps(trial.circle._asdict() | figures))


if __name__ == "__main__":
    main()
