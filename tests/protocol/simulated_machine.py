"""One player in the simulator: a real session, with a fake disk and clocks."""

from collections import deque
from contextlib import suppress

from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol import wire
from stavrolexo.protocol.log import record
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net.link.channel import Peer
from stavrolexo.protocol.session.clock import CLAIM_AFTER_MS
from stavrolexo.protocol.session.messages import MESSAGES, Carry, Checkpoint, Drop, Save, Send
from stavrolexo.protocol.session.session import Past
from tests.protocol.session_pair import TOY_WORDS, some_move, view_for

WORDS = frozenset(TOY_WORDS)


class Crash(Exception):
    pass


class Machine:
    """One player's computer. Its clocks run at their own rate, and its wall clock jumps."""

    def __init__(self, world, seating):
        self.world, self.seating, self.seat = world, seating, seating[0].seat
        self.rate = world.rng.uniform(0.9, 1.1)
        self.epoch_ms = self.wall_offset_ms = 0
        self.disk = (record.header(), None, 0)  # The record, the memory and when that was stored.
        self.backup = self.disk
        self.is_restored = False
        self.channel = None
        self.in_flight = deque()  # (due, bytes) on their way here.
        self.wakes_at = 0  # It sleeps until the world's time reaches this.
        self.woke_ms = None
        self.has_stale_link = False  # The connection ended in its sleep, and it has yet to notice.
        self.start(None)

    def start(self, past):
        self.session = self.world.session_kind(*self.seating, WORDS, self.now, past)
        self.session.clock.watch_for_sleep(self.now)

    @property
    def now(self):
        return self.epoch_ms + int(self.world.now * self.rate)

    @property
    def wall(self):
        return self.world.now + self.wall_offset_ms

    def call(self, method, *args):
        for event in getattr(self.session, method)(*args, self.now):
            data, checkpoint, stored_at = self.disk
            match event:
                case Save(entry):
                    written = record.frame(entry)
                    if self.world.strikes("crash in a write", 0.01):
                        self.disk = (data + self.torn(written), checkpoint, stored_at)
                        raise Crash
                    self.disk = (data + written, checkpoint, stored_at)
                case Checkpoint():
                    if self.world.strikes("crash in a write", 0.01):
                        raise Crash
                    self.disk = (data, event, self.wall)
                case Send(payload):
                    self.send(payload)
                case Drop(problem):
                    raise AssertionError(f"an honest peer was dropped: {problem}")

    def torn(self, written):
        """Some of a write, and then nothing, zeros or junk: to its end, or past it."""
        rng = self.world.rng
        kept = written[: rng.choice([0, rng.randrange(len(written) + 1)])]
        size = rng.choice([len(written) - len(kept), rng.randrange(1, 600)])
        tail = rng.choice(["nothing", "zeros", "junk"])
        self.world.events[f"torn tail: {tail}"] += 1
        return kept + {"nothing": b"", "zeros": bytes(size), "junk": rng.randbytes(size)}[tail]

    def send(self, payload):
        if isinstance(message := wire.unpack(payload, MESSAGES), Carry):
            assert message.entry in self.disk[0], "an entry left before it was on disk"
            self.world.sent.add(message.entry)
        if self.channel and not self.has_stale_link:
            self.channel.send(payload)

    def reboot(self):
        data, checkpoint, stored_at = self.disk
        contents = record.split_record(data)
        assert not contents.is_damaged, "a torn record cannot be reopened"
        if contents.whole_bytes < len(data):
            report = record.verify_record(data, lambda _: WORDS, check_proofs=False)
            assert report.is_over or report.status is Status.UNFINISHED, "it looks damaged"
        self.disk = (data[: contents.whole_bytes], checkpoint, stored_at)
        self.epoch_ms = self.world.rng.randrange(10**9)
        self.wakes_at, self.woke_ms = 0, None
        self.start(Past(contents.entries, checkpoint, self.wall - stored_at))

    def sleep(self, ms):
        self.call("tick")
        self.wakes_at = self.world.now + ms

    def wake(self):
        """The friend may have moved meanwhile, so there is no claim until they could say so."""
        self.wakes_at, self.woke_ms = 0, self.now
        assert not self.session.can_claim(self.now), "a claim was offered on waking"

    def run(self):
        if self.has_stale_link and (self.channel or self.world.rng.random() < 0.5):
            self.has_stale_link = False
            self.call("disconnect")
        while self.channel and self.in_flight and self.in_flight[0][0] <= self.world.now:
            for item in self.channel.receive(self.in_flight.popleft()[1]):
                self.call("connect") if isinstance(item, Peer) else self.call("receive", item)
        if self.channel:
            self.channel.tick(self.now)
        self.call("tick")
        while self.session.is_busy and self.world.rng.random() < 0.9:
            self.call("tick")
        self.decide()

    def decide(self):
        world, session, rng = self.world, self.session, self.world.rng
        if session.is_our_turn and rng.random() < 0.6:
            view, words = view_for(session), session.ledger.playable(self.seat)
            is_pass = rng.random() < world.pass_chance
            action = (
                Pass(view.rack[: rng.choice([0, 0, 1, 2])])
                if is_pass
                else some_move(view, words, rng)
            )
            with suppress(IllegalMove):
                self.call("act", action)
        if world.strikes("pause asked", 0.01):
            self.call("ask_pause")
        if world.strikes("word asked", 0.005):
            self.call("ask_words", ("CC",))
        if rng.random() < 0.1:
            self.call("answer_pause", rng.random() < 0.6)
            self.call("answer_words", ("CC",), rng.random() < 0.6)
        # To leave from a restored backup before hearing from the other signs a second version.
        self.is_restored &= session.exchange.lacks_own(self.seat)
        if not self.is_restored:
            if world.strikes("resignation", 0.3 if world.is_ending else 0.001):
                self.call("resign")
            if session.can_claim(self.now) and world.strikes("claim", 0.05):
                awake_ms = CLAIM_AFTER_MS if self.woke_ms is None else self.now - self.woke_ms
                assert awake_ms >= CLAIM_AFTER_MS, "a claim was offered on waking"
                self.call("claim")
