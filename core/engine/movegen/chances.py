"""The chance of winning: from a lead with tiles still to come, and by ending the game now."""

from stavrolexo.core.engine.data.engine_data import BAG_MAX, LEAD_MAX, POINT, LookupTables
from stavrolexo.core.engine.data.racks import count_tiles
from stavrolexo.core.engine.jit.compiling import entry, kernel
from stavrolexo.core.engine.movegen.position import Position, lead, rack_points
from stavrolexo.core.engine.movegen.workspace import Search


@kernel
def chance_after_turn(tables: LookupTables, ahead: int, bag_size: int) -> float:
    """For a player who has just moved and drawn, and whose lead and equity come to `ahead`."""
    place = min(max(ahead + LEAD_MAX * POINT, 0), 2 * LEAD_MAX * POINT - 1)
    row, column = min(bag_size, BAG_MAX), place // POINT
    below, above = float(tables.chances[row, column]), float(tables.chances[row, column + 1])
    return below + (above - below) * (place % POINT) / POINT


@entry
def chance_by_ending(tables: LookupTables, position: Position, search: Search) -> float:
    """The chance that the seat on turn wins by making the last idle turn.

    Each side then loses what its rack is worth, and any unseen tiles may be on the other rack.
    """
    ways, other = search.racks, position.racks[1 - position.on_turn]
    size = count_tiles(other)
    width = size * tables.value_max + 1
    for tiles in range(size + 1):
        for points in range(width):
            ways[tiles, points] = 0
    ways[0, 0] = 1
    for index in range(position.bag_size + size):
        tile = (other >> 8 * index) & 0xFF if index < size else position.bag[index - size]
        value = tables.values[tile]
        for tiles in range(size, 0, -1):
            for points in range(value, width):
                ways[tiles, points] += ways[tiles - 1, points - value]
    ahead = lead(position, position.on_turn) - rack_points(tables, position.racks[position.on_turn])
    halves_won = racks = 0
    for points in range(width):
        racks += ways[size, points]
        halves_won += ways[size, points] * ((ahead + points > 0) + (ahead + points >= 0))
    return halves_won / (2 * racks)
