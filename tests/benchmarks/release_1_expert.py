"""The first release's expert, run from git's history by `master_strength`. It imports that release.

It reads a CGP position on each line, and answers with a line of JSON: the tiles to replace, or
the row, column, letter and blankness of each tile to lay.
"""

import json
import sys
from pathlib import Path

from stavrolexo.core.cgp import parse_cgp
from stavrolexo.core.engine.player import Player
from stavrolexo.core.levels import Level
from stavrolexo.core.lexicon import Lexicon
from stavrolexo.core.tiles import bundled_tile_set
from stavrolexo.core.view import Pass


def main():
    assert "stavrolexo.core.compat" not in sys.modules, "this is not the first release"
    here, tile_set = Path(__file__).parent, bundled_tile_set(sys.argv[1])
    words = Lexicon.from_own_bytes((here / "words.lexicon").read_bytes())
    expert = Player(tile_set, words, Path(sys.argv[2]))
    for line in sys.stdin:
        action = expert.choose(parse_cgp(json.loads(line), tile_set), Level.EXPERT, 0, 0)
        if isinstance(action, Pass):
            print(json.dumps(action.letters), flush=True)
        else:
            laid = [[*square, tile.letter, tile.is_blank] for square, tile in action.tiles]
            print(json.dumps(laid), flush=True)


if __name__ == "__main__":
    main()
