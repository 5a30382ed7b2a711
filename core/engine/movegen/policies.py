"""How each level picks a move at a glance. The master starts from the expert's list."""

from stavrolexo.core.engine.jit.structs import new
from stavrolexo.core.engine.movegen.grades import OFFENSIVE, RARE
from stavrolexo.core.engine.movegen.workspace import MovePolicy
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet

_ENGLISH_TILE_VALUE = 1.82
# Dearer tiles make a Greek game last more turns at the same score a turn, so the aim is lower.
_LANGUAGE_FACTORS = {"el": 0.76}


def new_policy(
    *,
    grade_max: int = RARE,
    tiles_min: int = 1,
    tiles_max: int = RACK_SIZE,
    values_leaves: bool = False,
    reads_board: bool = False,
    usual_score: int = 0,
    takes_census: bool = False,
) -> MovePolicy:
    made = new(MovePolicy)
    made.grade_max, made.tiles_min, made.tiles_max = grade_max, tiles_min, tiles_max
    made.values_leaves, made.usual_score = values_leaves, usual_score
    made.reads_board, made.takes_census = reads_board, takes_census
    return made


POLICIES = {
    Level.BEGINNER: new_policy(grade_max=2, tiles_max=4, usual_score=11),
    Level.CASUAL: new_policy(grade_max=4, usual_score=32),
    Level.CLUB: new_policy(grade_max=6, usual_score=95, values_leaves=True),
    Level.EXPERT: new_policy(values_leaves=True, reads_board=True),
    Level.MASTER: new_policy(values_leaves=True, reads_board=True),
    Level.GREEDY: new_policy(grade_max=OFFENSIVE),
}
CENSUS = new_policy(grade_max=OFFENSIVE, takes_census=True)
SEVEN_TILES = new_policy(tiles_min=RACK_SIZE)
# How the master expects its opponent to play: well, and with any word.
RIVAL = new_policy(grade_max=OFFENSIVE, values_leaves=True, reads_board=True)
# The same with no eye on the board, which in an endgame is three times as quick.
HASTY_RIVAL = new_policy(grade_max=OFFENSIVE, values_leaves=True)


def score_percent(tile_set: TileSet) -> int:
    """How a set's scores compare with those of `en`, in which `usual_score` is given."""
    tile_value = tile_set.rack_value(tile_set.tiles) / len(tile_set.tiles)
    factor = _LANGUAGE_FACTORS.get(tile_set.language, 1.0)
    return round(100 * factor * tile_value / _ENGLISH_TILE_VALUE)
