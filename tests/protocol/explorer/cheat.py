"""Everything that the dishonest seat can sign next.

It reads all that the honest seat signs at once, but may say that it has seen any less of it. That
one choice covers every delay and crossing, so the search needs no messages in flight.
"""

from dataclasses import replace
from typing import NamedTuple

from stavrolexo.core.rules.view import view_of
from stavrolexo.protocol import wire
from stavrolexo.protocol.bag import curve
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.entries import sign_entry
from stavrolexo.protocol.log.hand import Hand
from tests.protocol.cheats import MarkingKeyring
from tests.protocol.explorer.starts import NON_WORD, turns_for

MARKS_A_TILE = "marks a tile in a reshuffle"
# No game in which one of these is taken may be called verified.
LIES = {"signs junk", "signs a second version", "gives a wrong key", "rigs a pass", MARKS_A_TILE}
LIES |= {"moves out of turn", "reveals a wrong secret"}


class Signed(NamedTuple):
    name: str
    act: object
    entry: object
    unseen: int  # How many of the honest seat's entries it says that it has not seen.
    turn: int  # How many turns it admits to.


class Cheat:
    def __init__(self, seating):
        agreement, self.identity, self.secrets = seating
        self.seat = agreement.seat
        self._main_acts = {}

    def rack(self, state):
        # Slots are opened afresh, since one slot holds other tiles on other paths.
        return "".join(self._hand(state).rack(state).values())

    def entries(self, ledger):
        if self.seat in ledger.faults:
            yield self._sign(ledger, "resigns", acts.Resign(), 0)  # It is ignored, as all would be.
            return
        own, theirs = ledger.chains.links[self.seat], ledger.chains.links[self.seat.other]
        for unseen in range(len(theirs) - max(1, own[-1].seen) + 1):
            for name, act in self._acts(ledger, unseen):
                # Once it has admitted an ending, what else it has seen matters only to a reveal.
                if not (unseen and own[-1].knows_ending) or isinstance(act, acts.Reveal):
                    yield self._sign(ledger, name, act, unseen)
        if own[-1].entry.body.number:
            body = replace(own[-1].entry.body, act=wire.pack(acts.AskPause(99)))
            yield Signed("signs a second version", None, sign_entry(body, self.identity), 0, 0)

    def _state(self, ledger, unseen):
        own, theirs = ledger.chains.links[self.seat], ledger.chains.links[self.seat.other]
        return ledger.states[max(own[-1].position, theirs[-1 - unseen].position)]

    def _sign(self, ledger, name, act, unseen):
        body = ledger.chains.next_body(self.seat, wire.pack(act) if act else b"\xc1", b"")
        if unseen:
            body = replace(body, seen=ledger.chains.links[self.seat.other][-1 - unseen].entry.hash)
        turn = len(self._state(ledger, unseen).game.turns)
        return Signed(name, act, sign_entry(body, self.identity), unseen, turn)

    def _acts(self, ledger, unseen):
        state, secret = self._state(ledger, unseen), self.secrets.secret
        if state.owed_by is self.seat and not state.game.ending:
            yield from self._main(state).items()
        elif not unseen:
            yield "moves out of turn", acts.Timeout()
        yield "asks for a pause", acts.AskPause(len(state.game.turns))
        yield "asks for the non-word", acts.AskWords(len(state.game.turns), (NON_WORD,))
        for link in ledger.chains.by_hash.values():
            if isinstance(link.act, acts.AskPause | acts.AskWords):
                yield f"accepts {link.act.kind}", acts.Accept(link.entry.hash)
                yield f"dismisses {link.act.kind}", acts.Dismiss(link.entry.hash)
        yield from (("resigns", acts.Resign()), ("claims", acts.Claim()))
        yield "accuses", acts.Accuse()
        for ending in ledger.endings or [ledger.chains.head(self.seat.other)]:
            yield "reveals", acts.Reveal(ending, secret)
        if not unseen:
            yield "signs junk", None
            if ledger.endings and self.seat in state.commits:
                yield "reveals a wrong secret", acts.Reveal(ledger.endings[0], secret[::-1])

    def _hand(self, state):
        return Hand(self.secrets.secret, state.game_id, self.seat)

    def _main(self, state):
        if id(state) not in self._main_acts:  # Holding the state keeps its id its own.
            found = self._steps(state) if state.steps else self._turns(state)
            self._main_acts[id(state)] = (state, found)
        return self._main_acts[id(state)][1]

    def _turns(self, state):
        hand = self._hand(state)
        turns = turns_for(view_of(state.game, self.seat, self.rack(state)))
        found = {name: hand.turn(state, action) for name, action in turns.items()}
        return {**found, "times out": acts.Timeout()}

    def _steps(self, state):
        hand = self._hand(state)
        owed = hand.owed(state, self.secrets)
        found = {f"sends its {owed.kind}": owed}
        if isinstance(owed, acts.GiveKeys):
            found["gives a wrong key"] = acts.GiveKeys(curve.to_bytes(99) + owed.keys[32:])
        if isinstance(owed, acts.Shuffle):
            found["rigs a pass"] = replace(owed, points=owed.points[32:64] + owed.points[32:])
            if state.steps[0].stage.gathers:
                hand.keyring = MarkingKeyring(self.secrets.secret, state.game_id, self.seat)
                found[MARKS_A_TILE] = hand.owed(state, self.secrets)
        return found
