"""Options and output that several commands share."""

import json
import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TypeVar

from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.storage.tilesets import choose_tile_set
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.rules.tiles import BLANK, TileSet, bundled_tile_set, bundled_tile_set_names
from stavrolexo.core.text import normalise
from stavrolexo.core.words.lexicon import Lexicon

N = TypeVar("N", int, float)


def add_json(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument("--json", action="store_true", help=texts("cli.option.json"))


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def number_between(
    kind: type[N], least: float, most: float = math.inf, *, texts: Texts
) -> Callable[[str], N]:
    """An argparse type for a number within bounds."""

    def parse(text: str) -> N:
        try:
            number = kind(text)
            if least <= number <= most and number != math.inf:
                return number
        except ValueError:
            pass
        key = "cli.number_at_least" if most == math.inf else "cli.number_between"
        raise ArgumentTypeError(texts(key, found=text, least=least, most=most))

    return parse


def tiles_and_words(args: Namespace, sample: str = "") -> tuple[TileSet, Lexicon]:
    """What `--tiles` and `--words` name, or else the player's usual choice.

    Without `--tiles`, a `sample` that the usual set cannot spell picks a bundled set that can.
    """
    settings, _ = load_settings()
    if args.tiles is not None:
        tile_set = choose_tile_set(args.tiles)
        return tile_set, choose_words(args.words, tile_set)
    usual = choose_tile_set(settings.tiles_or_default)
    needed = {char for char in normalise(sample) if char.isalpha() or char == BLANK}
    candidates = (usual, *map(bundled_tile_set, bundled_tile_set_names()))
    tile_set = next((each for each in candidates if needed <= each.values.keys()), usual)
    return tile_set, choose_words(args.words or settings.words_for(tile_set), tile_set)
