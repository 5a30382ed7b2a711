"""Two real sessions and channels over a fake link, clock and disk. A failure replays from its seed.

python -m tests.protocol.simulator FIRST_SEED GAMES [--quick]

`--quick` uses stand-ins for the cryptography.
"""

import gc
from argparse import ArgumentParser
from collections import Counter, deque
from contextlib import ExitStack, suppress
from dataclasses import replace
from random import Random

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.placement import IllegalMove
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol import wire
from stavrolexo.protocol.log import acts, record
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net.link.channel import Channel, Peer
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.session.clock import CLAIM_AFTER_MS, SLEEP_GAP_MS
from stavrolexo.protocol.session.messages import MESSAGES, Carry, Checkpoint, Drop, Save, Send
from stavrolexo.protocol.session.session import Past, Session
from stavrolexo.protocol.terms import NEWEST_RULES, RULES, Terms
from tests.protocol.session_pair import TOY_WORDS, deal_seats, some_move, toy_tiles, view_for
from tests.protocol.stand_ins import cheap_cryptography, remembered_results

ROUGH_STEPS = 500  # Then the weather clears, and the game must finish.
STEPS_MAX = 5000
TILES = toy_tiles(5)
WORDS = frozenset(TOY_WORDS)
DAY_MS = 86_400_000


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


class World:
    def __init__(self, seed, session_kind=Session):
        self.rng, self.session_kind = Random(seed), session_kind
        self.now = self.steps = 0
        self.roughness = self.rng.choice([0.3, 1, 3])
        self.delay_ms_max = self.rng.choice([0, 50, 800])
        self.pass_chance = self.rng.choice([0.15, 0.15, 0.15, 0.9])
        self.is_black_hole = False
        self.sent, self.events = set(), Counter()
        turn_seconds, rules = (
            self.rng.choice([None, 5, 120]),
            self.rng.choice([RULES, NEWEST_RULES]),
        )
        terms = Terms(TILES, "toy", TOY_WORDS.digest, turn_seconds, rounds=1, rules=rules)
        seats = deal_seats(self.rng, terms, same_identity=self.rng.random() < 0.2)
        self.machines = [Machine(self, seating) for seating in seats]

    @property
    def is_ending(self):
        return any(machine.session.ledger.is_over for machine in self.machines)

    def strikes(self, what, chance):
        if happens := self.steps < ROUGH_STEPS and self.rng.random() < chance * self.roughness:
            self.events[what] += 1
        return happens

    def play(self):
        """Run the game to its end, and return its report."""
        while not all(machine.session.is_settled for machine in self.machines):
            assert self.steps < STEPS_MAX, "the game never finished"
            self.step()
            self.check()
        reports = [machine.session.report() for machine in self.machines]
        data = self.rng.choice(self.machines).disk[0]
        reports.append(record.verify_record(data, lambda _: WORDS))
        host, guest, on_disk = (replace(each, problem=str(each.problem)) for each in reports)
        assert host == guest == on_disk, "the reports differ"
        is_claimed = any(
            isinstance(each.act, acts.Claim)
            for each in self.machines[0].session.ledger.declared.values()
        )
        assert reports[0].status is Status.VERIFIED or (is_claimed and not reports[0].culprit)
        for machine in self.machines:
            assert self.sent <= set(record.split_record(machine.disk[0]).entries), (
                "an entry was lost"
            )
        return reports[0]

    def step(self):
        self.steps += 1
        machine = self.pass_time()
        if machine.wakes_at:
            return
        try:
            self.weather(machine)
            machine.run()
            self.transmit(machine)
            if self.strikes("sleep", 0.01):
                longest_ms = self.rng.choice([20_000, 400_000, 30 * DAY_MS])
                machine.sleep(self.rng.randrange(2 * SLEEP_GAP_MS, longest_ms))
        except Crash:
            machine.reboot()
            self.cut()
        except Problem as problem:
            if problem.reason is not LinkTrouble.SILENCE:
                raise
            self.cut()

    def pass_time(self):
        """Returns the machine whose step it is."""
        ms = self.rng.randrange(200_000 if self.strikes("long wait", 0.02) else 600)
        sleepers = [machine.wakes_at for machine in self.machines if machine.wakes_at]
        if sleepers and self.rng.random() < 0.2:
            ms = min(sleepers) - self.now
        self.now += ms
        for machine in self.machines:
            if not machine.wakes_at:
                # In place of the ticks of an idle program, which would show that it was awake.
                machine.session.clock.watch_for_sleep(machine.now)
        for machine in self.machines:
            if 0 < machine.wakes_at <= self.now:
                machine.wake()
                return machine
        machine = self.rng.choice(self.machines)
        has_work = machine.in_flight or machine.session.is_our_turn
        return machine if has_work or self.rng.random() < 0.3 else self.machines[machine.seat.other]

    def weather(self, machine):
        is_anyone_asleep = any(each.wakes_at for each in self.machines)
        if self.strikes("cut", 0.015):
            self.cut()
        elif not (machine.channel or is_anyone_asleep) and self.rng.random() < 0.5:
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
        if self.strikes("backup tried", 0.005) and self.can_restore(machine):
            self.events["restored backup"] += 1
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
            if machine.wakes_at:
                machine.has_stale_link = True
                continue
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


def main(first_seed, games, is_quick=False):
    totals = Counter()
    for seed in range(first_seed, first_seed + games):
        with ExitStack() as stack:
            for saving in (cheap_cryptography, remembered_results) * is_quick:
                stack.enter_context(saving())
            world = World(seed)
            try:
                report = world.play()
            except Exception:
                print("failed with seed", seed)
                raise
        totals += world.events
        totals[f"ended: {report.result.ending if report.result else 'claimed'}"] += 1
        totals["disputed claims"] += report.disputed_by is not None
        totals["crossing endings"] += len(world.machines[0].session.ledger.endings) > 1
    print(games, "games passed:", dict(sorted(totals.items())))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("games", type=int)
    parser.add_argument("--quick", dest="is_quick", action="store_true")
    gc.set_threshold(200_000)  # Looking for cycles as often as Python does is slow.
    main(**vars(parser.parse_args()))
