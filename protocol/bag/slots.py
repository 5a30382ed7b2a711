"""Where every locked tile is. All of this is public: without keys it shows no letter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from stavrolexo.core.rules.game import Seat
from stavrolexo.protocol.bag import curve
from stavrolexo.protocol.bag.curve import Multiplier, Points
from stavrolexo.protocol.bag.seed import draw_order
from stavrolexo.protocol.faults import Cheat, Fault
from stavrolexo.protocol.identity import joined


class Stage(IntEnum):
    """The passes of a shuffle, in order. The first shuffle has nothing to gather."""

    GUEST_GATHERS = 0  # Relocks every slot to one key, so that they can be mixed.
    HOST_GATHERS = 1
    HOST_MIXES = 2
    GUEST_MIXES = 3
    GUEST_SPREADS = 4  # Relocks to a different key on each slot, so that one can be opened.
    HOST_SPREADS = 5

    @cached_property
    def seat(self) -> Seat:
        return Seat.HOST if self.name.startswith("HOST") else Seat.GUEST

    @cached_property
    def gathers(self) -> bool:
        return self.name.endswith("GATHERS")

    @cached_property
    def mixes(self) -> bool:
        return self.name.endswith("MIXES")


class Slot(NamedTuple):
    shuffle: int
    place: int


Slots = tuple[Slot, ...]


def pass_context(game_id: bytes, shuffle: int, stage: Stage) -> bytes:
    return joined(game_id, stage.seat, shuffle, stage)


@dataclass(frozen=True)
class Markers:
    """Each player's locks as points. Every pass proves that it moved them as it moved the tiles."""

    # Pairs are (host, guest).
    shared: tuple[bytes, bytes] = (curve.BASE, curve.BASE)  # Of the one lock on every point.
    by_slot: Mapping[tuple[Seat, Slot], bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Bag:
    tile_points: Points
    points: Points  # The input of the next pass.
    shuffle: int = 0
    gathered: Slots = ()  # The slots that went into this shuffle.
    undrawn: Slots = ()
    racks: tuple[Slots, Slots] = ((), ())
    locked: Mapping[Slot, bytes] = field(default_factory=dict)
    given: Mapping[Slot, int] = field(default_factory=dict)  # The other's key to a drawn slot.
    laid: frozenset[int] = frozenset()  # The numbers of the tiles on the board.
    markers: Markers | None = None  # The first rules have none.

    def markers_before(self, stage: Stage) -> Points:
        """The marker of the lock that this pass finds on each point; a mix has one for all."""
        if self.markers is None:
            return ()
        if stage.gathers:
            return tuple(self.markers.by_slot[stage.seat, slot] for slot in self.gathered)
        return (self.markers.shared[stage.seat],) * (1 if stage.mixes else len(self.points))

    def marker_count(self, stage: Stage) -> int:
        """How many markers this pass gives. One alone says that every point has the same lock."""
        if self.markers is None:
            return 0
        return 1 if stage.gathers or stage.mixes else len(self.points)

    def passed(self, stage: Stage, points: Points, given: Points) -> "Bag":
        """The bag after a pass with this output and these markers."""
        markers, seat = self.markers, stage.seat
        if markers and (stage.gathers or stage.mixes):
            markers = replace(markers, shared=seat.pair(given[0], markers.shared[seat.other]))
        elif markers:
            new = {(seat, Slot(self.shuffle, place)): each for place, each in enumerate(given)}
            markers = replace(markers, by_slot={**markers.by_slot, **new})
        return replace(self, points=points, markers=markers)

    def ordered(self, seed: bytes) -> "Bag":
        """The bag once its shuffle is done, ready to draw from."""
        slots = [Slot(self.shuffle, place) for place in range(len(self.points))]
        undrawn = tuple(slots[place] for place in draw_order(seed, self.shuffle, len(slots)))
        locked = {**self.locked, **dict(zip(slots, self.points, strict=True))}
        return replace(self, undrawn=undrawn, locked=locked)

    def after_turn(self, seat: Seat, used: Sequence[Slot], drawn: int) -> "Bag":
        """The bag after `used` leave the rack of `seat`, and the next slots join it."""
        kept = tuple(slot for slot in self.racks[seat] if slot not in used)
        if len(kept) + len(used) != len(self.racks[seat]):
            raise Fault(Cheat.NOT_THEIR_TILE)
        racks = seat.pair(kept + self.undrawn[:drawn], self.racks[seat.other])
        return replace(self, racks=racks, undrawn=self.undrawn[drawn:])

    def reshuffling(self, returned: Slots) -> "Bag":
        gathered = self.undrawn + returned
        points = tuple(self.locked[slot] for slot in gathered)
        return replace(self, shuffle=self.shuffle + 1, gathered=gathered, points=points, undrawn=())

    def unopened(self, seat: Seat) -> Slots:
        """The slots that `seat` has drawn but has no keys for yet."""
        return tuple(slot for slot in self.racks[seat] if slot not in self.given)

    def open(self, slot: Slot, key: int, other_key: int) -> int | None:
        """The number of the tile under both locks, or None if these keys reveal no tile."""
        try:
            point = Multiplier(curve.divide(1, key * other_key))(self.locked[slot])
            return self.tile_points.index(point)
        except (Fault, ValueError):
            return None
