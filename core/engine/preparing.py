"""Making the engine's machine code and word tables ahead of the first game.

`python -m stavrolexo.core.engine.preparing code` and `... tables` put them where a download keeps
them.
"""

import sys
from pathlib import Path

from stavrolexo.core.engine.builder import EngineBuilder
from stavrolexo.core.engine.jit.compiling import keep_machine_code_in
from stavrolexo.core.engine.player import Player
from stavrolexo.core.engine.ready_made import READY_MADE
from stavrolexo.core.engine.selfplay import SelfPlay
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon


def compile_engine(cache: Path) -> Player:
    """Compile what the levels need, the quick ones first. The code serves every word list."""
    keep_machine_code_in(cache)
    player = Player(bundled_tile_set("en"), Lexicon.from_words(["AT", "CAT"], "sample"))
    player.prepare(Level.EXPERT)
    player.prepare(Level.MASTER)
    return player


def make_ready(part: str, tile_sets: list[str]) -> None:
    if part == "code":
        builder = compile_engine(READY_MADE).builder
        for level in (Level.GREEDY, Level.MASTER):
            SelfPlay(builder, (Level.EXPERT, level), 0).prepare()
    else:
        for tile_set in map(bundled_tile_set, tile_sets or bundled_tile_set_names()):
            EngineBuilder(tile_set, bundled_lexicon(tile_set.language), READY_MADE)
    for lock in READY_MADE.rglob("*.lock"):
        lock.unlink()


if __name__ == "__main__":
    make_ready(sys.argv[1], sys.argv[2:])
