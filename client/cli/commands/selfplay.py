"""`stavrolexo selfplay`: a match between two levels, without the network."""

import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from stavrolexo.client.cli.options import add_json, number_between, print_json, tiles_and_words
from stavrolexo.client.storage.home import cache_folder
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.engine.selfplay_result import Scores, SelfPlayResult
from stavrolexo.core.levels import Level

GAMES_MAX = 10_000_000
JOBS_MAX = 256


class _Progress:
    """One line that rewrites itself on a terminal, and a line now and then in a log."""

    def __init__(self, games: int, texts: Texts) -> None:
        self._games, self._texts = games, texts
        self._live = sys.stderr.isatty()
        self._interval = 0.2 if self._live else 5.0
        self._shown_at = time.monotonic()

    def show(self, done: int) -> None:
        if time.monotonic() - self._shown_at >= self._interval:
            self._shown_at = time.monotonic()
            line = self._texts("cli.selfplay.progress", done=done, games=self._games)
            print(line, end="\r" if self._live else "\n", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._live:
            print(" " * 60, end="\r", file=sys.stderr, flush=True)


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    for name in ("A", "B"):
        about = texts("cli.selfplay.level", levels=list(Level))
        parser.add_argument(name.lower(), metavar=name, type=_level(texts), help=about)
    options = (
        ("games", "N", number_between(int, 1, GAMES_MAX, texts=texts), 100),
        ("seed", "S", int, 1),
        ("jobs", "J", number_between(int, 1, JOBS_MAX, texts=texts), 1),
        ("seconds", "T", number_between(float, 0.01, 600, texts=texts), 1.0),
    )
    for name, metavar, kind, default in options:
        about = texts(f"cli.selfplay.{name}", default=default)
        parser.add_argument(f"--{name}", metavar=metavar, type=kind, default=default, help=about)
    add_json(parser, texts)


def _level(texts: Texts) -> Callable[[str], Level]:
    def parse(name: str) -> Level:
        try:
            return Level(name)
        except ValueError:
            message = texts("cli.selfplay.unknown_level", name=name, levels=list(Level))
            raise ArgumentTypeError(message) from None

    return parse


def run(args: Namespace, texts: Texts) -> int:
    tile_set, lexicon = tiles_and_words(args)

    from stavrolexo.core.engine.builder import EngineBuilder
    from stavrolexo.core.engine.selfplay import SelfPlay

    builder = EngineBuilder(tile_set, lexicon, cache_folder())
    match = SelfPlay(builder, (args.a, args.b), args.seed, args.seconds)
    match.prepare()
    progress = _Progress(args.games, texts)
    games: list[Scores] = []
    started = time.perf_counter()
    for batch in match.play_in_batches(args.games, args.jobs):
        games += batch
        progress.show(len(games))
    rate = len(games) / (time.perf_counter() - started)
    progress.clear()
    result = SelfPlayResult(tuple(games))
    if args.json:
        print_json(_as_json(result, rate))
    else:
        print(_as_text(result, rate, match.levels, texts))
    return 0


def _as_json(result: SelfPlayResult, rate: float) -> dict[str, object]:
    return {
        "games": len(result.games),
        "wins": result.wins,
        "draws": result.draws,
        "mean_scores": [round(mean, 2) for mean in result.mean_scores],
        "games_per_second": round(rate, 4),
    }


def _as_text(result: SelfPlayResult, rate: float, levels: tuple[Level, Level], texts: Texts) -> str:
    sides = zip(levels, result.wins, result.mean_scores, strict=True)
    lines = [texts("cli.selfplay.side", level=a, count=wins, mean=mean) for a, wins, mean in sides]
    share = {"level": levels[0], "share": result.share, "margin": min(result.margin, 1)}
    totals = {"games": len(result.games), "draws": result.draws, "rate": rate}
    return "\n".join(
        [*lines, texts("cli.selfplay.share", **share), texts("cli.selfplay.totals", **totals)]
    )
