"""Every key and nonce that one player uses, all derived from their one secret.

That is what lets an audit recompute the player's whole part from the secret alone.
"""

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.bag import curve, proofs
from stavrolexo.protocol.bag.curve import Points
from stavrolexo.protocol.bag.slots import Bag, Slot, Stage, pass_context
from stavrolexo.protocol.identity import joined, labelled


class Keyring:
    def __init__(self, secret: bytes, game_id: bytes, seat: Seat) -> None:
        self.seat = seat
        self._secret = secret
        self._game_id = game_id
        self._slot_keys: dict[Slot, int] = {}
        self._gather, self._mix, self._spread = (stage for stage in Stage if stage.seat is seat)

    def slot_key(self, slot: Slot) -> int:
        if slot not in self._slot_keys:
            self._slot_keys[slot] = self._derive("key", slot.shuffle, self._spread, slot.place)
        return self._slot_keys[slot]

    def shuffled(self, bag: Bag, stage: Stage) -> Points:
        """The output of our pass."""
        if stage.mixes:
            return proofs.mix(bag.points, self._mix_key(bag))
        return proofs.relock(bag.points, self._relock_keys(bag, stage))

    def proof(self, bag: Bag, stage: Stage, after: Points, rounds: int) -> bytes:
        """It starts with the markers of our new locks, if the bag has markers."""
        old, given = bag.markers_before(stage), self._markers(bag, stage)
        context = pass_context(self._game_id, bag.shuffle, stage)
        claim = proofs.statement(context, bag.points + old, after + given)
        count = rounds if stage.mixes else len(after)
        nonces = [self._derive("nonce", bag.shuffle, stage, each, claim) for each in range(count)]
        if stage.mixes:
            proof = proofs.prove_mix(claim, bag.points, self._mix_key(bag), nonces, old)
        else:
            keys = self._relock_keys(bag, stage)
            proof = proofs.prove_relock(claim, bag.points, keys, nonces, old)
        return b"".join(given) + proof

    def _markers(self, bag: Bag, stage: Stage) -> Points:
        count = bag.marker_count(stage)
        if not count:
            return ()
        keys = [self._mix_key(bag)] if stage.mixes else self._relock_keys(bag, stage)
        return proofs.relock(bag.markers_before(stage)[:count], keys[:count])

    def _relock_keys(self, bag: Bag, stage: Stage) -> list[int]:
        """For each point, our new lock divided by our old one."""
        gathered = self._derive("key", bag.shuffle, self._gather, 0) if bag.shuffle else 1
        if stage.gathers:
            return [curve.divide(gathered, self.slot_key(slot)) for slot in bag.gathered]
        mixed = gathered * self._mix_key(bag)
        slots = (Slot(bag.shuffle, place) for place in range(len(bag.points)))
        return [curve.divide(self.slot_key(slot), mixed) for slot in slots]

    def _mix_key(self, bag: Bag) -> int:
        return self._derive("key", bag.shuffle, self._mix, 0)

    def _derive(
        self, purpose: str, shuffle: int, stage: Stage, index: int, claim: bytes = b""
    ) -> int:
        info = labelled(purpose, joined(pass_context(self._game_id, shuffle, stage), index, claim))
        return curve.to_key(HKDF(SHA256(), 64, salt=None, info=info).derive(self._secret))
