"""`stavrolexo export`: write a game as GCG, or its final board as a picture."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stavrolexo.client.cli.game_argument import add_game_argument, open_game_argument
from stavrolexo.client.games.exports import GCG, PNG, save_gcg
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.text import clean_line


class BadExport(Reason):
    SUFFIX = "cli.export.suffix"
    SAME_FILE = "cli.export.same_file"


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    add_game_argument(parser, texts, "RECORD")
    parser.add_argument("out", metavar="OUT", type=Path, help=texts("cli.export.out"))


def run(args: Namespace, texts: Texts) -> int:
    out: Path = args.out
    if out.suffix.lower() not in (GCG, PNG):
        raise Problem(BadExport.SUFFIX, path=out)
    transcript = open_game_argument(args, texts).transcript
    if out.exists() and out.samefile(args.file):
        raise Problem(BadExport.SAME_FILE, path=out)
    if out.suffix.lower() == GCG:
        save_gcg(transcript, out)
    else:
        from stavrolexo.client.window.board.picture import save_picture  # GCG needs no pygame.

        save_picture(transcript.positions[-1].board, transcript.tile_set, texts, out)
    print(clean_line(texts("export.saved", path=out), 1000))
    return 0
