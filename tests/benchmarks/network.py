"""Two real processes on loopback: the time to the first rack, a move's journey, and bytes a game.

The deal is set beside the curve operations that the protocol needs, timed bare in the same run.
A move is timed from the mover's order until the other window has drawn it, over a link that is
delayed on purpose. A deal by code through the real relay is set beside one by address, with the
same delay from end to end. The windows draw into memory, at 1366x768.
"""

import argparse
import contextlib
import multiprocessing
import os
import statistics
import tempfile
import threading
import time
from unittest import mock

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.online.hosting import Hosting, HostOptions
from stavrolexo.client.online.joining import Joining, JoinOptions
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol.net.invite import Target
from stavrolexo.protocol.net.router import reach
from stavrolexo.protocol.terms import NETWORK_ROUNDS
from tests.protocol.net.peers import HOME, Relay, Room, until
from tests.protocol.net.transit import TransitRelay

FRAME_MS = 1000 / 60
PATIENCE_S = 600
REST_S = 0.15  # Before each move, so that the last one's work is over.


def bare_curve_seconds(tiles):
    """Both players' part of a first shuffle, one after the other, with nothing around it."""
    mix, check_mix = NETWORK_ROUNDS + 1, NETWORK_ROUNDS
    # Tile points, mix and its proof, its check, relock and its proof, its check.
    multiplications = tiles * (1 + mix + check_mix + 2 + 2)
    keys = mix + check_mix + 2 * tiles + tiles + 1
    secret = os.urandom(32)
    key, point = X25519PrivateKey.generate(), X25519PrivateKey.generate().public_key()
    began = time.monotonic()
    for _ in range(2 * keys):
        X25519PrivateKey.from_private_bytes(secret)
    for _ in range(2 * multiplications):
        key.exchange(point)
    return time.monotonic() - began


def player(pipe, home, is_host, tiles):
    os.environ |= {"STAVROLEXO_HOME": home, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    tile_set = choose_tile_set(tiles)
    lexicon = choose_words(None, tile_set)
    nowhere = ((room := Room()).dead_address(),)  # Or a relayed game would find a direct path.
    room.stack.enter_context(mock.patch.object(reach, "reachable_at", lambda _: nowhere))
    while (job := pipe.recv()) != "stop":
        if is_host:
            ways = {"relays": pipe.recv(), "has_code": True}
            options = HostOptions("Host", 0, HOME, lan=False, accepts_anyone=True, **ways)
            meeting = Hosting(options, tile_set, lexicon, None)
            pipe.send((meeting.reach.listening[0], meeting.lobby.code))
        else:
            target = pipe.recv()
            pipe.send(time.monotonic())
            meeting = Joining(target, JoinOptions("Guest", lan=False))
            meeting.agree()
        with contextlib.closing(meeting.match.result()) as match:
            dealt = threading.Event()
            match.on_change = lambda m=match, dealt=dealt: m.snapshot.rack and dealt.set()
            match.on_change()
            dealt.wait(PATIENCE_S)
            pipe.send(time.monotonic())
            if job == "game":
                pipe.send(play_in_window(match, pipe))
            pipe.recv()


def play_in_window(match, pipe):
    """When we ordered each of our turns, and when each turn first came and was drawn."""
    from stavrolexo.client.window.screens.game.scene import GameScene
    from tests.client.window.driver import driving

    ordered, came, drawn = {}, {}, {}
    computer = Computer(match.snapshot.terms.tile_set, match.lexicon, Level.GREEDY)
    with computer, driving(lambda app: GameScene(app, match), (1366, 768)) as driver:
        app, scene = driver.app, driver.scene
        app.window.flip = lambda: drawn.setdefault(len(scene.snapshot.game.turns), time.monotonic())

        def note_change():
            came.setdefault(len(match.snapshot.game.turns), time.monotonic())
            app.wake()

        match.on_change = note_change
        until(lambda: computer.ready, PATIENCE_S)
        pipe.send("ready")
        pipe.recv()

        def play():
            while not match.snapshot.is_settled:
                time.sleep(0.05)
                snapshot = match.snapshot
                if snapshot.is_our_turn and len(snapshot.game.turns) + 1 not in ordered:
                    action = computer.choose(snapshot.view, Level.GREEDY, 1, 0).result()
                    time.sleep(REST_S)
                    ordered[len(snapshot.game.turns) + 1] = time.monotonic(), action
                    match.act(action)
            time.sleep(REST_S)
            app.call_soon(app.quit)

        threading.Thread(target=play, daemon=True).start()
        app.run()
    return ordered, came, drawn


def deal(host, guest, job, delay_s=0, transit=None):
    """Start a game, and return its link and the seconds from dialling until both had racks."""
    for pipe in (host, guest):
        pipe.send(job)
    relay = transit and Relay(transit, delay_s / 2)  # Each player has half of the way to go.
    host.send((relay.address,) if transit else ())
    address, code = host.recv()
    time.sleep(0.5)  # The host reads out the code or the address.
    relay = relay or Relay(address, delay_s)
    guest.send(
        Target((), relays=(relay.address,), code=code) if transit else Target((relay.address,))
    )
    began = guest.recv()
    return relay, max(host.recv(), guest.recv()) - began


def finish(host, guest, relay):
    for pipe in (host, guest):
        pipe.send("done")
    relay.close()


def time_deals(host, guest, args):
    tiles, pairs = len(choose_tile_set(args.tiles).tiles), []
    for _ in range(args.deals):
        bare_s = bare_curve_seconds(tiles)
        relay, deal_s = deal(host, guest, "deal")
        finish(host, guest, relay)
        pairs.append((deal_s, bare_s))
        time.sleep(0.3)
    deal_s, bare_s = map(statistics.median, zip(*pairs, strict=True))
    ratios = sorted(one / other for one, other in pairs)
    print(f"dial to first rack: {deal_s:.2f} s; bare curve operations: {bare_s:.2f} s")
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f} in {args.deals} deals"
    print(f"  ratio {statistics.median(ratios):.2f} ({spread}); target 1.25")


def time_codes(host, guest, args):
    times = []
    with contextlib.ExitStack() as stack:
        transit = TransitRelay(stack).address
        for _ in range(args.deals):
            for through in (None, transit):
                relay, deal_s = deal(host, guest, "deal", args.delay_ms / 1000, through)
                finish(host, guest, relay)
                times.append(deal_s)
    direct, relayed = times[::2], times[1::2]
    ratios = sorted(one / other for one, other in zip(relayed, direct, strict=True))
    print(f"to the first rack, with a link delay of {args.delay_ms} ms:")
    print(f"  by code through the relay: {statistics.median(relayed):.2f} s")
    print(f"  by address, directly: {statistics.median(direct):.2f} s")
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f} in {args.deals} pairs"
    print(f"  ratio {statistics.median(ratios):.2f} ({spread}); target 1.5")


def time_moves(host, guest, args):
    relay, _ = deal(host, guest, "game", args.delay_ms / 1000)
    for step in (lambda pipe: pipe.recv(), lambda pipe: pipe.send("go")):
        step(host), step(guest)
    dealt_bytes = sum(relay.carried.values())
    logs = host.recv(), guest.recv()
    finish(host, guest, relay)
    came_ms, late_ms, replacements = [], [], 0
    for (ordered, _, _), (_, came, drawn) in (logs, logs[::-1]):
        for turn, (began, action) in ordered.items():
            shown = min(when for turns, when in drawn.items() if turns >= turn)
            came_ms.append((came[turn] - began) * 1000 - args.delay_ms)
            late_ms.append((shown - began) * 1000 - args.delay_ms)
            replacements += isinstance(action, Pass) and bool(action.letters)
    on_time = sum(each <= 2 * FRAME_MS for each in late_ms)
    print(f"a move to the other screen, beyond a link delay of {args.delay_ms} ms:")
    print(f"  median {statistics.median(late_ms):.0f} ms, worst {max(late_ms):.0f} ms")
    print(f"  median {statistics.median(came_ms):.0f} ms of it before the window hears of it")
    print(f"  {on_time} of {len(late_ms)} turns within two frames ({2 * FRAME_MS:.0f} ms)")
    total = sum(relay.carried.values())
    print(f"bytes both ways: {total:,}, {dealt_bytes:,} of them before the first move")
    print(f"  with {replacements} replacements")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiles", default="el")
    parser.add_argument("--deals", type=int, default=7)
    parser.add_argument("--delay-ms", type=int, default=40)
    parts = {"deals": time_deals, "codes": time_codes, "moves": time_moves}
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    context, pipes, processes = multiprocessing.get_context("spawn"), [], []
    with tempfile.TemporaryDirectory() as home:
        for is_host in (True, False):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            processes.append(
                context.Process(target=player, args=(theirs, home, is_host, args.tiles))
            )
            processes[-1].start()
        time.sleep(3)  # They are importing.
        for name in [args.only] if args.only else parts:
            parts[name](*pipes, args)
        for pipe, process in zip(pipes, processes, strict=True):
            pipe.send("stop")
            process.join()


if __name__ == "__main__":
    main()
