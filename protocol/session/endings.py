"""What a player signs by themselves once a game is over: perhaps a dispute, then their secret."""

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.ledger import Ledger


def may_reveal(ledger: Ledger, seat: Seat) -> bool:
    """Whether the secret of `seat` is owed, and can no longer help the other player.

    They can always say that an ending has not reached them, and take the turn that is theirs.
    """
    if seat in ledger.secrets or seat in ledger.faults:
        return False
    state, own = ledger.states[-1], ledger.declared.get(seat)
    return (
        state.owed_by is seat
        or state.game.ending is not None
        or ledger.has_seen_the_end(seat.other)
        or seat.other in ledger.faults
        or bool(own and isinstance(own.act, acts.Accuse))  # The secret is the proof of their fault.
    )


def reveal(ledger: Ledger, seat: Seat, secret: bytes) -> acts.Reveal:
    """It names a fault if there is one, so that even a quick check of the record looks at it."""
    return acts.Reveal(ledger.evidence.get(seat.other, ledger.endings[0]), secret)


def is_claimed_against(ledger: Ledger, seat: Seat) -> bool:
    """Whether all that ends the game is a claim, as yet unanswered, that `seat` has left it."""
    claim = ledger.declared.get(seat.other)
    return (
        claim is not None
        and isinstance(claim.act, acts.Claim)
        and ledger.endings[0] == claim.entry.hash
        and ledger.states[claim.position].owed_by is seat
        and not ledger.has_seen_the_end(seat)
    )
