"""Real `stavrolexo` processes, and network namespaces to run them in."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import threading
from functools import cache

from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.protocol.log.record import split_record
from tests.commands import STAVROLEXO, run
from tests.needs import ROOT, need
from tests.protocol.net.peers import until

PATIENCE_S = 300  # The first bot of a run compiles the engine.
HASTY = (sys.executable, "-m", "tests.client.online.hasty")
ON_LOOPBACK = ("--bind", "127.0.0.1", "--port", "0", "--no-lan")


def write_tiles(path, **counts):
    """A small tile set, which makes a short game with quick shuffles."""
    counts = counts or {"A": 4, "E": 6, "I": 3, "O": 3, "T": 4, "R": 3, "S": 3, "N": 3, "L": 2}
    rows = [f"{letter} = {{ count = {count}, value = 1 }}" for letter, count in counts.items()]
    head = ['name = "small"', 'language = "en"', 'vowels = "AE"', "[tiles]"]
    path.write_text("\n".join(head + rows), encoding="utf-8")
    return path


class Process:
    def __init__(self, command, home):
        self.lines = []
        self.process = subprocess.Popen(
            [str(part) for part in command],
            env=os.environ | {"STAVROLEXO_HOME": str(home)},
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def wait_for(self, start):
        """The rest of the first line that starts so."""

        def found():
            has_ended = not self._reader.is_alive()
            lines = [line for line in self.lines if line.startswith(start)]
            assert lines or not has_ended, self.lines
            return lines

        return until(found, PATIENCE_S)[0].removeprefix(start)

    @property
    def turns(self):
        return [line for line in self.lines if line.startswith("turn ")]

    def finish(self):
        code = self.process.wait(PATIENCE_S)
        self._reader.join(PATIENCE_S)
        faults = [line for line in self.lines if "Traceback" in line or "stavrolexo.log" in line]
        assert not faults, self.lines
        return code

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.append(line.rstrip("\n"))


class Players:
    """Each named player has a home of their own, and a record there."""

    def __init__(self, folder):
        self.folder = folder
        self.stack = contextlib.ExitStack()
        self.tiles = write_tiles(folder / "small.toml")
        self.programs = {}  # For those who run something other than today's `stavrolexo`.

    def hurry(self):
        self.programs = dict.fromkeys(("host", "guest"), HASTY)

    def short_words(self):
        """Enough that a bot seldom has to replace tiles: each time costs two shuffles."""
        path = self.folder / "tiny.txt"
        path.write_text("\n".join(_short_words()))
        return path

    def record(self, who):
        return self.folder / f"{who}.game"

    def start(self, who, *arguments, inside=()):
        process = Process(
            [*inside, *self.programs.get(who, STAVROLEXO), *arguments], self.folder / who
        )
        self.stack.callback(process.kill)
        return process

    def bot(self, who, command, *arguments, inside=()):
        seat = ("--bot", "greedy", "--name", who, "--record", self.record(who))
        return self.start(who, command, *seat, *arguments, inside=inside)

    def assert_verified(self, **processes):
        """Both exit 0, and their records hold the same entries, which verify."""
        for process in processes.values():
            assert process.finish() == 0, process.lines
        one, other = map(self.record, processes)
        assert _entries(one) == _entries(other)
        verdict = run("verify", one, "--json").json
        assert verdict["status"] == "verified"
        return verdict


def _entries(record):
    return sorted(split_record(record.read_bytes()).entries)


@cache
def _short_words():
    return list(filter(re.compile("[AEIOTRSNL]{2,4}").fullmatch, bundled_lexicon("en")))


@cache
def _can_make_namespaces():
    if sys.platform != "linux" or not all(map(_tool, ("unshare", "nsenter", "ip", "nft"))):
        return False
    trial = ["unshare", "-Urn", _tool("ip"), "link", "add", "type", "veth"]
    return subprocess.run(trial, capture_output=True, check=False).returncode == 0


def _tool(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin")


class Namespace:
    """A computer with no network but what it is given. It ends with `stack`, or with us."""

    def __init__(self, stack, beside=None):
        need(_can_make_namespaces(), "network namespaces need Linux, iproute2 and nftables")
        unshare = [*beside.enter, "unshare", "-n"] if beside else ["unshare", "-Urn"]
        holder = subprocess.Popen(
            [*unshare, "sh", "-c", "echo; cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        stack.enter_context(holder)
        assert holder.stdout.readline() == b"\n"
        self.pid = holder.pid
        self.enter = ("nsenter", "-t", str(self.pid), "-U", "-n", "--preserve-credentials")
        self.run("ip link set lo up")

    def run(self, line):
        tool, *arguments = line.split()
        done = subprocess.run(
            [*self.enter, _tool(tool), *arguments], capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def forward(self):
        """Be a router."""
        switch = "echo 1 > /proc/sys/net/ipv4/ip_forward"
        subprocess.run([*self.enter, "sh", "-c", switch], check=True)

    def wire_to(self, other, name, own_address, their_address):
        self.run(f"ip link add {name} type veth peer name {name} netns {other.pid}")
        for side, address in ((self, own_address), (other, their_address)):
            side.run(f"ip address add {address}/24 dev {name}")
            side.run(f"ip link set {name} up")
