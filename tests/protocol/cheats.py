"""Modified clients. Each is a real session that swaps one of its acts for something else."""

from dataclasses import replace

from stavrolexo.protocol import wire
from stavrolexo.protocol.bag import curve, proofs
from stavrolexo.protocol.bag.curve import A, Multiplier, P
from stavrolexo.protocol.bag.keyring import Keyring
from stavrolexo.protocol.bag.slots import pass_context
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.entries import sign_entry
from stavrolexo.protocol.session.messages import Carry
from stavrolexo.protocol.session.session import Session
from tests.protocol.session_pair import SessionPair


def cheating_pair(seat, tamper, seed=0, **options):
    """`tamper(session, act)` returns what to sign in place of `act`, or None to be honest."""

    class Cheater(Session):
        def _sign(self, act):
            super()._sign(tamper(self, act) or act)

    return SessionPair(seed, kinds=seat.pair(Cheater, Session), **options)


def forge(pair, seat, act, **changes):
    """Sign any act as the next entry of `seat`, and hand it to the other player."""
    data = act if isinstance(act, bytes) else wire.pack(act)
    body = replace(pair[seat].ledger.chains.next_body(seat, data, b""), **changes)
    entry = sign_entry(body, pair.players[seat].seating[1])
    pair.do(seat.other, "receive", wire.pack(Carry(entry.raw))).work(seat.other)
    return entry


def rigged_pass(stage, shuffle, rig):
    """Rigs one pass's points, and proves the result as well as its keys allow."""

    def tamper(session, act):
        state = session.state
        if isinstance(act, acts.Shuffle) and (state.steps[0].stage, state.bag.shuffle) == (
            stage,
            shuffle,
        ):
            points = list(curve.split(act.points, len(state.bag.points)))
            session._may_sign = False  # It could not go on from some of these itself.
            points[0] = rig(points, state.bag)
            after = tuple(sorted(points) if stage.mixes else points)
            proof = session.hand.keyring.proof(state.bag, stage, after, state.terms.rounds)
            return acts.Shuffle(b"".join(after), proof)
        return None

    return tamper


def proved_pass(session, keys):
    """A pass with other keys than the secret gives, and a sound proof of it."""
    state = session.state
    stage, before = state.steps[0].stage, state.bag.points
    after = proofs.mix(before, keys[0]) if stage.mixes else proofs.relock(before, keys)
    claim = proofs.statement(pass_context(state.game_id, state.bag.shuffle, stage), before, after)
    nonces = range(1000, 1000 + (state.terms.rounds if stage.mixes else len(before)))
    nonces = [pow(7, nonce, curve.L) for nonce in nonces]
    if stage.mixes:
        return acts.Shuffle(b"".join(after), proofs.prove_mix(claim, before, keys[0], nonces))
    return acts.Shuffle(b"".join(after), proofs.prove_relock(claim, before, keys, nonces))


class MarkingKeyring(Keyring):
    """Relocks the last slot, a returned tile, to another key than the rest."""

    def _relock_keys(self, bag, stage):
        *keys, last = super()._relock_keys(bag, stage)
        return [*keys, 2 * last % curve.L]


def _v_squared(u):
    return u * (u * (u + A) + 1) % P


def _v(u):
    root = pow(_v_squared(u), (P + 3) // 8, P)
    return root if root * root % P == _v_squared(u) else root * pow(2, (P - 1) // 4, P) % P


def add_points(first, second):
    x, y = curve.to_number(first), curve.to_number(second)
    slope = (_v(y) - _v(x)) * pow(y - x, -1, P)
    return curve.to_bytes((slope * slope - A - x - y) % P)


TWIST_POINT = curve.to_bytes(next(u for u in range(2, 99) if pow(_v_squared(u), P // 2, P) != 1))

RIGS = {
    "copies a slot": lambda points, bag: points[1],
    "copies a slot under a key": lambda points, bag: Multiplier(5)(points[1]),
    "sets the top bit": lambda points, bag: curve.to_bytes(curve.to_number(points[0]) + 2**255),
    "adds a small-order part": lambda points, bag: add_points(points[0], bytes(32)),
    "plants a marker": lambda points, bag: bag.tile_points[3],
    "sums two slots": lambda points, bag: add_points(points[0], points[1]),
    "uses a twist point": lambda points, bag: TWIST_POINT,
    "uses a small-order point": lambda points, bag: bytes(32),
}
