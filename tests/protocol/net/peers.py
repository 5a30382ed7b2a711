"""Players, strangers and links on loopback."""

import contextlib
import queue
import socket
import threading
import time
from dataclasses import replace

from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.invite import Target
from stavrolexo.protocol.net.link.channel import Channel
from stavrolexo.protocol.net.link.listener import listen
from stavrolexo.protocol.net.lobby.guest_lobby import GuestLobby
from stavrolexo.protocol.net.lobby.host_lobby import HostLobby
from stavrolexo.protocol.net.lobby.offers import GameOffer
from stavrolexo.protocol.net.transport.reopen import reopen_transport
from stavrolexo.protocol.net.transport.route import read_route
from stavrolexo.protocol.terms import Terms
from stavrolexo.protocol.transport import Down, Up

HOME = "127.0.0.1"
PATIENCE_S = 30
HOST, GUEST, OTHER = (Identity(bytes([number]) * 32) for number in (1, 2, 3))
TERMS = Terms(bundled_tile_set("el"), "el", bytes(32), 120)


def until(condition, seconds=PATIENCE_S):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


def reason_of(future):
    return future.exception(PATIENCE_S).reason


class Room:
    """Makes things, and closes them all afterwards."""

    def __init__(self):
        self.stack = contextlib.ExitStack()

    def host(
        self,
        *,
        identity=HOST,
        bind=HOME,
        port=0,
        words=b"words",
        asks=False,
        guest_key=None,
        **terms,
    ):
        offer = GameOffer("Νίκος", replace(TERMS, **terms), words, bind)
        left = []
        lobby = HostLobby(
            identity,
            offer,
            listen(bind, [port]),
            accepts_anyone=not asks,
            on_left=lambda *why: left.append(why),
            guest_key=guest_key,
        )
        lobby.left = left
        return self._keep_lobby(lobby)

    def guest(self, *addresses, identity=GUEST, name="Maria", **target):
        return self._keep_lobby(GuestLobby(identity, name, Target(addresses, **target)))

    def seat(self, host=None, *, through=None, identity=GUEST):
        """The host's end and the guest's end of a new game."""
        host = host or self.host()
        guest = self.guest(through or host.listening[0], identity=identity)
        guest.offered.result(PATIENCE_S)
        guest.sit()
        ends = [End(*lobby.seated.result(PATIENCE_S)) for lobby in (host, guest)]
        for end in ends:
            end.expect(Up)
        return ends

    def reopen(self, end, *addresses, identity=None, **changes):
        identity = identity or (HOST, GUEST)[end.agreement.seat]
        route = replace(read_route(end.transport.route, b""), **changes)
        transport = reopen_transport(identity, end.agreement, route, addresses)
        self.stack.callback(transport.close)
        return End(end.agreement, transport)

    def socket(self, address):
        return self.stack.enter_context(socket.create_connection((HOME, address.port), PATIENCE_S))

    def dead_address(self):
        """One that refuses connections, and that nothing else can take meanwhile."""
        sock = self.stack.enter_context(socket.socket())
        sock.bind((HOME, 0))
        return Address(*sock.getsockname())

    def server(self, serve=None, times=1):
        """Another program. Without `serve`, it takes connections and says nothing."""
        listener = self.stack.enter_context(socket.create_server((HOME, 0)))

        def run():
            with contextlib.suppress(OSError, EOFError), listener.accept()[0] as sock:
                serve(sock)

        for _ in range(times if serve else 0):
            threading.Thread(target=run, daemon=True).start()
        return Address(*listener.getsockname())

    def relay(self, to, delay_s=0):
        return self.stack.enter_context(contextlib.closing(Relay(to, delay_s)))

    def _keep_lobby(self, lobby):
        def close():
            lobby.close()
            if not lobby.seated.exception(PATIENCE_S):
                lobby.seated.result()[1].close()

        self.stack.callback(close)
        return lobby


class End:
    """One side of a transport, read one event at a time."""

    def __init__(self, agreement, transport):
        self.agreement, self.transport, self._events = agreement, transport, []

    def next(self):
        until(lambda: self._events or self._events.extend(self.transport.poll(0.2)) or self._events)
        return self._events.pop(0)

    def expect(self, kind):
        event = self.next()
        while kind is Up and isinstance(event, Down):
            event = self.next()
        assert isinstance(event, kind), event
        return event


def assert_talking(one, other):
    """Crossing dials may replace a fresh connection, so keep asking as a session would."""
    for sender, hearer in ((one, other), (other, one)):

        def is_heard(sender=sender, hearer=hearer):
            sender.transport.poll(0)
            sender.transport.send(b"ping")
            return b"ping" in hearer.transport.poll(0.1)

        until(is_heard)


class RawPeer:
    """Speaks the channel by hand over a blocking socket."""

    def __init__(
        self,
        sock,
        identity=OTHER,
        seat=Seat.GUEST,
        is_dialler=True,
        features=frozenset(),
        secret=None,
    ):
        self.socket = sock
        self.channel = Channel(
            identity, seat, is_dialler=is_dialler, now_ms=0, features=features, secret=secret
        )
        self.channel.frame_bytes_max = wire.FRAME_BYTES_MAX
        self._heard = []
        self.flush()
        self.peer = self.hear()

    def flush(self):
        self.socket.sendall(self.channel.outgoing)
        self.channel.outgoing.clear()

    def say(self, *messages):
        for message in messages:
            self.channel.send(message if isinstance(message, bytes) else wire.pack(message))
        self.flush()

    def hear(self, *kinds):
        while not self._heard:
            if not (data := self.socket.recv(65536)):
                raise EOFError
            self._heard += self.channel.receive(data)
            self.flush()
        event = self._heard.pop(0)
        return wire.unpack(event, kinds) if kinds else event


def is_hung_up(sock):
    """Read to the end. A socket that is left open makes this raise TimeoutError."""
    with contextlib.suppress(ConnectionError):
        while sock.recv(65536):
            pass
    return True


class Relay:
    """A link that can delay, count, swallow and cut what it carries."""

    def __init__(self, to, delay_s=0):
        self._listener = socket.create_server((HOME, 0))
        self.address = Address(*self._listener.getsockname())
        self.swallows = set()  # Of "up", towards the listener, and "down".
        self.carried = {"up": 0, "down": 0}
        self._to, self._delay_s, self._sockets = to, delay_s, []
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        while self._sockets:
            _end(self._sockets.pop())

    def close(self):
        _end(self._listener)
        self.cut()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                self._sockets.append(near)
                far = socket.create_connection((self._to.host, self._to.port))
                self._sockets.append(far)
                for way, source, sink in (("up", near, far), ("down", far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    waiting = queue.SimpleQueue()
                    for job, args in ((self._take, (way, source)), (self._give, (sink,))):
                        threading.Thread(target=job, args=(*args, waiting), daemon=True).start()

    def _take(self, way, source, waiting):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self.carried[way] += len(data)
                if way not in self.swallows:
                    waiting.put((time.monotonic() + self._delay_s, data))
        waiting.put((0, b""))

    def _give(self, sink, waiting):
        with contextlib.suppress(OSError):
            while (item := waiting.get())[1]:
                time.sleep(max(item[0] - time.monotonic(), 0))
                sink.sendall(item[1])
            if not self.swallows:
                sink.shutdown(socket.SHUT_WR)


def _end(sock):
    with contextlib.suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)
    sock.close()
