"""The `stavrolexo` command: picks a subcommand, and turns every problem into one line."""

import io
import os
import sys
from argparse import REMAINDER, SUPPRESS, Action, ArgumentParser, Namespace, RawTextHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from stavrolexo.client.cli.commands import menu
from stavrolexo.client.cli.usage import BadCall, Parser
from stavrolexo.client.storage.log_file import start_logging
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.problems import Problem
from stavrolexo.core.text import clean_line

# Each is a module in `commands`, imported only when it is run.
COMMANDS = (
    "practice",
    "two",
    "puzzle",
    "host",
    "join",
    "resume",
    "discover",
    "verify",
    "check",
    "find",
    "score",
    "moves",
    "selfplay",
    "replay",
    "export",
    "analyze",
    "words",
)
EXIT_WRONG_CALL = 2
EXIT_INTERRUPTED = 130
EXIT_READER_GONE = 141


class _ShowVersion(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version  # Slow to import, and seldom needed.

        print("stavrolexo", version("stavrolexo"))
        parser.exit()


def main(argv: Sequence[str] | None = None) -> int:
    _speak_utf8()
    settings, trouble = load_settings()
    texts = Texts(settings.language)
    start_logging(lambda problem: _complain(texts.explain(problem)))
    try:
        if trouble:
            _complain(texts.explain(trouble))
        code = _dispatch(argv, texts, trouble)
        if sys.stdout:
            sys.stdout.flush()
    except Problem as problem:
        _complain(texts.explain(problem))
        return EXIT_WRONG_CALL
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_READER_GONE
    except OSError as error:
        _complain(texts(BadCall.SYSTEM, cause=error))
        return EXIT_WRONG_CALL
    return code


def _dispatch(argv: Sequence[str] | None, texts: Texts, trouble: Problem | None) -> int:
    if not (sys.argv[1:] if argv is None else argv):  # Wording the help would slow the start.
        return menu.run(Namespace(tiles=None, words=None, settings_trouble=trouble), texts)
    listing = "".join(f"\n  {name:<10}{texts(f'cli.command.{name}')}" for name in COMMANDS)
    parser = _parser("stavrolexo", texts("cli.about"), texts)
    parser.formatter_class = RawTextHelpFormatter
    parser.epilog = texts("cli.commands") + listing
    parser.add_argument("command", nargs="?", help=texts("cli.option.command"))
    parser.add_argument("rest", nargs=REMAINDER, help=SUPPRESS)
    args = parser.parse_args(argv, Namespace(settings_trouble=trouble))
    if args.command is None:
        name = "menu"
    elif args.command in COMMANDS:
        name = args.command
    else:
        raise Problem(BadCall.UNKNOWN_COMMAND, name=args.command, known=COMMANDS)
    command = import_module(f"{__package__}.commands.{name}")
    parser = _parser(f"stavrolexo {name}", texts(f"cli.command.{name}"), texts)
    command.add_arguments(parser, texts)
    code: int = command.run(parser.parse_args(args.rest, args), texts)
    return code


def _parser(name: str, description: str, texts: Texts) -> Parser:
    parser = Parser(name, description=description, add_help=False)
    parser.add_argument("-h", "--help", action="help", help=texts("cli.option.help"))
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help=texts("cli.option.version"))
    parser.add_argument("--tiles", metavar="SET", help=texts("cli.option.tiles"))
    parser.add_argument("--words", metavar="FILE", help=texts("cli.option.words"))
    return parser


def _complain(message: str) -> None:
    print("stavrolexo:", clean_line(message, 1000), file=sys.stderr)


def _speak_utf8() -> None:
    """Windows gives pipes and files a code page that has no Greek, or no English accents."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
