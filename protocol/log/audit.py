"""Recomputing a player's whole part in the bag from their revealed secret."""

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.faults import Cheat, Fault
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.hand import Hand
from stavrolexo.protocol.log.ledger import Ledger
from stavrolexo.protocol.log.mainline import State, slot_of


class Audit:
    """Remembers how far it has got, since a live game asks again as each secret arrives."""

    def __init__(self, ledger: Ledger, *, prove_for: frozenset[Seat] = frozenset(Seat)) -> None:
        """Recomputing proofs is nearly all of the cost, and is done for the seats `prove_for`."""
        self.ledger = ledger
        self._prove_for = prove_for
        self._hands: dict[Seat, Hand] = {}
        self._deviations: dict[Seat, Cheat | None] = {}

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
        hands = self.hands()
        for seat in sorted(hands):
            if seat not in self._deviations:  # A reveal is its author's last entry.
                self._deviations[seat] = self._first_deviation(hands[seat])
            if cheat := self._deviations[seat]:
                return seat, Fault(cheat)
        return self.settle_accusation(hands)

    def settle_accusation(self, hands: dict[Seat, Hand]) -> tuple[Seat, Fault] | None:
        """`hands` are known to be right, so either player's settles it."""
        for seat, link in sorted(self.ledger.declared.items()) if hands else ():
            if isinstance(link.act, acts.Accuse):
                if seat in hands and hands[seat].is_spoiled(self.ledger.states[link.position]):
                    return seat.other, Fault(Cheat.SPOILED_TILE)
                return seat, Fault(Cheat.FALSE_ACCUSATION)
        return None

    def _first_deviation(self, hand: Hand) -> Cheat | None:
        steps = zip(self.ledger.states, self.ledger.main_acts, strict=False)
        own = ((state, act) for state, act in steps if state.owed_by is hand.seat)
        return next(filter(None, (self._deviation(hand, *step) for step in own)), None)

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
