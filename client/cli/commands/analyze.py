"""`stavrolexo analyze`: each turn's move beside the best ones."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from stavrolexo.client.cli.game_argument import add_game_argument, open_game_argument
from stavrolexo.client.cli.options import add_json, number_between, print_json
from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.games.game_file import BadGameFile, words_for
from stavrolexo.client.text.narration import name_event, name_option, name_summary, remarks
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.analysis.turns import Option, TurnAnalysis, judge, questions, summarise
from stavrolexo.core.formats.notation import format_move
from stavrolexo.core.formats.transcript import Transcript
from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import Lexicon

TOP = 5
TOP_MAX = 100


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    add_game_argument(parser, texts)
    count = number_between(int, 1, TOP_MAX, texts=texts)
    about = texts("cli.analyze.top", default=TOP)
    parser.add_argument("--top", metavar="N", type=count, default=TOP, help=about)
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    game = open_game_argument(args, texts)
    if not game.may_analyse:
        raise Problem(BadGameFile.STILL_IN_PLAY)
    transcript = game.transcript
    lexicon, stands_in = words_for(game, args.words)
    turns = _analyse(transcript, lexicon, args.top, texts)
    if args.json:
        found = {turn.question.index: turn for turn in turns}
        print_json(
            {
                "players": transcript.names,
                "scores": transcript.scores,
                "words": lexicon.name,
                "turns": list(_turns_as_json(transcript, found)),
            }
        )
    else:
        if stands_in:
            print(texts("analysis.other_words", name=lexicon.name), end="\n\n")
        _print_for_people(transcript, turns, texts)
    return 0


def _analyse(
    transcript: Transcript, lexicon: Lexicon, count: int, texts: Texts
) -> Iterator[TurnAnalysis]:
    if sys.stderr.isatty():  # The first run on a computer compiles the engine.
        print(texts("analysis.starting"), file=sys.stderr)
    with Computer(transcript.tile_set, lexicon) as computer:
        for question in questions(transcript):
            yield judge(question, computer.rank(question.view, count, question.played).result())


def _turns_as_json(transcript: Transcript, found: dict[int, TurnAnalysis]) -> Iterator[object]:
    turns = ((index, event) for index, event in enumerate(transcript.events) if event.kind.is_turn)
    for number, (index, event) in enumerate(turns, 1):
        turn = found.get(index)
        yield {
            "turn": number,
            "player": event.player,
            "rack": event.known_rack,
            "whole_rack": bool(turn and turn.question.is_rack_whole),
            "played": _as_json(turn.played if turn else None),
            "best": [_as_json(option) for option in turn.best] if turn else [],
            "cost": round(turn.cost, 1) if turn and turn.played else None,
            "missed_seven_tiles": _as_json(turn.missed if turn else None),
        }


def _as_json(option: Option | None) -> object:
    if option is None:
        return None
    return {
        "move": " ".join(format_move(option.move)) if option.move else f"-{option.exchanged}",
        "score": option.score,
        "leave": option.leave,
        "equity": round(option.equity, 1),
    }


def _print_for_people(transcript: Transcript, turns: Iterable[TurnAnalysis], texts: Texts) -> None:
    done = []
    headings = [texts(f"analysis.column.{key}") for key in ("move", "score", "leave", "equity")]
    for turn in turns:
        done.append(turn)
        event = transcript.events[turn.question.index]
        name, played = transcript.names[event.player], name_event(event, texts)
        print(f"{turn.question.index + 1}. {name} ({turn.question.view.rack}): {played}")
        print(*(f"    {remark}" for remark in remarks(turn, texts)), sep="\n")
        print(_row(" ", *headings))
        for option in turn.options(len(turn.best) + 1):
            cells = name_option(option, texts), option.score, option.leave, f"{option.equity:.1f}"
            print(_row("*" if option == turn.played else " ", *cells))
        print(flush=True)
    for player, name in enumerate(transcript.names):
        print(f"{name}: {name_summary(summarise(done, player), texts)}")


def _row(mark: str, *cells: object) -> str:
    return "  {} {:22} {:>6}  {:8} {:>6}".format(mark, *cells)
