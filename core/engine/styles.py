"""How each level picks a move at a glance. The master starts from the expert's list."""

from stavrolexo.core.engine.grades import OFFENSIVE, RARE
from stavrolexo.core.engine.search import Style
from stavrolexo.core.engine.structs import new
from stavrolexo.core.levels import Level
from stavrolexo.core.tiles import RACK_SIZE


def style(
    *,
    grade_max: int = RARE,
    tiles_min: int = 1,
    tiles_max: int = RACK_SIZE,
    values_leaves: bool = False,
    usual_score: int = 0,
    takes_census: bool = False,
) -> Style:
    made = new(Style)
    made.grade_max, made.tiles_min, made.tiles_max = grade_max, tiles_min, tiles_max
    made.values_leaves, made.usual_score = values_leaves, usual_score
    made.takes_census = takes_census
    return made


STYLES = {
    Level.BEGINNER: style(grade_max=1, tiles_max=4, usual_score=11),
    Level.CASUAL: style(grade_max=2, usual_score=20),
    Level.CLUB: style(grade_max=3, usual_score=45, values_leaves=True),
    Level.EXPERT: style(values_leaves=True),
    Level.MASTER: style(values_leaves=True),
    Level.GREEDY: style(grade_max=OFFENSIVE),
}
CENSUS = style(grade_max=OFFENSIVE, takes_census=True)
SEVEN_TILES = style(tiles_min=RACK_SIZE)
# How the master expects its opponent to play: well, and with any word.
RIVAL = style(grade_max=OFFENSIVE, values_leaves=True)
