"""One player's side of a game. It has no I/O: messages and time go in, and events come out.

The driver carries the events out in order, and calls `tick` again at once while `is_busy`.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Seat
from stavrolexo.core.rules.placement import Illegal, IllegalMove
from stavrolexo.core.rules.view import Action
from stavrolexo.protocol import wire
from stavrolexo.protocol.faults import Fault
from stavrolexo.protocol.identity import Identity
from stavrolexo.protocol.log import acts, mainline
from stavrolexo.protocol.log.audit import Audit
from stavrolexo.protocol.log.chains import check_agreed
from stavrolexo.protocol.log.entries import Entry, parse_entry, sign_entry
from stavrolexo.protocol.log.hand import Hand, Secrets
from stavrolexo.protocol.log.ledger import Ledger
from stavrolexo.protocol.log.mainline import State
from stavrolexo.protocol.log.outcome import make_report
from stavrolexo.protocol.log.report import Report
from stavrolexo.protocol.log.requests import Request, are_askable
from stavrolexo.protocol.session import endings
from stavrolexo.protocol.session.clock import OVERDUE_SHOWN_MS, Clock
from stavrolexo.protocol.session.exchange import Exchange
from stavrolexo.protocol.session.messages import (
    MESSAGES,
    Carry,
    Checkpoint,
    Drop,
    Event,
    Have,
    Save,
)
from stavrolexo.protocol.terms import Agreement

_TURN_ACTS: tuple[type[acts.TurnAct], ...] = (acts.Lay, acts.Replace, acts.Timeout)


@dataclass(frozen=True)
class Past:
    """What was stored of a game that is being reopened, `away_ms` after `checkpoint` was."""

    entries: Sequence[bytes]
    checkpoint: Checkpoint | None = None
    away_ms: int = 0


class Session:
    def __init__(
        self,
        agreement: Agreement,
        identity: Identity,
        secrets: Secrets,
        lexicon: Container[str],
        now_ms: int,
        past: Past | None = None,
    ) -> None:
        self.agreement = agreement
        self.seat = agreement.seat
        self.ledger = Ledger(lexicon)
        self.clock = Clock(agreement.terms.turn_seconds, now_ms, is_reopened=past is not None)
        self.exchange = Exchange(self.ledger, agreement.nonce)
        self.keeps_time = True  # Off while a computer player is still being compiled.
        self.is_settled = False  # Both hold the whole log of a finished game.
        self._identity = identity
        self._secrets = secrets
        self._audit = Audit(self.ledger, prove_for=frozenset({self.seat.other}))
        self._hand: Hand | None = None
        self._events: list[Event] = []
        self._remembered: object = None
        # A reopened record may be an old backup. Signing before we have heard what the other
        # player holds could give two entries one number, so until then a turn is only held.
        self._may_sign = past is None
        self._held: tuple[acts.TurnAct, State] | None = None
        self._held_dismissals: list[acts.Dismiss] = []
        self._disputes_claim = True  # Unless we know, as one arrives, that we kept them waiting.
        if past:
            self._reopen(past)
        self._follow(now_ms)

    # What the player may know.

    @property
    def state(self) -> State | None:
        """The game as it stands for us, once both have opened it."""
        if self._held:
            return self._held[1]
        return self.ledger.states[-1] if self.ledger.states else None

    @property
    def hand(self) -> Hand:
        if self._hand is None:
            self._hand = Hand(self._secrets.secret, self.ledger.chains.game_id, self.seat)
        return self._hand

    @property
    def rack(self) -> str:
        return "".join(self.hand.rack(self.state).values()) if self.state else ""

    @property
    def turn(self) -> int:
        """How many turns have been taken."""
        return len(self.state.game.turns) if self.state else 0

    @property
    def is_paused(self) -> bool:
        is_lifted = self.ledger.is_over or self._held_dismissals
        return not is_lifted and self.ledger.requests.is_paused(self.turn)

    @property
    def awaits_turn(self) -> bool:
        return bool(self.state and not self.state.steps and not self.ledger.is_over)

    @property
    def is_our_turn(self) -> bool:
        return self.awaits_turn and not self._held and not self._is_waiting

    @property
    def is_busy(self) -> bool:
        """Whether we owe an entry that needs no decision."""
        if not self._may_sign:
            return False
        if not (state := self.state):
            return len(self.ledger.chains.openings) == self.seat
        if self.ledger.is_over:
            return endings.may_reveal(self.ledger, self.seat)
        is_our_step = bool(state.steps) and state.owed_by is self.seat
        return (
            is_our_step or bool(self._held or self._held_dismissals) or self.hand.is_spoiled(state)
        )

    def is_overdue(self, now_ms: int) -> bool:
        late_ms = self.clock.overdue_ms(self.awaits_turn, now_ms)
        return self._is_waiting and late_ms > OVERDUE_SHOWN_MS

    def can_claim(self, now_ms: int) -> bool:
        return self.claim_in_ms(now_ms) == 0

    def claim_in_ms(self, now_ms: int) -> int | None:
        """How long until we may claim, if we are waiting for the other player and not paused."""
        is_waiting = self._is_waiting and self.state is not None
        return self.clock.claim_in_ms(self.awaits_turn, now_ms) if is_waiting else None

    def report(self) -> Report:
        return make_report(self._audit, [self.hand] if self.ledger.is_over else [])

    def checkpoint(self, now_ms: int) -> Checkpoint:
        clock, held = self.clock, wire.pack(self._held[0]) if self._held else None
        timing = (self.ledger.position, clock.elapsed_ms(now_ms), clock.is_running)
        return Checkpoint(*timing, held, self.is_settled, len(self.ledger.entries))

    # What the transport and the clock bring.

    def connect(self, now_ms: int) -> list[Event]:
        self.exchange.reset(is_connected=True)
        self._events.append(self.exchange.have())
        return self._flush(now_ms)

    def disconnect(self, now_ms: int) -> list[Event]:
        self.exchange.reset(is_connected=False)
        return self._flush(now_ms)

    def receive(self, payload: bytes, now_ms: int) -> list[Event]:
        self._note_lateness(now_ms)
        try:
            match wire.unpack(payload, MESSAGES):
                case Have() as have:
                    self._events += self.exchange.hear(have)
                    self.clock.note_return(now_ms)
                    if self._is_waiting and self.exchange.lacks_position(self.seat, self._position):
                        self.clock.restart_once(now_ms)
                case Carry(raw):
                    self._take(parse_entry(raw), now_ms)
                case aside:
                    self._events.append(aside)
        except Problem as problem:
            if not self.ledger.faults:  # Once the chains have forked, little more can fit.
                self._events.append(Drop(problem))
        self._may_sign = self._may_sign or not self.exchange.lacks_own(self.seat)
        return self._flush(now_ms)

    def tick(self, now_ms: int) -> list[Event]:
        """Do one thing that is due, so that its entry can travel while the next is worked out."""
        self._note_lateness(now_ms)
        if self.is_busy:
            self._sign(self._owed())
        elif self.is_our_turn and self._is_out_of_time(now_ms):
            self._end_turn(acts.Timeout())
        return self._flush(now_ms)

    # What the player decides.

    def act(self, action: Action, now_ms: int) -> list[Event]:
        """Take our turn, or raise IllegalMove and change nothing."""
        if not (self.state and self.is_our_turn) or self.is_busy:
            raise IllegalMove(Illegal.GAME_OVER if self.ledger.is_over else Illegal.NOT_YOUR_TURN)
        is_late = self._is_out_of_time(now_ms)
        self._end_turn(acts.Timeout() if is_late else self.hand.turn(self.state, action))
        return self._flush(now_ms)

    def resign(self, now_ms: int) -> list[Event]:
        return self._declare(acts.Resign(), now_ms)

    def claim(self, now_ms: int) -> list[Event]:
        if not self.can_claim(now_ms):
            return []
        # After reopening we may owe entries ourselves, and to claim on our own turn is to leave.
        self._may_sign = True
        while not self.ledger.is_over and (self.is_busy or self.is_our_turn):
            self._sign(self._owed() if self.is_busy else acts.Timeout())
        return self._declare(acts.Claim(), now_ms)

    def ask_pause(self, now_ms: int) -> list[Event]:
        """Ask for a pause or, if the other player already has, agree to theirs."""
        if self.ledger.requests.pauses(self.turn):
            return self.answer_pause(True, now_ms)
        return self._ask(acts.AskPause(self.turn), now_ms)

    def answer_pause(self, accept: bool, now_ms: int) -> list[Event]:
        """Not to accept also withdraws our own request, and resumes after a pause."""
        pauses = self.ledger.requests.pauses(self.turn)
        if not (accept or self._may_sign):
            self._held_dismissals = [acts.Dismiss(each.hash) for each in pauses]
        return self._answer(pauses, accept, now_ms)

    def ask_words(self, words: tuple[str, ...], now_ms: int) -> list[Event]:
        if not (self.state and are_askable(words, self.state.game)):
            return []
        return self._ask(acts.AskWords(self.turn, words), now_ms)

    def answer_words(self, words: tuple[str, ...], allow: bool, now_ms: int) -> list[Event]:
        request = self.ledger.requests.last_for_words(self.turn)
        if not (request and request.is_waiting and request.words == words):
            return []
        return self._answer([request], allow, now_ms)

    def _ask(self, act: acts.AskPause | acts.AskWords, now_ms: int) -> list[Event]:
        if self._may_converse and self.ledger.requests.may_ask(self.seat, self.turn):
            self._sign(act)
        return self._flush(now_ms)

    def _answer(self, requests: list[Request], accept: bool, now_ms: int) -> list[Event]:
        for request in requests if self._may_converse else ():
            if not accept:
                self._sign(acts.Dismiss(request.hash))
            elif request.is_waiting and request.seat is not self.seat:
                self._sign(acts.Accept(request.hash))
        return self._flush(now_ms)

    @property
    def _is_waiting(self) -> bool:
        state = self.state
        owed_by = state.owed_by if state else len(self.ledger.chains.openings)
        is_stuck = not self._may_sign and not self.awaits_turn  # We owe, but must hear first.
        return not self.ledger.is_over and (owed_by != self.seat or is_stuck)

    @property
    def _may_converse(self) -> bool:
        return bool(self.state and self._may_sign and not self._held and not self.ledger.is_over)

    def _is_out_of_time(self, now_ms: int) -> bool:
        left_ms = self.clock.left_ms(now_ms)
        return self.keeps_time and self.clock.is_running and left_ms is not None and left_ms <= 0

    def _note_lateness(self, now_ms: int) -> None:
        if self.state and self.state.owed_by is self.seat:
            self.clock.note_lateness(self.awaits_turn, now_ms)

    def _reopen(self, past: Past) -> None:
        self.clock.note_absence(past.away_ms)
        for raw in past.entries:
            # Each was checked as it arrived, but a crash may have come before we could answer.
            self.ledger.add(parse_entry(raw), check_proof=raw in past.entries[-2:])
        if (checkpoint := past.checkpoint) and checkpoint.position == self.ledger.position:
            ran_on = checkpoint.is_running and not self.is_paused and not self.ledger.is_over
            elapsed_ms = checkpoint.elapsed_ms + (max(0, past.away_ms) if ran_on else 0)
            self.is_settled = checkpoint.is_settled and checkpoint.entries == len(past.entries)
            if checkpoint.held and self.is_our_turn:
                self._end_turn(wire.unpack(checkpoint.held, _TURN_ACTS))
            self.clock.restore(self._position, elapsed_ms)

    def _take(self, entry: Entry, now_ms: int) -> None:
        if not self.ledger.states:
            check_agreed(entry, self.agreement)
        position, was_over = self.ledger.position, self.ledger.is_over
        if self.ledger.add(entry):
            self._events.append(Save(entry.raw))
            self.exchange.received(entry)
        if self.ledger.position != position or self.ledger.is_over:
            self._held = None
        if self.ledger.is_over and not was_over:
            self._disputes_claim = not self.clock.has_kept_them_waiting(now_ms)

    def _owed(self) -> acts.Act | acts.Open:
        agreed = self.agreement
        if not (state := self.state):
            return acts.Open(wire.VERSION, agreed.keys, agreed.names[self.seat], agreed.terms)
        if self.ledger.is_over:
            if self._disputes_claim and endings.is_claimed_against(self.ledger, self.seat):
                return acts.Claim()
            return endings.reveal(self.ledger, self.seat, self._secrets.secret)
        if self._held:
            return self._held[0]
        if self._held_dismissals:
            return self._held_dismissals.pop()
        return (
            acts.Accuse() if self.hand.is_spoiled(state) else self.hand.owed(state, self._secrets)
        )

    def _end_turn(self, act: acts.TurnAct) -> None:
        try:
            words = self.ledger.playable(self.seat)
            after = mainline.advance(self.ledger.states[-1], self.seat, act, words)
        except Fault as fault:
            refusal = fault.details["cause"]
            assert isinstance(refusal, IllegalMove)
            raise refusal from None
        if self._may_sign:
            self._sign(act)
        else:
            self._held = (act, after)

    def _declare(self, act: acts.EndingAct, now_ms: int) -> list[Event]:
        if self.state and not self.ledger.is_over:
            self._may_sign = True  # Leaving cannot wait for a player who may never come back.
            if self._held:
                self._sign(self._held[0])
            if not self.ledger.is_over:
                self._sign(act)
        return self._flush(now_ms)

    def _sign(self, act: acts.Act | acts.Open) -> None:
        nonce = self.agreement.nonce if self.seat is Seat.HOST else self._secrets.nonce
        body = self.ledger.chains.next_body(self.seat, wire.pack(act), nonce)
        if isinstance(act, acts.Claim) and (theirs := self.ledger.declared.get(self.seat.other)):
            body = replace(body, seen=theirs.entry.body.previous)  # A dispute crosses their claim.
        entry = sign_entry(body, self._identity)
        self._held = None
        self.ledger.add(entry, check_proof=False)
        self._events.append(Save(entry.raw))

    @property
    def _position(self) -> int:
        return self.ledger.position + bool(self._held)

    def _follow(self, now_ms: int) -> None:
        self.clock.follow(self._position, not self.is_paused and not self.ledger.is_over, now_ms)
        self.clock.hear(self.exchange.is_connected, now_ms)

    def _flush(self, now_ms: int) -> list[Event]:
        self._follow(now_ms)
        events, self._events = [*self._events, *self.exchange.outgoing()], []
        if len(self.ledger.secrets) == len(Seat) and self.exchange.has_delivered(self.seat):
            self.is_settled = True
        worth_keeping = (self._position, self.clock.is_running, self.is_settled)
        if worth_keeping != self._remembered and not self.is_busy:
            self._remembered = worth_keeping
            events.append(self.checkpoint(now_ms))
        return events
