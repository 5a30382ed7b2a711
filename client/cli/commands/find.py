"""`stavrolexo find`: the words in some tiles, or those that fit a pattern."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from stavrolexo.client.cli.options import add_json, tiles_and_words
from stavrolexo.client.cli.usage import wrong_call
from stavrolexo.client.text.meanings import short_meaning
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.words.own_words import language_of
from stavrolexo.client.words.wordlists import open_words
from stavrolexo.core.study.finder import anagrams, hooks, matches
from stavrolexo.core.study.query import read_pattern, read_rack, telling_letters
from stavrolexo.core.text import normalise
from stavrolexo.core.words.lexicon import Lexicon

DESCRIBED_WORDS_MAX = 300
_MEANING_CHARS_MAX = 70


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    query = parser.add_mutually_exclusive_group(required=True)
    query.add_argument("--rack", metavar="TILES", help=texts("find.option.rack"))
    query.add_argument("--pattern", metavar="P", help=texts("find.option.pattern"))
    parser.add_argument("--shorter", action="store_true", help=texts("find.option.shorter"))
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    if args.shorter and args.rack is None:
        raise wrong_call(args, texts("find.shorter_needs_rack"))
    typed = args.pattern if args.rack is None else args.rack
    lexicon, alphabet = _words_and_alphabet(args, telling_letters(typed))
    if args.rack is None:
        words = matches(lexicon, read_pattern(typed, alphabet))
    else:
        words = anagrams(lexicon, read_rack(typed, alphabet), shorter=args.shorter)
    if args.json:
        lines = map(json.JSONEncoder(ensure_ascii=False).encode, words)
        print("".join(f'{{"word": {word}}}\n' for word in lines), end="")
    else:
        print(texts("find.found", count=len(words)) if words else texts("find.nothing"))
        is_short = len(words) <= DESCRIBED_WORDS_MAX
        for line in _table(words, lexicon, texts.language) if is_short else words:
            print(line)
    return 0


def _words_and_alphabet(args: Namespace, letters: str) -> tuple[Lexicon, str]:
    if args.words and args.tiles is None:
        # No tiles are laid, so any language will do. A short list may lack some of its letters.
        lexicon = open_words(args.words)
        alphabet = lexicon.alphabet
        is_same_script = letters.isascii() == alphabet.isascii()
        return lexicon, alphabet + normalise(letters) * is_same_script
    tile_set, lexicon = tiles_and_words(args, letters)
    return lexicon, tile_set.letters + lexicon.alphabet


def _table(words: list[str], lexicon: Lexicon, reader: str) -> Iterator[str]:
    """Hooks are in small letters on their own side of the word, as club players write them."""
    rows = [(*hooks(lexicon, word), word) for word in words]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for front, back, word in rows:
        before, after = _small(front).rjust(widths[0]), _small(back)
        hooked = f"{before} {word} {after}".ljust(sum(widths) + 2)
        yield f"{hooked}  {_meaning(word, reader)}".rstrip()


def _small(letters: str) -> str:
    return "".join(map(str.lower, letters))  # One at a time, or a last Σ would become ς.


def _meaning(word: str, reader: str) -> str:
    language = language_of(word)
    line = short_meaning(word, language, reader) if language else ""
    return line if len(line) <= _MEANING_CHARS_MAX else line[: _MEANING_CHARS_MAX - 1] + "…"
