"""One encrypted connection between two friends' programs. It is almost silent while idle."""

import asyncio
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator
from dataclasses import dataclass

from noise.connection import NoiseConnection
from noise.exceptions import NoiseInvalidMessage

from stavrolexo.core.clock import now_ms
from stavrolexo.core.problems import Problem
from stavrolexo.protocol import wire
from stavrolexo.protocol.net.link.connection import PAYLOADS_A_SECOND, SEND_QUEUE_BYTES_MAX
from stavrolexo.protocol.net.presence.messages import MESSAGES, ForGame, Here, Rest, Status
from stavrolexo.protocol.net.trouble import LinkTrouble

LENGTH_BYTES = 2
NEARBY_HEARTBEAT_MS = 10_000
RELAYED_HEARTBEAT_MS = 90_000
ACKNOWLEDGE_MS = 2_000  # A message is followed this soon by some frame the other way,
ANSWER_MS = 15_000  # or else the link is dead. So a move never waits for a missed heartbeat.

# Every way in which the network, or whoever is at the far end, can end a connection.
BROKEN = (OSError, EOFError, UnicodeError, Problem)


@dataclass(frozen=True)
class Carried:
    nonce: bytes
    payload: bytes


class FriendLink:
    def __init__(
        self, reader: StreamReader, writer: StreamWriter, noise: NoiseConnection, *, is_nearby: bool
    ) -> None:
        self.is_nearby = is_nearby
        self.used_ms = now_ms()  # When the last message, not heartbeat, went either way.
        self._reader = reader
        self._writer = writer
        self._noise = noise
        self._heartbeat_ms = NEARBY_HEARTBEAT_MS if is_nearby else RELAYED_HEARTBEAT_MS
        self._send_by_ms = now_ms() + self._heartbeat_ms
        self._hear_by_ms = now_ms() + ANSWER_MS

    @property
    def is_open(self) -> bool:
        return not self._writer.is_closing()

    async def greet(self, here: Here) -> Here:
        self.say(here)
        known = wire.known_part(await self._next_payload(), MESSAGES)
        return wire.unpack(known or b"", [Here])

    async def messages(self) -> AsyncIterator[Status | Rest | Carried]:
        """It ends only by raising one of BROKEN. What a later version adds is skipped."""
        kinds: list[type[Status | Rest | ForGame]] = [Status, Rest, ForGame]
        while True:
            if known := wire.known_part(await self._next_payload(), MESSAGES):
                message = wire.unpack(known, kinds)
                if isinstance(message, ForGame):
                    yield Carried(message.nonce, await self._next_payload())
                else:
                    yield message

    def say(self, message: wire.Message) -> None:
        self._send(wire.pack(message))

    def carry(self, carried: Carried) -> None:
        self._send(wire.pack(ForGame(carried.nonce)), carried.payload)

    def tick(self) -> None:
        is_stuck = self._writer.transport.get_write_buffer_size() > SEND_QUEUE_BYTES_MAX
        if is_stuck or now_ms() >= self._hear_by_ms:
            self._writer.transport.abort()
        elif now_ms() >= self._send_by_ms:
            self._send(b"")

    def close(self) -> None:
        hang_up(self._writer)

    def _send(self, *payloads: bytes) -> None:
        if not self.is_open:
            return
        frames = [bytes(self._noise.encrypt(payload)) for payload in payloads]
        self._writer.write(b"".join(len(frame).to_bytes(LENGTH_BYTES) + frame for frame in frames))
        self._send_by_ms = now_ms() + self._heartbeat_ms
        if any(payloads):
            self.used_ms = now_ms()
            self._hear_by_ms = min(self._hear_by_ms, now_ms() + ANSWER_MS)

    async def _next_payload(self) -> bytes:
        while True:
            await asyncio.sleep(1 / PAYLOADS_A_SECOND / 2)  # Slows a flood, and loses nothing.
            length = int.from_bytes(await self._reader.readexactly(LENGTH_BYTES))
            try:
                payload = bytes(self._noise.decrypt(await self._reader.readexactly(length)))
            except NoiseInvalidMessage:
                raise Problem(LinkTrouble.FORGED) from None
            self._hear_by_ms = now_ms() + self._heartbeat_ms + ANSWER_MS
            if payload:
                self.used_ms = now_ms()
                self._send_by_ms = min(self._send_by_ms, now_ms() + ACKNOWLEDGE_MS)
                return payload


def hang_up(writer: StreamWriter) -> None:
    """At once: a gentle close would hold on to a dead connection for as long as bytes wait."""
    if writer.transport.get_write_buffer_size():
        writer.transport.abort()
    else:
        writer.close()
