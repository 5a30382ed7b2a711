"""Recomputing a player's whole part in the bag from their revealed secret."""

from stavrolexo.core.game import Seat
from stavrolexo.protocol import acts
from stavrolexo.protocol.faults import Cheat, Fault
from stavrolexo.protocol.hand import Hand
from stavrolexo.protocol.ledger import Ledger
from stavrolexo.protocol.mainline import State, slot_of


class Audit:
    """Remembers how far it has got, since a live game asks again as each secret arrives."""

    def __init__(self, ledger: Ledger, *, prove_for: frozenset[Seat] = frozenset(Seat)) -> None:
        """Recomputing proofs is nearly all of the cost, and is done for the seats `prove_for`."""
        self.ledger = ledger
        self._prove_for = prove_for
        self._hands: dict[Seat, Hand] = {}
        self._findings: dict[Seat, tuple[Seat, Fault] | None] = {}

    def hands(self) -> dict[Seat, Hand]:
        """The hand of each player whose secret is in the log."""
        for seat, secret in self.ledger.secrets.items():
            if seat not in self._hands:
                self._hands[seat] = Hand(secret, self.ledger.chains.game_id, seat)
        return self._hands

    def finding(self) -> tuple[Seat, Fault] | None:
        """Who cheated and how, if the log proves it."""
        if faults := self.ledger.faults:
            return min(faults), faults[min(faults)]
        for seat, hand in self.hands().items():
            if seat not in self._findings:  # A reveal is its author's last entry.
                self._findings[seat] = self._examine(hand)
        found = [(seat, finding) for seat, finding in sorted(self._findings.items()) if finding]
        # What a player's own secret shows about them says more than the other's accusation.
        found.sort(key=lambda each: each[0] is not each[1][0])
        return found[0][1] if found else None

    def _examine(self, hand: Hand) -> tuple[Seat, Fault] | None:
        ledger, seat = self.ledger, hand.seat
        for state, act in zip(ledger.states, ledger.main_acts, strict=False):
            if state.owed_by is seat and (cheat := self._deviation(hand, state, act)):
                return seat, Fault(cheat)
        declared = ledger.declared.get(seat)
        if not declared or not isinstance(declared.act, acts.Accuse):
            return None
        # The accuser's own part is right, so their secret settles it without the other's.
        if hand.is_spoiled(ledger.states[declared.position]):
            return seat.other, Fault(Cheat.SPOILED_TILE)
        return seat, Fault(Cheat.FALSE_ACCUSATION)

    def _deviation(self, hand: Hand, state: State, act: acts.MainAct) -> Cheat | None:
        match act:
            case acts.Shuffle() if not self._is_true_pass(hand, state, act):
                return Cheat.RIGGED_SHUFFLE
            case acts.GiveKeys() if act != hand.keys_to_give(state):
                return Cheat.WRONG_KEY
            case acts.Lay() if any(t.key != hand.key_bytes(slot_of(t.slot)) for t in act.tiles):
                return Cheat.WRONG_KEY
        return None

    def _is_true_pass(self, hand: Hand, state: State, act: acts.Shuffle) -> bool:
        stage = state.steps[0].stage
        assert stage is not None
        after = hand.keyring.shuffled(state.bag, stage)
        if b"".join(after) != act.points:
            return False
        if hand.seat not in self._prove_for:
            return True
        return hand.keyring.proof(state.bag, stage, after, state.terms.rounds) == act.proof
