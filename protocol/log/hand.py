"""What a player's secret lets them see and say: their rack, their passes and their moves."""

from dataclasses import dataclass

from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.placement import Illegal, IllegalMove, rack_letters
from stavrolexo.core.rules.view import Action, Pass
from stavrolexo.protocol.bag import curve
from stavrolexo.protocol.bag.keyring import Keyring
from stavrolexo.protocol.bag.slots import Slot
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.mainline import State

SECRET_BYTES = 32


@dataclass(frozen=True)
class Secrets:
    """A player's random choices for one game. They are stored apart from the record."""

    secret: bytes
    share: bytes
    nonce: bytes  # For the guest's opening entry; the host's is in the agreement.


class Hand:
    def __init__(self, secret: bytes, game_id: bytes, seat: Seat) -> None:
        self.seat = seat
        self.keyring = Keyring(secret, game_id, seat)
        self._opened: dict[Slot, int | None] = {}

    def tile_number(self, state: State, slot: Slot) -> int | None:
        """What a slot that we drew opens to."""
        if slot not in self._opened:
            bag = state.bag
            self._opened[slot] = bag.open(slot, self.keyring.slot_key(slot), bag.given[slot])
        return self._opened[slot]

    def rack(self, state: State) -> dict[Slot, str]:
        """The letter in each of our slots that has opened, in the order drawn."""
        numbers = self._numbers(state).items()
        tiles = state.terms.tile_set.tiles
        return {slot: tiles[number] for slot, number in numbers if number is not None}

    def is_spoiled(self, state: State) -> bool:
        """Whether a slot of ours opens to nothing, or to a tile that is also somewhere else."""
        numbers = list(self._numbers(state).values())
        return len(set(numbers) - state.bag.laid - {None}) < len(numbers)

    def owed(self, state: State, secrets: Secrets) -> acts.MainAct:
        """The entry for the next step, which is ours."""
        step = state.steps[0]
        if step.stage is not None:
            after = self.keyring.shuffled(state.bag, step.stage)
            proof = self.keyring.proof(state.bag, step.stage, after, state.terms.rounds)
            return acts.Shuffle(b"".join(after), proof)
        if step.act is acts.Commit:
            return acts.Commit(
                state.commitment("secret", self.seat, secrets.secret),
                state.commitment("share", self.seat, secrets.share),
            )
        return acts.Share(secrets.share) if step.act is acts.Share else self.keys_to_give(state)

    def keys_to_give(self, state: State) -> acts.GiveKeys:
        slots = state.bag.unopened(self.seat.other)
        return acts.GiveKeys(curve.write_keys(map(self.keyring.slot_key, slots)))

    def turn(self, state: State, action: Action) -> acts.TurnAct:
        """The entry for `action`, or raise IllegalMove if the rack lacks its tiles."""
        if isinstance(action, Pass):
            slots = self._slots_for(state, action.letters)
            return acts.Replace(tuple(acts.SlotName(*slot) for slot in slots))
        slots = self._slots_for(state, rack_letters(action.tiles))
        return acts.Lay(
            tuple(
                acts.OpenedTile(acts.SlotName(*slot), self.key_bytes(slot), *square, *tile)
                for slot, (square, tile) in zip(slots, action.tiles, strict=True)
            )
        )

    def key_bytes(self, slot: Slot) -> bytes:
        return curve.to_bytes(self.keyring.slot_key(slot))

    def _numbers(self, state: State) -> dict[Slot, int | None]:
        slots = (slot for slot in state.bag.racks[self.seat] if slot in state.bag.given)
        return {slot: self.tile_number(state, slot) for slot in slots}

    def _slots_for(self, state: State, letters: str) -> list[Slot]:
        rack, slots = self.rack(state), []
        for letter in letters:
            slot = next((slot for slot, held in rack.items() if held == letter), None)
            if slot is None:
                raise IllegalMove(Illegal.NOT_ON_RACK, letter=letter)
            del rack[slot]
            slots.append(slot)
        return slots
