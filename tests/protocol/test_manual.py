"""The locked bag written again from docs/protocol.md, with none of the protocol's code or X25519.

From the two secrets of a real game it must arrive at every signed byte of the bag's entries.
"""

from hashlib import sha256
from hmac import digest as hmac
from itertools import count

import msgpack
import pytest

from tests.needs import ROOT
from tests.protocol.session_pair import HOST, SessionPair, toy_tiles

P, L = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
BASE = (9).to_bytes(32, "little")


def join(*parts):
    chunks = [part if isinstance(part, bytes) else part.to_bytes(8) for part in parts]
    return b"".join(len(chunk).to_bytes(4) + chunk for chunk in chunks)


def hashed(label, *parts):
    return sha256(b"stavrolexo/%s\0%s" % (label, join(*parts))).digest()


def number(data):
    return int.from_bytes(data, "little")


def spelled(*numbers):
    return b"".join((each % P).to_bytes(32, "little") for each in numbers)


def over(key, by):
    return key * pow(by, -1, L) % L


def times(key, point):
    """Montgomery's ladder, by the multiple of 8 that equals `key` modulo L."""
    u, (x, z, v, w) = number(point), (1, 0, number(point), 1)
    for bit in f"{8 * over(key, 8):b}":
        if bit == "1":
            x, z, v, w = v, w, x, z
        v, w = (x * v - z * w) ** 2 % P, u * (x * w - z * v) ** 2 % P
        x, z = (x * x - z * z) ** 2 % P, 4 * x * z * (x * x + 486662 * x * z + z * z) % P
        if bit == "1":
            x, z, v, w = v, w, x, z
    return spelled(x * pow(z, -1, P))


def tile_point(game, n):
    tries = (number(hashed(b"tile", game, n, counter)) % 2**255 for counter in count())
    u = next(u for u in tries if u < P and pow(u**3 + 486662 * u**2 + u, P // 2, P) == 1)
    return times(1, spelled(u))


def derived(secret, purpose, context, index, claim=b""):
    key = hmac(bytes(32), secret, "sha256")
    info = b"stavrolexo/%s\0%s" % (purpose, join(context, index, claim))
    first = hmac(key, info + b"\1", "sha256")
    return number(first + hmac(key, first + info + b"\2", "sha256")) % (L - 1) + 1


def order(seed, shuffle, size):
    stream = (byte for block in count() for byte in hashed(b"order", seed, shuffle, block))
    places = list(range(size))
    for i in range(size - 1, 0, -1):
        j = next(byte for byte in stream if byte < 256 - 256 % (i + 1)) % (i + 1)
        places[i], places[j] = places[j], places[i]
    return places


class Checker:
    def __init__(self, entries):
        bodies = [msgpack.unpackb(entry)[0] for entry in entries]
        self.game = hashed(b"game", *(hashed(b"entry", body) for body in bodies[:2]))
        fields = map(msgpack.unpackb, bodies)
        log = [(each["seat"], msgpack.unpackb(each["act"])) for each in fields]
        self.terms, self.identities = log[0][1]["terms"], log[0][1]["keys"]
        self.secrets = {seat: act["secret"] for seat, act in log if act["type"] == "reveal"}
        self.shares = {seat: act["share"] for seat, act in log if act["type"] == "share"}
        self.seed = hashed(b"seed", self.game, self.shares[0], self.shares[1])
        self.letters = [
            k["letter"] for k in self.terms["tile_set"]["kinds"] for _ in range(k["count"])
        ]
        self.tiles = [tile_point(self.game, n) for n in range(len(self.letters))]
        self.log, self.locked = log[2:], {}

    def expect(self, seat, kind, **fields):
        assert self.log.pop(0) == (seat, {"type": kind, **fields})

    def key(self, seat, shuffle, step, index=0):
        return derived(self.secrets[seat], b"key", join(self.game, seat, shuffle, step), index)

    def slot_key(self, seat, slot):
        return self.key(seat, slot[0], 5 - seat, slot[1])

    def shuffle(self, shuffle, points, slots=()):
        size = len(points)
        for step, seat in list(enumerate((1, 0, 0, 1, 1, 0)))[0 if shuffle else 2 :]:
            g = self.key(seat, shuffle, 1 - seat) if shuffle else 1
            gm = g * self.key(seat, shuffle, 2 + seat)
            if step < 2:
                old, new = [self.slot_key(seat, slot) for slot in slots], [g]
            elif step < 4:
                old, new = [g], [gm]
            else:
                old, new = [gm] * size, [self.slot_key(seat, (shuffle, n)) for n in range(size)]
            points = self.one_pass(seat, shuffle, step, points, old, new)
        self.locked |= {(shuffle, place): point for place, point in enumerate(points)}
        return [(shuffle, place) for place in order(self.seed, shuffle, size)]

    def one_pass(self, seat, shuffle, step, before, old, new):
        context, is_mix = join(self.game, seat, shuffle, step), step in (2, 3)
        keys = [over(new[n % len(new)], old[n % len(old)]) for n in range(len(before))]
        after = (sorted if is_mix else list)(map(times, keys, before))
        has_markers = self.terms["rules"] == "zoo-2"
        old, new = ([times(key, BASE) for key in each if has_markers] for each in (old, new))
        claim = hashed(b"statement", context, b"".join(before + old), b"".join(after + new))
        indices = range(self.terms["rounds"] if is_mix else len(before))
        nonces = [derived(self.secrets[seat], b"nonce", context, n, claim) for n in indices]
        if is_mix:
            lists = (
                sorted(times(r, x) for x in before) + [times(r, x) for x in old] for r in nonces
            )
            start = hashed(b"mix", claim, *map(b"".join, lists))
            answers = [
                over(r, keys[0]) if number(start) >> n & 1 else r for n, r in enumerate(nonces)
            ]
        else:
            start = b"".join([*map(times, nonces, before), *map(times, nonces, old)])
            c = number(b"".join(hashed(b"relock", claim, start, n) for n in (0, 1))) % (L - 1) + 1
            answers = [(r + c * k) % L for r, k in zip(nonces, keys, strict=True)]
        proof = b"".join(new) + start + spelled(*answers)
        self.expect(seat, "shuffle", points=b"".join(after), proof=proof)
        return after

    def give(self, seat, slots):
        if slots:
            self.expect(seat, "keys", keys=spelled(*(self.slot_key(seat, slot) for slot in slots)))

    def check(self):
        for seat in (1, 0):
            own = (self.game, seat, self.identities[seat])
            secret_hash = hashed(b"commit-secret", *own, self.secrets[seat])
            share_hash = hashed(b"commit-share", *own, self.shares[seat])
            self.expect(seat, "commit", secret_hash=secret_hash, share_hash=share_hash)
        bag, shuffle, mover = self.shuffle(0, self.tiles), 0, hashed(b"first", self.seed)[0] & 1
        for seat in (0, 1):
            self.expect(seat, "share", share=self.shares[seat])
        racks, bag = {mover: bag[:7], 1 - mover: bag[7:14]}, bag[14:]
        for seat in (1, 0):
            self.give(seat, racks[1 - seat])
        while self.log[0][1]["type"] != "reveal":
            seat, act = self.log.pop(0)
            names = act.get("slots", [tile["slot"] for tile in act.get("tiles", [])])
            used = [(name["shuffle"], name["place"]) for name in names]
            assert seat == mover and set(used) <= set(racks[seat])
            for slot, tile in zip(used, act.get("tiles", []), strict=False):
                both = number(tile["key"]) * self.slot_key(1 - seat, slot)
                letter = self.letters[self.tiles.index(times(over(1, both), self.locked[slot]))]
                assert letter == ("?" if tile["blank"] else tile["letter"])
            drawn, bag, mover = bag[: len(used)], bag[len(used) :], 1 - seat
            racks[seat] = [slot for slot in racks[seat] if slot not in used] + drawn
            self.give(mover, drawn)
            if act.get("slots"):
                shuffle, slots = shuffle + 1, bag + used
                bag = self.shuffle(shuffle, [self.locked[slot] for slot in slots], slots)
        return shuffle


@pytest.mark.parametrize("rules", ["zoo-1", "zoo-2"])
def test_the_manual_gives_every_byte_of_a_games_bag(rules):
    pair = SessionPair(tile_set=toy_tiles(5), rules=rules).replace(1).replace(2).finish()
    assert Checker(pair.players[HOST].entries).check() == 2


def test_the_manuals_known_answers_are_right():
    game, secret, seed = (bytes([n]) * 32 for n in (1, 2, 3))
    key = derived(secret, b"key", join(game, 1, 1, 4), 2)
    answers = [each.hex() for each in (tile_point(game, 0), spelled(key), times(key, BASE))]
    answers.append(" ".join(map(str, order(seed, 1, 10))))
    manual = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    assert [answer for answer in answers if f"`{answer}`" not in manual] == []
