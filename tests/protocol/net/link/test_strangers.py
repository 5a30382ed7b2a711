import contextlib
import random
import socket
import threading
import time
from collections import deque

from stavrolexo.protocol.net.link import connection, listener
from stavrolexo.protocol.net.link.channel import PREAMBLE
from stavrolexo.protocol.net.lobby import host_lobby
from stavrolexo.protocol.net.messages import Hello, Offer, Refusal, WantWords, Why
from stavrolexo.protocol.net.trouble import LinkTrouble
from tests.protocol.net.peers import HOME, RawPeer, assert_talking, is_hung_up, until


def test_idle_strangers_are_bounded_in_number_and_the_guest_gets_in(room, monkeypatch):
    monkeypatch.setattr(connection, "HANDSHAKE_MS", 10**9)
    host = room.host()
    idle = [room.socket(host.listening[0]) for _ in range(3 * listener.STRANGERS_MAX)]
    assert_talking(*room.seat(host))
    assert all(map(is_hung_up, idle[: 2 * listener.STRANGERS_MAX]))


def test_idle_slow_and_wordless_strangers_are_bounded_in_time(room, monkeypatch):
    monkeypatch.setattr(connection, "HANDSHAKE_MS", 1_500)
    address = room.host().listening[0]
    idle, slow, wordless = room.socket(address), room.socket(address), RawPeer(room.socket(address))
    slow.sendall(PREAMBLE + (500).to_bytes(4))
    for _ in range(499):
        try:
            slow.send(b"x")
            wordless.say(b"")
        except ConnectionError:
            break
        time.sleep(0.2)
    assert all(map(is_hung_up, (idle, slow, wordless.socket)))


def test_the_guest_gets_in_and_back_in_through_a_storm_of_junk(room):
    host, calm = room.host(), threading.Event()

    def storm():
        rng, held = random.Random(1), deque()
        while not calm.wait(0.002):
            with contextlib.suppress(OSError):
                held.append(socket.create_connection((HOME, host.listening[0].port), 1))
                held[-1].send(
                    rng.choice([b"", PREAMBLE, rng.randbytes(99), PREAMBLE + b"\xff" * 9])
                )
            if len(held) > 200:
                held.popleft().close()
        for sock in held:
            sock.close()

    thread = threading.Thread(target=storm)
    thread.start()
    try:
        time.sleep(0.4)
        ends = room.seat(host)
        ends[1].transport.drop()
        assert_talking(*ends)
    finally:
        calm.set()
        thread.join()


def test_callers_who_never_sit_are_bounded_and_keep_nobody_out(room):
    host = room.host()
    callers = []
    for _ in range(3 * host_lobby.CALLERS_MAX):
        callers.append(RawPeer(room.socket(host.listening[0])))
        callers[-1].say(Hello("Eve"))
        callers[-1].hear(Offer)
    assert len(host.callers) == host_lobby.CALLERS_MAX
    assert callers[0].hear(Refusal).why is Why.BUSY
    assert_talking(*room.seat(host))


def test_a_caller_cannot_wait_for_ever(room, monkeypatch):
    monkeypatch.setattr(host_lobby, "CALLER_MS", 400)
    host = room.host(asks=True)
    RawPeer(room.socket(host.listening[0])).say(Hello("Eve"))
    assert until(lambda: host.left)[0][1].reason is LinkTrouble.NOT_ANSWERED


def test_the_word_list_goes_only_to_an_accepted_guest(room):
    host = room.host(asks=True)
    RawPeer(room.socket(host.listening[0])).say(Hello("Eve"), WantWords())
    assert until(lambda: host.left)[0][1].reason is LinkTrouble.MALFORMED


def test_a_caller_who_asks_for_the_words_and_never_reads_gets_only_a_queueful(room):
    words = bytes(16_000_000)
    host = room.host(words=words)
    RawPeer(room.socket(host.listening[0])).say(Hello("Eve"), WantWords())
    until(lambda: host.callers and host.callers[0].words_sent)
    time.sleep(0.5)
    assert host.callers[0].words_sent < len(words)
