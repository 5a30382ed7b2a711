"""Visits every state that a dishonest seat can lead an honest session to, in so many steps.

python -m tests.protocol.explorer.search DEPTH [--rules NAME] [--start NAME]
"""

import gc
import sys
import time
from argparse import ArgumentParser
from dataclasses import dataclass, field
from itertools import product

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.terms import NEWEST_RULES, RULES
from tests.protocol.explorer.properties import LIMITS_OF_FIRST_RULES, holes
from tests.protocol.explorer.starts import STARTS, start
from tests.protocol.explorer.world import World
from tests.protocol.stand_ins import cheap_cryptography, remembered_results

CLOCKS = (120, None)


@dataclass
class Findings:
    states: int = 0
    steps: int = 0
    holes: dict = field(default_factory=dict)  # The shortest way that was found to each.

    def visit(self, world):
        self.states += 1
        for hole in holes(world):
            if hole not in self.holes or len(world.path) < len(self.holes[hole]):
                self.holes[hole] = world.path


def explore(depth, rules, starts=STARTS, clocks=CLOCKS, seats=Seat, until=None):
    """Search from each start, with each clock and honest seat, or stop at the hole `until`."""
    findings = Findings()
    with cheap_cryptography(), remembered_results():
        for name, turn_seconds, seat in product(starts, clocks, seats):
            root = World(start(name, rules, turn_seconds), seat)
            root.path = (f"{name}, {turn_seconds or 'no'} seconds, honest {seat.name.lower()}",)
            for world in _reachable(root, depth, findings):
                findings.visit(world)
                if until in findings.holes:
                    return findings
    return findings


def _reachable(root, depth, findings):
    """Depth first, to keep memory small. A state met again sooner is searched again."""
    steps_left, stack = {root.key(): depth}, [(root, depth)]
    yield root
    while stack:
        world, left = stack.pop()
        if left < steps_left[world.key()]:
            continue
        for after in world.successors() if left else ():
            findings.steps += 1
            key = after.key()
            if key not in steps_left:
                yield after
            if steps_left.get(key, -1) < left - 1:
                steps_left[key] = left - 1
                if left > 1:
                    stack.append((after, left - 1))


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("depth", type=int)
    parser.add_argument("--rules", action="append", choices=[RULES, NEWEST_RULES])
    parser.add_argument("--start", action="append", choices=STARTS)
    gc.set_threshold(200_000)  # Nothing here makes cycles, and looking for them is slow.
    args, is_sound = parser.parse_args(), True
    for rules, name in product(args.rules or (NEWEST_RULES, RULES), args.start or STARTS):
        began = time.process_time()
        found = explore(args.depth, rules, [name])
        seconds = time.process_time() - began
        print(f"{rules}, {name}: {found.states} states, {found.steps} steps, {seconds:.0f} s")
        for hole, path in sorted(found.holes.items()):
            is_known = rules == RULES and hole in LIMITS_OF_FIRST_RULES
            is_sound &= is_known
            print(f"  {'limit' if is_known else 'HOLE'} {hole}\n    {'; '.join(path)}")
        sys.stdout.flush()
    return 0 if is_sound else 1


if __name__ == "__main__":
    sys.exit(main())
