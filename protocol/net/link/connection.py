"""One TCP connection with its channel, bounded in time and memory. It lives on a Loop."""

import contextlib
import errno
import os
import socket
from selectors import EVENT_READ, EVENT_WRITE
from typing import Protocol

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.protocol import wire
from stavrolexo.protocol.features import Feature
from stavrolexo.protocol.net.addresses import Address
from stavrolexo.protocol.net.link.channel import Channel
from stavrolexo.protocol.net.link.loop import LINGER_MS, TICK_MS, Loop
from stavrolexo.protocol.net.messages import KNOWN_MESSAGES
from stavrolexo.protocol.net.trouble import LinkTrouble

HANDSHAKE_MS = 8_000  # From dialling or accepting until the first lobby message is settled.
READ_BYTES = 64 * 1024
SEND_QUEUE_BYTES_MAX = 16 * 1024 * 1024
# Past this pace we stop reading for a while, which slows a flood and loses nothing.
PAYLOADS_A_SECOND = 200
PAYLOADS_BURST = 2_000

# These reasons' sentences advise on the friend's address, which a relay's is not.
_THROUGH_A_RELAY = {
    LinkTrouble.OTHER_PROGRAM: LinkTrouble.RELAY_STRANGER,
    LinkTrouble.WRONG_KEY: LinkTrouble.RELAY_STRANGER,
    LinkTrouble.HUNG_UP: LinkTrouble.RELAY_SILENT,
    LinkTrouble.MUTE: LinkTrouble.RELAY_SILENT,
}


class Owner(Protocol):
    """Whoever a connection reports to. Raising Problem from the first two closes it."""

    def on_ready(self, connection: "Connection") -> None: ...

    def on_payload(self, connection: "Connection", payload: bytes) -> None: ...

    def on_closed(self, connection: "Connection", problem: Problem) -> None:
        """Not called for a connection that was ended with `close` or `finish`."""


class Connection:
    def __init__(
        self,
        loop: Loop,
        sock: socket.socket,
        channel: Channel,
        address: Address,
        owner: Owner,
        *,
        is_relayed: bool = False,
    ) -> None:
        """`sock` has been accepted, or is being connected, and does not block."""
        self.channel = channel
        self.address = address  # As dialled, so perhaps a name. If relayed, the relay's.
        self.is_relayed = is_relayed
        self.owner = owner
        self.is_open = True
        self._loop = loop
        self._socket = sock
        self._is_connected = is_relayed or not channel.is_dialler
        self._is_held = False
        self._payloads_spare = PAYLOADS_BURST
        self._deadline_ms: int | None = HANDSHAKE_MS
        self._late_reason = LinkTrouble.SILENCE
        self._linger_until_ms = 0
        with contextlib.suppress(OSError):  # macOS refuses once the peer has reset.
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        loop.tickers.append(self._tick)
        loop.on_fault.append(self._on_fault)
        self._watch()

    @property
    def peer_key(self) -> bytes:
        assert self.channel.peer
        return self.channel.peer.key

    @property
    def peer_host(self) -> str:
        try:
            host, _, *more = self._socket.getpeername()
        except OSError:
            return self.address.host
        return f"{host.partition('%')[0]}%{more[1]}" if more and more[1] else str(host)

    def allow(self, time_ms: int | None, late_reason: LinkTrouble = LinkTrouble.SILENCE) -> None:
        """Fail after this much longer, heartbeats or not. None lifts the limit."""
        self._deadline_ms = None if time_ms is None else self.channel.awake_ms + time_ms
        self._late_reason = late_reason

    def allow_big_frames(self) -> None:
        self.channel.frame_bytes_max = wire.FRAME_BYTES_MAX

    def hold(self, is_held: bool) -> None:
        """Stop or start reading."""
        self._is_held = is_held
        self._watch()

    def say(self, message: wire.Message) -> None:
        self.send(wire.pack(message))

    def send(self, payload: bytes) -> None:
        """Safe from any thread that holds the loop's lock."""
        if not self.is_open or len(self.channel.outgoing) > SEND_QUEUE_BYTES_MAX:
            return
        self.channel.send(payload)
        if len(self.channel.outgoing) > SEND_QUEUE_BYTES_MAX:
            self._loop.call(lambda: self.fail(Problem(LinkTrouble.NOT_READING)))
            return
        self._write()
        if self.channel.outgoing:
            self._loop.call(self._watch)

    def finish(self, last_words: wire.Message | None = None) -> None:
        """Close gently. Closing with input unread would reset, and destroy what we sent."""
        if not (self.is_open and self.channel.peer):
            self.close()
            return
        if last_words:
            self.say(last_words)
        self.is_open = False
        self._linger_until_ms = now_ms() + LINGER_MS
        self._write()
        self._watch()

    def close(self) -> None:
        self.is_open = False
        if not self.is_gone:
            self._loop.tickers.remove(self._tick)
            self._loop.on_fault.remove(self._on_fault)
            self._loop.watch(self._socket, 0, self._on_socket)
            self._socket.close()

    @property
    def is_gone(self) -> bool:
        return self._socket.fileno() < 0

    def fail(self, problem: Problem) -> None:
        was_open = self.is_open
        self.close()
        if was_open:
            # The decoder's reasons, and a tile set's, would not say whose bytes were at fault.
            reason = (
                problem.reason if isinstance(problem.reason, LinkTrouble) else LinkTrouble.MALFORMED
            )
            if self.is_relayed and reason is LinkTrouble.FORGED and not self.channel.peer:
                reason = LinkTrouble.RELAY_STRANGER
            elif self.is_relayed:
                reason = _THROUGH_A_RELAY.get(reason, reason)
            details = problem.details | {"address": str(self.address)}
            self.owner.on_closed(self, Problem(reason, **details))

    def _on_fault(self) -> None:
        """A message may have been half dealt with. On a new connection both sides start afresh."""
        self.fail(Problem(LinkTrouble.OUR_FAULT))

    def _watch(self) -> None:
        if not self.is_gone:
            reads = self._is_connected and not self._is_resting
            events = EVENT_READ * reads | EVENT_WRITE * bool(self.channel.outgoing)
            self._loop.watch(self._socket, events, self._on_socket)

    @property
    def _is_resting(self) -> bool:
        return self.is_open and (self._is_held or self._payloads_spare <= 0)

    def _on_socket(self, events: int) -> None:
        if self.is_gone:
            return
        try:
            if not self._is_connected:
                self._check_connected()
            elif events & EVENT_READ:
                self._read()
        except Problem as problem:
            self._write()  # Another version needs our preamble to know why.
            self.fail(problem)
        self._write()
        self._watch()

    def _check_connected(self) -> None:
        if code := self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            raise dial_problem(OSError(code, os.strerror(code)), self.address)
        self._is_connected = True

    def _read(self) -> None:
        try:
            data = self._socket.recv(READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            raise Problem(LinkTrouble.CLOSED if self.channel.is_greeted else LinkTrouble.HUNG_UP)
        for event in self.channel.receive(data) if self.is_open else ():
            if isinstance(event, bytes):
                self._payloads_spare -= 1
                self._deliver(event)
            else:
                self.owner.on_ready(self)
            if not self.is_open:
                break

    def _deliver(self, payload: bytes) -> None:
        is_lenient = Feature.SKIP_UNKNOWN in self.channel.features
        if known := wire.known_part(payload, KNOWN_MESSAGES) if is_lenient else payload:
            self.owner.on_payload(self, known)

    def _write(self) -> None:
        if not self._is_connected or self.is_gone:
            return
        outgoing = self.channel.outgoing
        try:
            while outgoing:
                del outgoing[: self._socket.send(outgoing[: 4 * READ_BYTES])]
            if not self.is_open:
                self._socket.shutdown(socket.SHUT_WR)
        except BlockingIOError:
            pass
        except OSError:
            outgoing.clear()  # Reading reports the end, after whatever the peer said before it.

    def _tick(self) -> None:
        if not self.is_open:
            if now_ms() >= self._linger_until_ms:
                self.close()
            return
        if self._is_resting:
            self.channel.excuse_silence()
        refill = PAYLOADS_A_SECOND * TICK_MS // 1000
        self._payloads_spare = min(self._payloads_spare + refill, PAYLOADS_BURST)
        try:
            self.channel.tick(now_ms())
            self._check_deadline()
        except Problem as problem:
            self.fail(problem)
        self._write()
        self._watch()

    def _check_deadline(self) -> None:
        if self._deadline_ms is not None and self.channel.awake_ms >= self._deadline_ms:
            if not self._is_connected:
                raise Problem(LinkTrouble.NO_ANSWER)
            raise Problem(self._late_reason if self.channel.is_greeted else LinkTrouble.MUTE)


def dial_problem(error: OSError, address: Address) -> Problem:
    known = {errno.ECONNREFUSED: LinkTrouble.REFUSED, errno.ETIMEDOUT: LinkTrouble.NO_ANSWER}
    known |= {errno.ECONNRESET: LinkTrouble.HUNG_UP, errno.EPIPE: LinkTrouble.HUNG_UP}
    return Problem(known.get(error.errno or 0, LinkTrouble.UNREACHABLE), address=str(address))
