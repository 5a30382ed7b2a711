"""`stavrolexo check`: look words up, each in the list of its own alphabet."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from stavrolexo.client.cli.options import add_json, print_json, tiles_and_words
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.words.own_words import language_of
from stavrolexo.client.words.wordlists import open_words
from stavrolexo.core.study.query import has_wildcards
from stavrolexo.core.text import clean_line, normalise
from stavrolexo.core.words.definitions import define
from stavrolexo.core.words.lexicon import Lexicon

_SHOWN_CHARS_MAX = 60


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument("word", metavar="WORD", nargs="+", help=texts("check.word"))
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    lists: dict[str | None, Lexicon] = {}
    all_valid = True
    for word in (normalise(written.strip()) for written in args.word):
        language = language_of(word)
        key = None if args.words else language  # A pipe can be read only once.
        if key not in lists:
            lists[key] = _lexicon(args, word)
        valid = word in lists[key]
        all_valid &= valid
        if args.json:
            print_json({"word": word, "valid": valid})
        else:
            shown = clean_line(word, _SHOWN_CHARS_MAX)
            print(texts("check.valid" if valid else "check.invalid", word=shown))
            for line in _meanings(word, language, texts) if valid and language else ():
                print(" ", line)
            if not valid and has_wildcards(word):
                print(" ", texts("find.from_check"))
    return 0 if all_valid else 1


def _lexicon(args: Namespace, word: str) -> Lexicon:
    if args.words and args.tiles is None:
        return open_words(args.words)  # Any language will do, since no tiles are laid.
    return tiles_and_words(args, "".join(filter(str.isalpha, word)))[1]


def _meanings(word: str, language: str, texts: Texts) -> Iterator[str]:
    if definition := define(word, language, texts.language):
        headwords = {sense.headword for sense in definition.senses}
        unexplained = [each for each in definition.spellings if each not in headwords]
        if unexplained and unexplained != [word.lower()]:
            yield ", ".join(unexplained)
        yield from (f"{sense.headword}: {sense.gloss}" for sense in definition.senses)
        if definition.headwords and not definition.senses:
            yield texts("meanings.form_of", words=definition.headwords)
