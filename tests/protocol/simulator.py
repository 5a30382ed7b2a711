"""Two real sessions and channels over a fake link, clock and disk. A failure replays from its seed.

python -m tests.protocol.simulator FIRST_SEED GAMES [--quick]

`--quick` uses stand-ins for the cryptography.
"""

import gc
from argparse import ArgumentParser
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from random import Random

from stavrolexo.core.problems import Problem
from stavrolexo.protocol import wire
from stavrolexo.protocol.log import acts, record
from stavrolexo.protocol.log.report import Status
from stavrolexo.protocol.net.link.channel import Channel
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.session.clock import SLEEP_GAP_MS
from stavrolexo.protocol.session.session import Session
from stavrolexo.protocol.terms import NEWEST_RULES, RULES, Terms
from tests.protocol.session_pair import TOY_WORDS, deal_seats, toy_tiles
from tests.protocol.simulated_machine import WORDS, Crash, Machine
from tests.protocol.stand_ins import cheap_cryptography, remembered_results

ROUGH_STEPS = 500  # Then the weather clears, and the game must finish.
STEPS_MAX = 5000
TILES = toy_tiles(5)
DAY_MS = 86_400_000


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
