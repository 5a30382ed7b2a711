"""Today's master against the first release's own expert, in pairs of games on the same bag.

Each game is added to FILE as it ends, so a run can be stopped and taken up again, and several
runs with different --part can share one file. Exits 1 unless all the games are played and the
master has its target.
"""

import argparse
import io
import json
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.engine.player import Player
from stavrolexo.core.engine.selfplay_result import SelfPlayResult
from stavrolexo.core.formats.cgp import format_cgp
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.board import Laid, Square, Tile
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.rules.view import Pass, Play
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.engine import plain
from tests.history import first_release_zip

TARGET = 0.65


@contextmanager
def old_expert(tiles, words):
    """Yield a function from a view to that expert's action. It plays from today's word list."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        zipfile.ZipFile(io.BytesIO(first_release_zip())).extractall(folder)
        (folder / "stavrolexo" / "__init__.py").touch()
        (folder / "words.lexicon").write_bytes(words.to_bytes())
        script = shutil.copy(Path(__file__).with_name("release_1_expert.py"), folder)
        command = [sys.executable, script, tiles, cache_folder()]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as process:

            def choose(view):
                print(json.dumps(format_cgp(view)), file=process.stdin, flush=True)
                answer = json.loads(process.stdout.readline())
                if isinstance(answer, str):
                    return Pass(answer)
                return Play(tuple(Laid(Square(*each[:2]), Tile(*each[2:])) for each in answer))

            yield choose


def play(player, words, expert, args, number):
    level = Level(args.level)
    game, seat = plain.RefereedGame(player.builder.tile_set, words, number // 2), number % 2

    def choose(view):
        if game.game.on_turn != seat:
            return expert(view)
        return player.choose(view, level, args.seconds, number)

    started = time.process_time()
    scores = game.finish(choose).result.scores
    turns = sum(turn.seat == seat for turn in game.game.turns)
    pace = round((time.process_time() - started) / turns, 3)
    return {"game": number, "scores": [scores[seat], scores[1 - seat]], "seconds_a_move": pace}


def games_in(path, match):
    records = map(json.loads, path.read_text().splitlines() if path.exists() else ())
    return {record["game"]: record for record in records if record["match"] == match}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--tiles", default="el")
    parser.add_argument("--level", default="master")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--part", default="1/1", help="such as 2/4: every fourth pair of games")
    args = parser.parse_args()
    part, parts = map(int, args.part.split("/"))
    match = f"{args.level} {args.tiles} {args.seconds}"

    known = games_in(args.file, match)
    if left := [n for n in range(args.games) if n not in known and n // 2 % parts == part - 1]:
        tile_set = bundled_tile_set(args.tiles)
        words = bundled_lexicon(tile_set.language)
        # By the CPU's clock, so that a busy machine takes nothing from the master.
        player = Player(tile_set, words, cache_folder(), clock=time.process_time)
        player.prepare(Level(args.level))
        with old_expert(args.tiles, words) as expert:
            for number in left:
                record = {"match": match, **play(player, words, expert, args, number)}
                with args.file.open("a") as file:
                    print(json.dumps(record), file=file)

    known = games_in(args.file, match)
    paired = [known[n] for n in range(args.games) if n in known and n ^ 1 in known]
    if not paired:
        return 1
    result = SelfPlayResult(tuple(tuple(record["scores"]) for record in paired))
    pace = sum(record["seconds_a_move"] for record in paired) / len(paired)
    scores = "{:.0f} to {:.0f}".format(*result.mean_scores)
    print(f"{len(paired)} games: {result.share:.1%} ± {result.margin:.1%}, {scores}", end="")
    print(f", at {pace:.2f} s of CPU a move")
    return 0 if len(paired) == args.games and result.share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
