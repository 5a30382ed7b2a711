"""Two real sessions and channels over a fake link, clock and disk. A failure replays from its seed.

python -m tests.protocol.simulator FIRST_SEED GAMES
"""

import sys
from collections import Counter, deque
from contextlib import suppress
from random import Random

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol import wire
from stavrolexo.protocol.log import record
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net.link.channel import Channel, Peer
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.session.messages import MESSAGES, Carry, Checkpoint, Drop, Save, Send
from stavrolexo.protocol.session.session import Past, Session
from stavrolexo.protocol.terms import Terms
from tests.protocol.session_pair import TOY_WORDS, deal_seats, some_move, toy_tiles, view_for

ROUGH_STEPS = 500  # Then the weather clears, and the game must finish.
STEPS_MAX = 5000
TILES = toy_tiles(5)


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
        self.session = world.session_kind(*seating, TOY_WORDS, self.now)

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
                        torn = written[: self.world.rng.randrange(len(written) + 1)]
                        zeros = bytes(self.world.rng.choice([0, len(written) - len(torn)]))
                        self.disk = (data + torn + zeros, checkpoint, stored_at)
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

    def send(self, payload):
        if isinstance(message := wire.unpack(payload, MESSAGES), Carry):
            assert message.entry in self.disk[0], "an entry left before it was on disk"
            self.world.sent.add(message.entry)
        self.channel.send(payload)

    def reboot(self):
        data, checkpoint, stored_at = self.disk
        contents = record.split_record(data)
        assert not contents.is_damaged
        self.disk = (data[: contents.whole_bytes], checkpoint, stored_at)
        self.epoch_ms = self.world.rng.randrange(10**9)
        past = Past(contents.entries, checkpoint, self.wall - stored_at)
        self.session = self.world.session_kind(*self.seating, TOY_WORDS, self.now, past)

    def run(self):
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
        if session.is_our_turn and rng.random() < 0.4:
            view = view_for(session)
            is_pass = rng.random() < 0.15
            action = (
                Pass(view.rack[: rng.randrange(3)]) if is_pass else some_move(view, TOY_WORDS, rng)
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
                self.call("claim")


class World:
    def __init__(self, seed, session_kind=Session):
        self.rng, self.session_kind = Random(seed), session_kind
        self.now = self.steps = 0
        self.roughness = self.rng.choice([0.3, 1, 2])
        self.delay_ms_max = self.rng.choice([0, 50, 800])
        self.is_black_hole = False
        self.sent, self.events = set(), Counter()
        terms = Terms(TILES, "toy", TOY_WORDS.digest, self.rng.choice([None, 5, 120]), rounds=1)
        seats = deal_seats(self.rng, terms, same_identity=self.rng.random() < 0.2)
        self.machines = [Machine(self, seating) for seating in seats]

    @property
    def is_ending(self):
        return any(machine.session.ledger.is_over for machine in self.machines)

    def strikes(self, what, chance):
        happens = self.steps < ROUGH_STEPS and self.rng.random() < chance * self.roughness
        self.events[what] += happens
        return happens

    def play(self):
        """Run the game to its end, and return its report."""
        while not all(machine.session.is_settled for machine in self.machines):
            assert self.steps < STEPS_MAX, "the game never finished"
            self.step()
            self.check()
        reports = [machine.session.report() for machine in self.machines]
        data = self.rng.choice(self.machines).disk[0]
        assert reports[0] == reports[1] == record.verify_record(data, lambda _: TOY_WORDS)
        assert reports[0].status is Status.VERIFIED or reports[0].claimants
        for machine in self.machines:
            assert self.sent <= set(record.split_record(machine.disk[0]).entries), (
                "an entry was lost"
            )
        return reports[0]

    def step(self):
        self.steps += 1
        self.now += self.rng.randrange(200_000 if self.strikes("long wait", 0.02) else 600)
        machine = self.rng.choice(self.machines)
        try:
            self.weather(machine)
            machine.run()
            self.transmit(machine)
        except Crash:
            machine.reboot()
            self.cut()
        except Problem as problem:
            if problem.reason is not LinkTrouble.SILENCE:
                raise
            self.cut()

    def weather(self, machine):
        if self.strikes("cut", 0.015):
            self.cut()
        elif not machine.channel and self.rng.random() < 0.3:
            for each in self.machines:
                identity, is_dialler = each.seating[1], each is machine
                each.channel = Channel(identity, each.seat, is_dialler=is_dialler, now_ms=each.now)
                each.channel.frame_bytes_max = wire.FRAME_BYTES_MAX
        self.is_black_hole |= self.strikes("silent link", 0.003)
        if self.strikes("wall clock jump", 0.01):
            machine.wall_offset_ms += self.rng.randrange(-(10**7), 10**7)
        if self.rng.random() < 0.05:
            machine.backup = machine.disk
        if self.strikes("crash", 0.005):
            raise Crash
        if self.can_restore(machine) and self.strikes("restored backup", 0.005):
            machine.disk, machine.is_restored = machine.backup, True
            raise Crash

    def can_restore(self, machine):
        """Whether all that a restore would erase is safe on the other's disk."""
        other = self.machines[machine.seat.other]
        return not other.is_restored and all(entry in other.disk[0] for entry in self.sent)

    def transmit(self, machine):
        if not (machine.channel and machine.channel.outgoing):
            return
        data, queue = bytes(machine.channel.outgoing), self.machines[machine.seat.other].in_flight
        machine.channel.outgoing.clear()
        cuts = sorted(self.rng.randrange(len(data)) for _ in range(self.rng.randrange(4)))
        for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True):
            if not self.is_black_hole:
                queue.append((self.now + self.rng.randint(0, self.delay_ms_max), data[start:end]))

    def cut(self):
        self.is_black_hole = False
        for machine in self.machines:
            machine.channel = None
            machine.in_flight.clear()
            try:
                machine.call("disconnect")
            except Crash:
                machine.reboot()

    def check(self):
        host, guest = (machine.session.ledger for machine in self.machines)
        assert not host.faults | guest.faults, (
            f"an honest peer was blamed: {host.faults | guest.faults}"
        )
        common = min(host.position, guest.position)
        assert host.main_acts[:common] == guest.main_acts[:common], "the peers disagree"
        assert not common or host.states[common].game == guest.states[common].game


def main(first_seed, games):
    totals = Counter()
    for seed in range(first_seed, first_seed + games):
        world = World(seed)
        try:
            report = world.play()
        except Exception:
            print("failed with seed", seed)
            raise
        totals += world.events
        totals[f"ended: {report.result.ending if report.result else 'claimed'}"] += 1
        totals["crossing endings"] += len(world.machines[0].session.ledger.endings) > 1
    print(games, "games passed:", dict(sorted(totals.items())))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
