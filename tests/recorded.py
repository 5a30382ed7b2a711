"""Plays one side of a conversation that a release recorded, against the other side's bytes."""

import json
from contextlib import contextmanager
from unittest import mock

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from stavrolexo.core.formats.notation import parse_move
from stavrolexo.core.rules.view import Pass, Play
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.protocol import wire
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.log.hand import Secrets
from stavrolexo.protocol.session.messages import Send
from stavrolexo.protocol.session.session import Session
from stavrolexo.protocol.terms import Agreement
from tests.needs import ROOT


class Recording(dict):
    def __init__(self, release):
        self.folder = ROOT / "tests" / "fixtures" / release
        super().__init__(json.loads((self.folder / "exchange.json").read_text(encoding="utf-8")))

    def identity(self, seat):
        return Identity(bytes.fromhex(self["seats"][seat]["identity"]))

    def agreement(self, seat):
        return unpacked(Agreement, self["seats"][seat]["agreement"])

    def replay_session(self, seat):
        """Take the seat's steps, check that each sends the recorded bytes, and give the session."""
        recorded = self["seats"][seat]
        seating = self.agreement(seat), self.identity(seat), unpacked(Secrets, recorded["secrets"])
        session = Session(*seating, Lexicon.from_words(self["words"].split(), "toy"), 0)
        for now_ms, method, given, sent in recorded["steps"]:
            events = getattr(session, method)(*arguments(session, method, given), now_ms)
            assert [each.payload.hex() for each in events if isinstance(each, Send)] == sent
        return session

    def check_spelling(self, key, messages):
        for message, recorded in zip(messages, self[key], strict=True):
            assert wire.unpack(bytes.fromhex(recorded), [type(message)]) == message
            assert wire.pack(message).hex() == recorded


def unpacked(kind, text):
    return wire.build(kind, wire.decode(bytes.fromhex(text)))


def arguments(session, method, given):
    """A recorded step's arguments, as the session takes them."""
    match method, given:
        case "receive", [payload]:
            return [bytes.fromhex(payload)]
        case "act", [letters]:
            return [Pass(letters)]
        case "act", [start, word]:
            game = session.state.game
            return [Play(parse_move(game.board, start, word, game.tile_set))]
    return [tuple(each) if isinstance(each, list) else each for each in given]


@contextmanager
def fixed_ephemeral_key(seat):
    key = X25519PrivateKey.from_private_bytes(bytes([seat + 1]) * 32)
    with mock.patch.object(X25519PrivateKey, "generate", return_value=key):
        yield
