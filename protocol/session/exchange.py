"""Which entries the other player still needs, over one connection after another."""

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.entries import Entry
from stavrolexo.protocol.log.ledger import Ledger
from stavrolexo.protocol.session.messages import Carry, Have, Holding, Send


class Exchange:
    def __init__(self, ledger: Ledger, nonce: bytes) -> None:
        self._ledger = ledger
        self._nonce = nonce
        self.is_connected = False
        self._theirs: tuple[Holding, Holding] | None = None
        self._crossed: set[bytes] = set()  # What went either way on this connection.
        self._has_confirmed = False

    def reset(self, *, is_connected: bool) -> None:
        self.is_connected = is_connected
        self._theirs, self._crossed, self._has_confirmed = None, set(), False

    def have(self) -> Send:
        chains = self._ledger.chains
        host, guest = (Holding(chains.count(seat), chains.head(seat)) for seat in Seat)
        return Send(wire.pack(Have(self._nonce, host, guest)))

    def hear(self, have: Have) -> list[Send]:
        """Around a rematch, one side may hear of a game that it has left or not yet begun.

        It ignores that, and answering the first `have` that does fit makes up for it.
        """
        if have.nonce != self._nonce:
            return []
        is_first, self._theirs = self._theirs is None, (have.host, have.guest)
        return [self.have()] if is_first else []

    def received(self, entry: Entry) -> None:
        self._crossed.add(entry.hash)

    def lacks_own(self, seat: Seat) -> bool:
        """Whether the other player might hold entries of `seat` that we do not."""
        if self._theirs is None:
            return True
        return self._theirs[seat].count > self._ledger.chains.count(seat)

    def lacks_position(self, seat: Seat, position: int) -> bool:
        """Whether the other player lacks the entry of `seat` that led the main line there."""
        if self._theirs is None:
            return False
        undelivered = self._ledger.chains.links[seat][self._theirs[seat].count :]
        moves = (link for link in undelivered if isinstance(link.act, acts.MainAct))
        return position > self._ledger.position or any(link.position == position for link in moves)

    def has_delivered(self, seat: Seat) -> bool:
        """Whether the other player has said that they hold the whole chain of `seat`."""
        return bool(self._theirs and self._theirs[seat].head == self._ledger.chains.head(seat))

    def outgoing(self) -> list[Send]:
        """The entries that they lack, in our order, so each follows those that it names."""
        if self._theirs is None:
            return []
        ledger, theirs = self._ledger, self._theirs
        unsent = (entry for key, entry in ledger.entries.items() if key not in self._crossed)
        needed = [entry for entry in unsent if self._is_needed(entry, theirs[entry.body.seat])]
        self._crossed.update(entry.hash for entry in needed)
        sends = [Send(wire.pack(Carry(entry.raw))) for entry in needed]
        if len(ledger.secrets) == len(Seat) and not self._has_confirmed:
            self._has_confirmed = True  # So that they can leave knowing that nothing is owed.
            sends.append(self.have())
        return sends

    def _is_needed(self, entry: Entry, holding: Holding) -> bool:
        if entry.hash not in self._ledger.chains.by_hash:
            return True  # Evidence that fits in no chain.
        if entry.body.number == holding.count - 1:
            return entry.hash != holding.head  # They hold another version: let them see both.
        return entry.body.number >= holding.count
