"""`stavrolexo words`: import, list and delete word lists, and change single words."""

import sys
import time
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from stavrolexo.client.cli.options import add_json, print_json
from stavrolexo.client.storage.settings import load_settings, save_settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.word_report import reading_report
from stavrolexo.client.words import wordlists
from stavrolexo.client.words.own_words import OwnWords, load_own_words, own_word, save_own_words
from stavrolexo.core.text import clean_name
from stavrolexo.core.words.lexicon import Lexicon, Progress, bundled_languages, bundled_lexicon

Action = Callable[[Namespace, Texts], None]

_QUIET_SECONDS = 0.5  # A list that is done by then needs no progress shown.


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    common = ArgumentParser(parents=[parser], add_help=False)
    # A default here would undo a --json that came before the action.
    common.add_argument(
        "--json", action="store_true", default=SUPPRESS, help=texts("cli.option.json")
    )
    add_json(parser, texts)
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(metavar="ACTION")

    def action(name: str, run: Action) -> ArgumentParser:
        about = texts(f"words.action.{name}")
        sub = actions.add_parser(
            name, help=about, description=about, parents=[common], add_help=False
        )
        sub.set_defaults(action=run)
        return sub

    add = action("add", _add)
    add.add_argument("file", metavar="FILE", type=Path, help=texts("words.option.file"))
    add.add_argument("--name", help=texts("words.option.name"))
    add.add_argument("--encoding", help=texts("words.option.encoding"))
    add.add_argument("--column", help=texts("words.option.column"))
    action("list", _list)
    action("show", _show).add_argument("name", metavar="NAME")
    action("delete", _delete).add_argument("name", metavar="NAME")
    action("allow", _allow).add_argument("word", metavar="WORD", nargs="+")
    action("forbid", _forbid).add_argument("word", metavar="WORD", nargs="+")


def run(args: Namespace, texts: Texts) -> int:
    args.action(args, texts)
    return 0


def _add(args: Namespace, texts: Texts) -> None:
    name = wordlists.suggested_name(args.file) if args.name is None else args.name
    replaced = wordlists.is_installed(name)
    with _progress(texts) as progress:
        reading = wordlists.import_words(args.file, name, progress, args.encoding, args.column)
    if args.json:
        print_json(
            _summary(reading.lexicon)
            | {
                "encoding": reading.encoding,
                "replaced": replaced,
                "headings": reading.headings.count,
                "skipped": {why.code: tally.count for why, tally in reading.skipped.items()},
                "dropped": {what.code: tally.count for what, tally in reading.dropped.items()},
            }
        )
        return
    print(*reading_report(reading, texts), sep="\n")
    print(texts("words.replaced" if replaced else "words.installed", name=reading.lexicon.name))


def _list(args: Namespace, texts: Texts) -> None:
    for language in bundled_languages():
        own = load_own_words(language)
        changes = {"added": sorted(own.added), "removed": sorted(own.removed)}
        _print_list(args, texts, bundled_lexicon(language), "bundled", changes)
    lists, problems = wordlists.installed_lists()
    for lexicon in lists:
        _print_list(args, texts, lexicon, "imported", {})
    for problem in problems:
        print(texts.explain(problem), file=sys.stderr)


def _print_list(
    args: Namespace, texts: Texts, lexicon: Lexicon, kind: str, changes: dict[str, list[str]]
) -> None:
    if args.json:
        print_json({**_summary(lexicon), "kind": kind, **changes})
        return
    print(texts(f"words.{kind}", name=lexicon.name, count=len(lexicon)))
    for change, words in changes.items():
        if words:
            print(" ", texts(f"words.{change}", words=words))


def _summary(lexicon: Lexicon) -> dict[str, object]:
    return {"name": lexicon.name, "words": len(lexicon), "digest": lexicon.digest.hex()}


def _show(args: Namespace, _texts: Texts) -> None:
    sys.stdout.writelines(f"{word}\n" for word in wordlists.open_words(args.name))


def _delete(args: Namespace, texts: Texts) -> None:
    wordlists.delete_words(args.name)
    settings, _ = load_settings()
    if settings.words.casefold() == clean_name(args.name).casefold():
        save_settings(replace(settings, words=""))
    if args.json:
        print_json({"name": args.name, "deleted": True})
    else:
        print(texts("words.deleted"))


def _allow(args: Namespace, texts: Texts) -> None:
    _change(args, texts, valid=True)


def _forbid(args: Namespace, texts: Texts) -> None:
    _change(args, texts, valid=False)


def _change(args: Namespace, texts: Texts, *, valid: bool) -> None:
    words = [own_word(written) for written in args.word]  # One bad word changes nothing.
    changes: dict[str, OwnWords] = {language: load_own_words(language) for language, _ in words}
    for language, word in words:
        changes[language] = changes[language].changed(language, word, valid=valid)
    for language, own in changes.items():
        save_own_words(language, own)
    with _progress(texts) as progress:
        wordlists.prepare_own_words(progress)
    for _, word in words:
        if args.json:
            print_json({"word": word, "valid": valid})
        else:
            print(texts("own_words.allowed" if valid else "own_words.forbidden", word=word))


@contextmanager
def _progress(texts: Texts) -> Iterator[Progress]:
    """Show one changing line on a terminal, and a line for each tenth anywhere else."""
    on_terminal = sys.stderr.isatty()
    quiet_until, shown = time.monotonic() + _QUIET_SECONDS, ""

    def show(done: float) -> None:
        nonlocal shown
        line = texts(
            "words.progress", percent=int(done * 100) if on_terminal else int(done * 10) * 10
        )
        if time.monotonic() >= quiet_until and line != shown:
            print(line, end="\r" if on_terminal else "\n", file=sys.stderr, flush=True)
            shown = line

    try:
        yield show
    finally:
        if on_terminal and shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
