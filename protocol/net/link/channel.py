"""An encrypted, authenticated stream of frames. Bytes and time go in; it does no I/O."""

from collections.abc import Iterator
from dataclasses import dataclass

from cryptography.exceptions import InvalidTag
from noise.connection import NoiseConnection
from noise.exceptions import NoiseInvalidMessage, NoiseValueError

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import KEY_BYTES, Identity, digest, is_signed, joined
from stavrolexo.protocol.net.trouble import LinkTrouble

MAGIC = b"STAVROLEXO"
# The line end makes a web or mail server on the port answer at once, and so give itself away.
PREAMBLE = MAGIC + wire.VERSION.to_bytes(2) + b"\r\n"
NOISE = b"Noise_NN_25519_ChaChaPoly_SHA256"
NOISE_WITH_SECRET = b"Noise_NNpsk0_25519_ChaChaPoly_SHA256"
LENGTH_BYTES = 4
STRANGER_FRAME_BYTES_MAX = 512
_TOP_BIT = 0x80

HEARTBEAT_MS = 2_000
SILENCE_MS = 10_000
STEP_MS_MAX = 1_000  # A longer gap between ticks is our own stall, not their silence.
HEARTBEATS_SPARE = 50  # How far the peer's heartbeats may run ahead of one a second.


@dataclass(frozen=True)
class Peer:
    key: bytes
    seat: Seat


@dataclass(frozen=True)
class Proof(wire.Message):
    kind = "proof"
    key: bytes
    seat: Seat
    signature: bytes


class Channel:
    """Whoever carries it sends, and then removes, what gathers in `outgoing`."""

    def __init__(
        self,
        identity: Identity,
        seat: Seat,
        *,
        is_dialler: bool,
        now_ms: int,
        features: frozenset[str] = frozenset(),
        secret: bytes | None = None,
    ) -> None:
        """With no `features` or `secret` it speaks exactly as the first release does.

        With a `secret`, a peer who lacks it gets no further than the first frame.
        """
        self.features: frozenset[str] = frozenset()  # Those of both sides, once `peer` is known.
        self.outgoing = bytearray(PREAMBLE)
        self.peer: Peer | None = None
        self.is_dialler = is_dialler
        self.is_greeted = False  # Their preamble has come, and it is ours.
        self.frame_bytes_max = STRANGER_FRAME_BYTES_MAX
        self.awake_ms = 0  # The channel's age, not counting our own stalls.
        self._identity = identity
        self._seat = seat
        self._incoming = bytearray()
        self._now_ms = self._sent_ms = now_ms
        self._heard_ms = 0
        self._heartbeats_spare = float(HEARTBEATS_SPARE)
        self._own_features = features
        self._awaits_features = False
        self._dialler_features = b""  # As sent, for the dialler's signature to cover.
        self._noise = _start_noise(is_dialler, secret)
        if is_dialler:
            if features:
                _ask_for_features(self._noise)
            self._put_frame(self._noise.write_message())

    @property
    def handshake_hash(self) -> bytes:
        """The same at both ends of this channel, and of no other. Both proofs sign it."""
        return bytes(self._noise.get_handshake_hash())

    def receive(self, data: bytes) -> Iterator[Peer | bytes]:
        """Yield who the peer is, once, and then each payload. Raise Problem at a broken frame."""
        self._incoming += data
        if not (self.is_greeted or self._take_preamble()):
            return
        while (frame := self._take_frame()) is not None:
            # Only whole frames count, so a trickle of bytes cannot keep a dead link open.
            self.excuse_silence()
            if not self._noise.handshake_finished:
                self._shake_hands(frame)
            elif self._awaits_features:
                self._awaits_features, self._dialler_features = False, self._decrypt(frame)
                self._agree_on(self._dialler_features)
            elif self.peer is None:
                yield self._meet(self._decrypt(frame))
            elif payload := self._decrypt(frame):
                yield payload
            else:
                self._count_heartbeat()

    def send(self, payload: bytes) -> None:
        assert len(payload) <= wire.PAYLOAD_BYTES_MAX
        self._put_frame(self._noise.encrypt(payload))

    def tick(self, now_ms: int) -> None:
        """Send a heartbeat if one is due. Raise Problem if the peer has been silent too long."""
        step_ms = min(max(now_ms - self._now_ms, 0), STEP_MS_MAX)
        self._now_ms = now_ms
        self.awake_ms += step_ms
        self._heartbeats_spare = min(self._heartbeats_spare + step_ms / 1000, HEARTBEATS_SPARE)
        if self.awake_ms - self._heard_ms >= SILENCE_MS:
            raise Problem(LinkTrouble.SILENCE)
        if self.peer and now_ms - self._sent_ms >= HEARTBEAT_MS:
            self.send(b"")

    def excuse_silence(self) -> None:
        """Also for while we are not reading."""
        self._heard_ms = self.awake_ms

    def _take_preamble(self) -> bool:
        start = bytes(self._incoming[: len(PREAMBLE)])
        if not MAGIC.startswith(start[: len(MAGIC)]):
            raise Problem(LinkTrouble.OTHER_PROGRAM)
        if len(start) < len(PREAMBLE):
            return False
        version = int.from_bytes(start[len(MAGIC) : len(MAGIC) + 2])
        if version != wire.VERSION:
            raise Problem(
                LinkTrouble.THEY_ARE_NEWER if version > wire.VERSION else LinkTrouble.THEY_ARE_OLDER
            )
        if start != PREAMBLE:
            raise Problem(LinkTrouble.OTHER_PROGRAM)
        del self._incoming[: len(PREAMBLE)]
        self.is_greeted = True
        return True

    def _take_frame(self) -> bytes | None:
        if len(self._incoming) < LENGTH_BYTES:
            return None
        length = int.from_bytes(self._incoming[:LENGTH_BYTES])
        if length > self.frame_bytes_max:
            raise Problem(LinkTrouble.TOO_BIG)
        end = LENGTH_BYTES + length
        if len(self._incoming) < end:
            return None
        frame = bytes(self._incoming[LENGTH_BYTES:end])
        del self._incoming[:end]
        return frame

    def _put_frame(self, frame: bytes) -> None:
        self.outgoing += len(frame).to_bytes(LENGTH_BYTES) + frame
        self._sent_ms = self._now_ms

    def _shake_hands(self, frame: bytes) -> None:
        try:
            if offered := bytes(self._noise.read_message(frame)):
                if not (self.is_dialler and self._own_features):
                    raise Problem(LinkTrouble.MALFORMED)
                self._agree_on(offered)
                self._dialler_features = self._feature_list()
                self.send(self._dialler_features)
            if not self.is_dialler:
                self._awaits_features = bool(self._own_features) and _asks_for_features(frame)
                offer = self._feature_list() if self._awaits_features else b""
                self._put_frame(self._noise.write_message(offer))
                self._prove()
        except (InvalidTag, NoiseValueError, ValueError):  # The last is a low-order key.
            raise Problem(LinkTrouble.FORGED) from None

    def _feature_list(self) -> bytes:
        return wire.encode(sorted(self._own_features))

    def _agree_on(self, their_list: bytes) -> None:
        names = wire.decode(their_list)
        if not (isinstance(names, tuple) and all(type(name) is str for name in names)):
            raise Problem(LinkTrouble.MALFORMED)
        self.features = self._own_features.intersection(names)

    def _prove(self) -> None:
        signature = self._identity.sign("channel", self._role(self.is_dialler, self._seat))
        self.send(wire.pack(Proof(self._identity.public, self._seat, signature)))

    def _meet(self, payload: bytes) -> Peer:
        proof = wire.unpack(payload, [Proof])
        role = self._role(not self.is_dialler, proof.seat)
        if not is_signed(proof.key, "channel", role, proof.signature):
            raise Problem(LinkTrouble.FORGED)
        if self.is_dialler:
            self._prove()
        self.peer = Peer(proof.key, proof.seat)
        return self.peer

    def _role(self, is_dialler: bool, seat: Seat) -> bytes:
        """Both ends may hold one key, so a proof must be useless when sent back to its maker."""
        # The listener's features are in the handshake hash. The dialler's come after it.
        features = [self._dialler_features] if is_dialler and self._dialler_features else []
        return joined(int(is_dialler), seat, self.handshake_hash, *features)

    def _decrypt(self, frame: bytes) -> bytes:
        try:
            return bytes(self._noise.decrypt(frame))
        except NoiseInvalidMessage:
            raise Problem(LinkTrouble.FORGED) from None

    def _count_heartbeat(self) -> None:
        self._heartbeats_spare -= 1
        if self._heartbeats_spare < 0:
            raise Problem(LinkTrouble.FLOOD)


def _start_noise(is_dialler: bool, secret: bytes | None) -> NoiseConnection:
    noise = NoiseConnection.from_name(NOISE_WITH_SECRET if secret else NOISE)
    if secret:
        noise.set_psks(digest("relay key", secret))
    if is_dialler:
        noise.set_as_initiator()
    else:
        noise.set_as_responder()
    noise.set_prologue(PREAMBLE)
    noise.start_handshake()
    return noise


def _ask_for_features(noise: NoiseConnection) -> None:
    """Set the top bit of our ephemeral key: the only thing that the first release lets pass.

    X25519 ignores that bit (RFC 7748, section 5), but Noise hashes the key as it is sent. So
    someone in between who changes the bit breaks the handshake.
    """
    keys = noise.noise_protocol.dh_fn.generate_keypair()
    keys.public_bytes = keys.public_bytes[:-1] + bytes([keys.public_bytes[-1] | _TOP_BIT])
    noise.noise_protocol.handshake_state.e = keys


def _asks_for_features(first_frame: bytes) -> bool:
    return bool(first_frame[KEY_BYTES - 1] & _TOP_BIT)
