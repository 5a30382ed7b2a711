"""One state of the search: a real honest session, and what an onlooker has seen happen to it."""

from collections import Counter
from copy import copy
from functools import partial
from typing import NamedTuple

from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.protocol import wire
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.session.messages import Carry, Checkpoint, Have, Holding, Save, Send
from stavrolexo.protocol.session.session import Past
from tests.protocol.explorer.cheat import LIES, MARKS_A_TILE, Cheat
from tests.protocol.explorer.starts import NON_WORD, turns_for
from tests.protocol.session_pair import view_for

DAY_MS = 86_400_000
_MUTABLE = {"Session", "Ledger", "Chains", "Requests", "Request", "Clock", "Exchange", "Audit"}
_MUTABLE |= {"Hand"}
_CONTAINERS = {list, set, dict, Counter}


class Facts(NamedTuple):
    """The onlooker's notes. The properties hold the session's own account against these."""

    was_away: bool = False  # The honest player was gone for long enough to be claimed against.
    has_restarted: bool = False
    waiting_since: int = 0  # When the main line last moved.
    is_agreed_by_log: bool = False  # Both allowed the non-word in time, going by what they signed.
    is_agreed: bool = False  # They really did.
    has_lied: bool = False
    has_marked_tile: bool = False
    turns_at_reveal: int | None = None
    has_leaked_key: bool = False


def _cloned(value, clones):
    """A copy of whatever a session changes in place. All else in it is immutable, and shared."""
    if id(value) not in clones:
        clone = clones[id(value)] = object.__new__(type(value))
        clone.__dict__ = fields = vars(value).copy()
        for name, item in fields.items():
            if (kind := type(item)) in _CONTAINERS:
                fields[name] = item.copy()
                if kind is dict and item and type(next(iter(item.values()))).__name__ in _MUTABLE:
                    fields[name] = {key: _cloned(each, clones) for key, each in item.items()}
            elif kind is tuple and item and type(item[0]) is list:
                fields[name] = tuple(map(list, item))
            elif kind.__name__ in _MUTABLE:
                fields[name] = _cloned(item, clones)
    return clones[id(value)]


class World:
    def __init__(self, pair, seat):
        self.player, self.seat = pair.players[seat], seat
        self.cheat = Cheat(pair.players[seat.other].seating)
        self.session, self.now = self.player.session, pair.now
        self.entries, self.checkpoint = tuple(self.player.entries), self.player.checkpoint
        self.facts, self.path = Facts(), ()
        self.call("tick")

    def clone(self):
        clone = copy(self)
        clone.session = _cloned(self.session, {})
        return clone

    def key(self):
        """Equal for two states only if nothing that follows can tell them apart."""
        session, ledger = self.session, self.session.ledger
        exchange = session.exchange
        flags = tuple(value for value in vars(session).values() if type(value) is bool)
        held = session._held and session._held[0], tuple(session._held_dismissals)
        log = frozenset(ledger.entries), tuple(ledger.endings[:1])
        link = exchange.is_connected, exchange.lacks_own(self.seat), exchange._theirs is None
        if ledger.is_over:
            return hash((log, link, flags, self.facts._replace(waiting_since=0)))
        times = self.now, tuple(vars(session.clock).values())
        return hash((log, link, flags, self.facts, held, times, exchange._theirs))

    def successors(self):
        for name, change in (*self._own_choices(), *self._time_and_link(), *self._cheats()):
            after = self.clone()
            after.path = (*self.path, name)
            try:
                change(after)
            except IllegalMove:
                continue
            yield after

    def call(self, method, *args):
        """Call the session as its driver does, and then let it sign all that it owes."""
        session = self.session
        position, was_agreed = self._position(), self.facts.is_agreed
        events = getattr(session, method)(*args, self.now)
        while session.is_busy:
            events += session.tick(self.now)
        for event in events:
            if type(event) is Save:
                self.entries += (event.entry,)
            elif type(event) is Checkpoint:
                self.checkpoint = event
            elif type(event) is Send:
                self._overhear(event.payload)
        if self._position() != position:
            self._note(waiting_since=self.now)
        if method == "answer_words" and args[1] and not was_agreed:
            link = session.ledger.chains.links[self.seat][-1]
            if isinstance(link.act, acts.Accept):
                self._note(is_agreed=True, is_agreed_by_log=True)

    def _position(self):
        return self.session.ledger.position + bool(self.session._held)

    def _note(self, **facts):
        self.facts = self.facts._replace(**facts)

    def _overhear(self, payload):
        session, bag = self.session, self.session.ledger.states[-1].bag
        if self.player.seating[2].secret in payload and self.facts.turns_at_reveal is None:
            self._note(turns_at_reveal=session.turn)
        hidden = (*bag.racks[self.seat], *bag.undrawn)
        if any(session.hand.key_bytes(slot) in payload for slot in hidden):
            self._note(has_leaked_key=True)

    def _own_choices(self):
        """What the window lets the honest player do."""
        session, requests = self.session, self.session.ledger.requests
        if session.ledger.is_over:
            return
        calls = {"resigns": ("resign",), "asks for a pause, or grants one": ("ask_pause",)}
        if session.is_our_turn:
            calls |= {name: ("act", turn) for name, turn in turns_for(view_for(session)).items()}
            calls["asks for the non-word"] = ("ask_words", (NON_WORD,))
        if requests.pauses(session.turn):
            calls["declines or ends the pause"] = ("answer_pause", False)
        if requests.last_for_words(session.turn):
            calls["allows the non-word"] = ("answer_words", (NON_WORD,), True)
            calls["declines or withdraws the non-word"] = ("answer_words", (NON_WORD,), False)
        if session.can_claim(self.now):
            calls["claims"] = ("claim",)
        for name, call in calls.items():
            yield f"honest {name}", lambda world, call=call: world.call(*call)

    def _time_and_link(self):
        session = self.session
        long_ms = 181_000 if session.clock.limit_ms else 15 * DAY_MS
        if not session.ledger.is_over:
            yield "a minute passes", partial(World._wait, ms=61_000)
            yield "a whole turn passes, and more", partial(World._wait, ms=long_ms)
        if not self.facts.has_restarted:
            yield "honest restarts", partial(World._restart, away_ms=0)
            if not session.ledger.is_over:
                yield "honest is long away", partial(World._restart, away_ms=long_ms)
        if session.exchange.is_connected:
            yield "cheat disconnects", lambda world: world.call("disconnect")
        if not session.exchange.is_connected or session.exchange.lacks_own(self.seat):
            for name, surplus in (("", 0), (", hiding an entry", -1), (", inventing one", 1)):
                yield f"cheat reconnects{name}", partial(World._reconnect, surplus=surplus)

    def _cheats(self):
        if self.session.exchange.is_connected:
            for signed in self.cheat.entries(self.session.ledger):
                late = f", as if {signed.unseen} entries had not reached it" * bool(signed.unseen)
                yield f"cheat {signed.name}{late}", partial(World._receive, signed=signed)

    def _wait(self, ms):
        """The program is awake, so it sees its own turn run out when it does."""
        end, left_ms = self.now + ms, self.session.clock.left_ms(self.now)
        if self.session.is_our_turn and not self.session.is_paused and ms > 7 * DAY_MS:
            self._note(was_away=True)
        for moment in (min(end, self.now + max(0, left_ms or 0)), end):
            self.now = moment
            self.call("tick")

    def _restart(self, away_ms):
        past = Past(self.entries, self.session.checkpoint(self.now), away_ms)
        self.now += away_ms
        self.session = self.player.kind(*self.player.seating, self.player.words, self.now, past)
        self._note(has_restarted=True, was_away=self.facts.was_away or bool(away_ms))
        self.call("tick")

    def _reconnect(self, surplus):
        chains, seat = self.session.ledger.chains, self.seat
        count = chains.count(seat) + surplus
        head = chains.links[seat][count - 1].entry.hash if surplus <= 0 else bytes(32)
        theirs = Holding(chains.count(seat.other), chains.head(seat.other))
        have = Have(self.session.agreement.nonce, *seat.pair(Holding(count, head), theirs))
        self.call("connect")
        self.call("receive", wire.pack(have))

    def _receive(self, signed):
        ledger = self.session.ledger
        if isinstance(signed.act, acts.Accept):
            self._weigh_accept(signed)
        self.call("receive", wire.pack(Carry(signed.entry.raw)))
        if signed.name in LIES and signed.entry.hash in ledger.entries:
            is_answered = ledger.main_acts[-1:] != [signed.act] and not ledger.faults
            self._note(has_lied=True)
            # A pass of one slot has no others to tell it from.
            if signed.name == MARKS_A_TILE and is_answered and len(signed.act.points) > 32:
                self._note(has_marked_tile=True)

    def _weigh_accept(self, signed):
        links = self.session.ledger.chains.links
        asked = self.session.ledger.chains.by_hash[signed.act.request]
        if isinstance(asked.act, acts.AskWords) and asked.entry.body.seat is self.seat:
            own, theirs = links[self.seat], links[self.seat.other]
            dismissal = acts.Dismiss(signed.act.request)
            admitted = [*own[: len(own) - signed.unseen], *theirs]
            if signed.turn == asked.act.turn and all(each.act != dismissal for each in admitted):
                self._note(is_agreed_by_log=True)
                is_open = all(each.act != dismissal for each in own)
                if is_open and len(self.session.ledger.states[-1].game.turns) == signed.turn:
                    self._note(is_agreed=True)
