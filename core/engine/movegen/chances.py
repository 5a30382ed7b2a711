"""The chance of winning: from a lead with tiles still to come, and by ending the game now."""

import math

from stavrolexo.core.engine.data.engine_data import POINT, LookupTables
from stavrolexo.core.engine.data.racks import count_tiles
from stavrolexo.core.engine.jit.compiling import entry
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.movegen.position import Position, lead, rack_points
from stavrolexo.core.rules.tiles import RACK_SIZE


@entry
def chance_after_turn(tables: LookupTables, ahead: int, bag_size: int) -> float:
    """For a player who has just moved and drawn, and whose lead and leave come to `ahead`."""
    spread = math.sqrt(34.0 * (bag_size + 2 * RACK_SIZE))
    return 0.5 + 0.5 * math.tanh((ahead / POINT - 20) / (2 * spread))


@entry
def chance_by_ending(tables: LookupTables, position: Position, ways: Array) -> float:
    """The chance that the seat on turn wins by making the last idle turn.

    Each side then loses what its rack is worth, and any unseen tiles may be on the other rack.
    `ways[tiles, points]` is room to count the racks in.
    """
    other = position.racks[1 - position.on_turn]
    size = count_tiles(other)
    for tiles in range(size + 1):
        for points in range(ways.shape[1]):
            ways[tiles, points] = 0
    ways[0, 0] = 1
    for index in range(position.bag_size + size):
        tile = (other >> 8 * index) & 0xFF if index < size else position.bag[index - size]
        value = tables.values[tile]
        for tiles in range(size, 0, -1):
            for points in range(value, ways.shape[1]):
                ways[tiles, points] += ways[tiles - 1, points - value]
    ahead = lead(position, position.on_turn) - rack_points(tables, position.racks[position.on_turn])
    halves_won = racks = 0
    for points in range(ways.shape[1]):
        racks += ways[size, points]
        halves_won += ways[size, points] * ((ahead + points > 0) + (ahead + points >= 0))
    return halves_won / (2 * racks)
