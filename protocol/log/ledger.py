"""The log of one game, judged entry by entry. It needs no secret, so anyone can keep one.

An entry is judged against what its author had seen, never against what has arrived since.
Two ledgers that hold the same entries therefore agree, whatever the order of arrival.
"""

from collections.abc import Container
from dataclasses import dataclass, replace

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol import wire
from stavrolexo.protocol.faults import Cheat, Fault, Unproven
from stavrolexo.protocol.log import acts, mainline
from stavrolexo.protocol.log.chains import ChainLink, Chains
from stavrolexo.protocol.log.entries import Entry
from stavrolexo.protocol.log.mainline import State
from stavrolexo.protocol.log.requests import Requests
from stavrolexo.protocol.terms import RULES


@dataclass(frozen=True)
class Playable:
    """The list and the words agreed on top of it. With no list, every word passes."""

    lexicon: Container[str] | None
    allowed: frozenset[str]

    def __contains__(self, word: object) -> bool:
        return self.lexicon is None or word in self.allowed or word in self.lexicon


class Ledger:
    def __init__(self, lexicon: Container[str] | None) -> None:
        self.lexicon = lexicon
        self.chains = Chains()
        self.requests = Requests()
        self.entries: dict[bytes, Entry] = {}  # By hash, in the order taken.
        self.states: list[State] = []  # The main line: before its first entry, and after each.
        self.main_acts: list[acts.MainAct] = []
        self.endings: list[bytes] = []  # The hashes of the entries that end the game.
        self.declared: dict[Seat, ChainLink] = {}  # Resignations, claims and accusations.
        self.faults: dict[Seat, Fault] = {}
        self.evidence: dict[Seat, bytes] = {}  # The hash of the entry at fault.
        self.secrets: dict[Seat, bytes] = {}
        self.disputes_a_word = False
        self._unproved: set[bytes] = set()

    @property
    def is_over(self) -> bool:
        return bool(self.endings)

    @property
    def position(self) -> int:
        return len(self.main_acts)

    def playable(self, seat: Seat, seen: int | None = None) -> Playable:
        seen = self.chains.count(seat.other) if seen is None else seen
        return Playable(self.lexicon, self.requests.allowed_words(seat, seen))

    def has_seen_the_end(self, seat: Seat) -> bool:
        """Whether `seat` has signed that it knows of an ending, and so may only reveal."""
        return self.chains.links[seat][-1].knows_ending

    def add(self, entry: Entry, *, check_proof: bool = True) -> bool:
        """Take `entry`, valid or not, and return whether it belongs in the record.

        Raises Problem, and changes nothing, for one that is no evidence against anybody.
        """
        if entry.hash in self.entries:
            return False
        if not self.states:
            self._open(entry)
        else:
            self.chains.authenticate(entry)
            if not self._place(entry, check_proof):
                return False
        self.entries[entry.hash] = entry
        return True

    def _open(self, entry: Entry) -> None:
        self.chains.open(entry)
        if game_id := self.chains.game_id:
            first = self.chains.openings[0]
            keys = (first.keys[0], first.keys[1])
            self.states.append(mainline.opening_state(game_id, keys, first.terms))
            self.requests.asker_must_see_accept = first.terms.rules != RULES

    def _place(self, entry: Entry, check_proof: bool) -> bool:
        seat, link = entry.body.seat, None
        if seat in self.faults:
            return False  # One proof is enough, and a cheat must not be able to fill our disk.
        try:
            link = self.chains.place(entry)
            self.chains.append(self._judge(link, check_proof))
        except Fault as fault:
            self._convict(entry, fault)
            if link:
                self.chains.append(replace(link, knows_ending=True))
        return True

    def _convict(self, entry: Entry, fault: Fault) -> None:
        self.faults.setdefault(entry.body.seat, fault)
        self.evidence.setdefault(entry.body.seat, entry.hash)
        self.endings.append(entry.hash)

    def _judge(self, link: ChainLink, check_proof: bool) -> ChainLink:
        entry, state = link.entry, self.states[link.position]
        seat = entry.body.seat
        try:
            act = wire.unpack(entry.body.act, acts.ACTS)
        except Problem:
            raise Fault(Cheat.MALFORMED) from None
        if seat in self.secrets or (link.knows_ending and not isinstance(act, acts.Reveal)):
            raise Fault(Cheat.AFTER_THE_END)
        link = replace(link, act=act)
        if isinstance(act, acts.MainAct):
            return self._extend(link, act, check_proof)
        if isinstance(act, acts.RequestAct):
            self.requests.apply(entry, act, state.game, link.seen)
            return link
        if isinstance(act, acts.Reveal):
            self._reveal(link, act)
        else:
            self.declared[seat] = link
            self.endings.append(entry.hash)
        return replace(link, knows_ending=True)

    def _extend(self, link: ChainLink, act: acts.MainAct, check_proof: bool) -> ChainLink:
        seat, before = link.entry.body.seat, self.states[link.position]
        words = self.playable(seat, link.seen)
        if before.terms.rules == RULES:  # An honest first release plays these, and is no cheat.
            words = Playable(self.lexicon, words.allowed | self.requests.accepted_late(seat))
        after = mainline.advance(before, seat, act, words)
        # It was this seat's step, so nothing of the other's can have taken its place.
        assert link.position == self.position
        if isinstance(act, acts.Shuffle):
            if check_proof:
                mainline.check_proof(before, act)
            else:
                self._unproved.add(link.entry.hash)
        self.states.append(after)
        self.main_acts.append(act)
        if isinstance(act, acts.TurnAct):
            self.requests.end_turn(seat, link.seen)
        if after.game.ending:
            self.endings.append(link.entry.hash)
        return replace(link, position=self.position, knows_ending=bool(after.game.ending))

    def _reveal(self, link: ChainLink, act: acts.Reveal) -> None:
        seat, state = link.entry.body.seat, self.states[link.position]
        if act.ending and act.ending not in self.entries:
            raise Problem(Unproven.OUT_OF_ORDER)
        if named := self.chains.by_hash.get(act.ending):
            if named.entry.body.seat is not seat and named.entry.body.number >= link.seen:
                raise Fault(Cheat.EARLY_REVEAL)
            if named.entry.body.seat is not seat:
                self._look_again(named)
        if act.ending not in self.endings:
            raise Fault(Cheat.EARLY_REVEAL)
        commit = state.commits.get(seat)
        if commit and commit.secret_hash != state.commitment("secret", seat, act.secret):
            raise Fault(Cheat.BAD_SECRET)
        self.secrets[seat] = act.secret
        if self.disputes_a_word:  # With the list this reveal might be a fault, and so an ending.
            self.endings.append(link.entry.hash)

    def _look_again(self, named: ChainLink) -> None:
        """A reveal calls this entry an ending, perhaps for a reason that we did not check."""
        if named.entry.hash in self.endings:
            return
        if isinstance(named.act, acts.Shuffle) and named.entry.hash in self._unproved:
            try:
                mainline.check_proof(self.states[named.position - 1], named.act)
            except Fault as fault:
                self._convict(named.entry, fault)
        elif isinstance(named.act, acts.Lay) and self.lexicon is None:
            self.disputes_a_word = True
            self.endings.append(named.entry.hash)
