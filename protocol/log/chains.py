"""The two players' hash chains: whether an entry is genuine, and where it belongs."""

from dataclasses import dataclass

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.text import clean_name
from stavrolexo.protocol import wire
from stavrolexo.protocol.faults import Cheat, Fault, Unproven
from stavrolexo.protocol.identity import KEY_BYTES, digest
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.entries import Body, Entry
from stavrolexo.protocol.terms import NEWEST_RULES, NONCE_BYTES, RULES, Agreement


@dataclass(frozen=True)
class ChainLink:
    """An entry in its author's chain, with what they knew once they had signed it."""

    entry: Entry
    act: acts.Act | None = None  # None for an opening entry and for a faulty one.
    seen: int = 0  # How many entries of the other's.
    position: int = 0  # How many entries of the main line.
    knows_ending: bool = False


class Chains:
    def __init__(self) -> None:
        self.links: tuple[list[ChainLink], list[ChainLink]] = ([], [])
        self.by_hash: dict[bytes, ChainLink] = {}
        self.openings: list[acts.Open] = []
        self.game_id = b""

    def count(self, seat: Seat) -> int:
        return len(self.links[seat])

    def head(self, seat: Seat) -> bytes:
        return self.links[seat][-1].entry.hash if self.links[seat] else b""

    def next_body(self, seat: Seat, act: bytes, nonce: bytes) -> Body:
        game = self.game_id or nonce
        return Body(game, seat, self.count(seat), self.head(seat), self.head(seat.other), act)

    def append(self, link: ChainLink) -> None:
        self.links[link.entry.body.seat].append(link)
        self.by_hash[link.entry.hash] = link

    def open(self, entry: Entry) -> None:
        """Take the next opening entry, or raise Problem. Nothing is at stake yet."""
        opening, body = read_opening(entry), entry.body
        if body.seat != len(self.openings) or body.seen != self.head(Seat.HOST):
            raise Problem(Unproven.OUT_OF_ORDER)
        first = self.openings[0] if self.openings else opening
        if (opening.keys, opening.terms) != (first.keys, first.terms):
            raise Problem(Unproven.OTHER_TERMS)
        self.openings.append(opening)
        self.append(ChainLink(entry, seen=self.count(Seat.HOST)))
        if body.seat is Seat.GUEST:
            self.game_id = digest("game", self.head(Seat.HOST), entry.hash)

    def authenticate(self, entry: Entry) -> None:
        """Raise Problem unless its author signed `entry` for this very game."""
        body = entry.body
        if not entry.is_signed_by(self.openings[0].keys[body.seat]):
            raise Problem(Unproven.FORGED)
        # A host can reuse an opening, so a guest's answer to it is ours only by its own nonce.
        game = self.game_id if body.number else self.links[body.seat][0].entry.body.game
        if body.game != game:
            raise Problem(Unproven.OTHER_GAME)

    def place(self, entry: Entry) -> ChainLink:
        """What the author of a new, genuine entry knew before signing it.

        Raises Fault if it contradicts their chain. An entry that names one we lack raises only
        Problem: anyone can cut entries out of a record, so that proves nothing.
        """
        body, own = entry.body, self.links[entry.body.seat]
        if body.number < len(own):
            raise Fault(Cheat.TWO_VERSIONS)
        if body.number > len(own):
            raise Problem(Unproven.OUT_OF_ORDER)
        if body.previous != own[-1].entry.hash:
            raise Fault(Cheat.BROKEN_CHAIN)
        if body.seen and body.seen not in self.by_hash:
            raise Problem(Unproven.OUT_OF_ORDER)
        other = self.by_hash.get(body.seen)
        if other is None or other.entry.body.seat is body.seat:
            raise Fault(Cheat.BROKEN_CHAIN)
        seen = other.entry.body.number + 1
        if seen < own[-1].seen:
            raise Fault(Cheat.BROKEN_CHAIN)
        position = max(own[-1].position, other.position)
        return ChainLink(entry, None, seen, position, own[-1].knows_ending or other.knows_ending)


def read_opening(entry: Entry) -> acts.Open:
    """The checked act of an opening entry, or raise Problem."""
    body, fields = entry.body, wire.decode(entry.body.act)
    if body.number != 0 or body.previous or len(body.game) != NONCE_BYTES:
        raise Problem(Unproven.OUT_OF_ORDER)
    if isinstance(fields, dict) and fields.get("version", wire.VERSION) != wire.VERSION:
        raise Problem(Unproven.OTHER_VERSION)
    opening = wire.from_map(fields, [acts.Open])
    if [*map(len, opening.keys)] != [KEY_BYTES] * 2 or opening.name != clean_name(opening.name):
        raise Problem(wire.Broken.MALFORMED)
    if not entry.is_signed_by(opening.keys[body.seat]):
        raise Problem(Unproven.FORGED)
    if opening.terms.rules not in (RULES, NEWEST_RULES):
        raise Problem(Unproven.OTHER_VERSION)
    return opening


def check_agreed(entry: Entry, agreed: Agreement) -> None:
    """Raise Problem unless this opening entry says what the players agreed on."""
    opening, body = read_opening(entry), entry.body
    said = (opening.keys, opening.terms, opening.name)
    has_nonce = body.seat is Seat.GUEST or body.game == agreed.nonce
    if not has_nonce or said != (agreed.keys, agreed.terms, agreed.names[body.seat]):
        raise Problem(Unproven.OTHER_TERMS)
