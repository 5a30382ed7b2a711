"""`stavrolexo analyze`: each turn's move beside the best ones, or the best in one position."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from stavrolexo.client.cli.game_argument import open_game_argument
from stavrolexo.client.cli.options import add_json, number_between, print_json, tiles_and_words
from stavrolexo.client.cli.usage import wrong_call
from stavrolexo.client.computer.coach import Coach
from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.computer.positions import likely_tile_sets, likely_words
from stavrolexo.client.games.game_file import BadGameFile, words_for
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.text.narration import (
    column_headings,
    name_line,
    name_summary,
    name_turn,
    name_unseen,
    option_cells,
    remarks,
)
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.analysis.position import Position, check_position, read_action, read_position
from stavrolexo.core.analysis.turns import (
    Depth,
    Option,
    Question,
    TurnAnalysis,
    questions,
    summarise,
)
from stavrolexo.core.formats.notation import format_move
from stavrolexo.core.formats.transcript import Transcript
from stavrolexo.core.problems import Problem
from stavrolexo.core.words.lexicon import Lexicon

TOP = 5
TOP_MAX = 100
SECONDS_MAX = 3600


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=texts("cli.replay.file"))
    parser.add_argument("--position", metavar="CGP", help=texts("cli.analyze.position"))
    parser.add_argument("--move", metavar="MOVE", help=texts("cli.analyze.move"))
    seconds, about = (
        number_between(float, 0, SECONDS_MAX, texts=texts),
        texts("cli.analyze.seconds"),
    )
    parser.add_argument("--seconds", metavar="N", type=seconds, default=0, help=about)
    count = number_between(int, 1, TOP_MAX, texts=texts)
    about = texts("cli.analyze.top", default=TOP)
    parser.add_argument("--top", metavar="N", type=count, default=TOP, help=about)
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    if (args.file is None) == (args.position is None):
        raise wrong_call(args, texts("cli.analyze.one_of"))
    if args.position is not None:
        _analyse_position(args, texts)
    elif args.move is not None:
        raise wrong_call(args, texts("cli.analyze.move_needs_position"))
    else:
        _analyse_game(args, texts)
    return 0


def _analyse_game(args: Namespace, texts: Texts) -> None:
    game = open_game_argument(args, texts)
    if not game.may_analyse:
        raise Problem(BadGameFile.STILL_IN_PLAY)
    transcript = game.transcript
    lexicon, stands_in = words_for(game, args.words)
    turns = _analyse(questions(transcript), lexicon, args, texts)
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
        _print_game(transcript, turns, texts)


def _analyse_position(args: Namespace, texts: Texts) -> None:
    position, lexicon = _position_and_words(args)
    check_position(position)
    view = position.view
    played = None if args.move is None else read_action(args.move, view, lexicon)
    [turn] = _analyse([position.question(played)], lexicon, args, texts)
    if args.json:
        print_json({**_verdict_as_json(turn), "tiles": view.tile_set.name, "words": lexicon.name})
    else:
        scores = texts("position.scores", own=view.own_score, other=view.other_score)
        print(f"{view.rack} · {scores} · {view.tile_set.name} · {lexicon.name}")
        if view.bag_size:
            print(f"    {name_unseen(view, texts)}")
        _print_turn(turn, remarks(turn, texts)[played is None :], texts)


def _position_and_words(args: Namespace) -> tuple[Position, Lexicon]:
    if args.tiles is not None:
        tile_set, lexicon = tiles_and_words(args)
        return read_position(args.position, [tile_set]), lexicon
    settings, _ = load_settings()
    position = read_position(args.position, likely_tile_sets(settings))
    return position, likely_words(settings, position.view.tile_set, args.words)


def _analyse(
    asked: list[Question], lexicon: Lexicon, args: Namespace, texts: Texts
) -> Iterator[TurnAnalysis]:
    if not asked:
        return
    if sys.stderr.isatty():  # The first run on a computer compiles the engine.
        print(texts("analysis.starting"), file=sys.stderr)
    with Computer(asked[0].view.tile_set, lexicon, lazy=True, patient=True) as computer:
        yield from map(Coach(computer, args.top, args.seconds, by_clock=True).refined, asked)


def _turns_as_json(transcript: Transcript, found: dict[int, TurnAnalysis]) -> Iterator[object]:
    turns = ((index, event) for index, event in enumerate(transcript.events) if event.kind.is_turn)
    for number, (index, event) in enumerate(turns, 1):
        turn, move = found.get(index), event.move if transcript.is_withdrawn(index) else None
        yield {
            "turn": number,
            "player": event.player,
            "rack": event.known_rack,
            "rack_size": transcript.rack_sizes[index][event.player],
            "whole_rack": bool(turn and turn.question.is_rack_whole),
            "challenged_off": " ".join(format_move(move)) if move else None,
            **_verdict_as_json(turn),
        }


def _verdict_as_json(turn: TurnAnalysis | None) -> dict[str, object]:
    is_judged = turn and turn.played
    has_chances = turn and turn.played and turn.played.win is not None
    return {
        "exact": bool(turn and turn.exact),
        "played": _as_json(turn.played if turn else None),
        "best": [_as_json(option) for option in turn.best] if turn else [],
        "cost": round(turn.cost, 1) if turn and is_judged else None,
        "win_cost": round(turn.win_cost, 4) if turn and has_chances else None,
        "mistake": bool(turn and turn.is_mistake),
        "missed_seven_tiles": _as_json(turn.missed if turn else None),
    }


def _as_json(option: Option | None) -> object:
    if option is None:
        return None
    return {
        "move": _as_gcg(option),
        "score": option.score,
        "leave": option.leave,
        "equity": round(option.equity, 1),
        "win": None if option.win is None else round(option.win, 4),
        "line": [_as_gcg(each) for each in option.line],
    }


def _as_gcg(option: Option) -> str:
    return " ".join(format_move(option.move)) if option.move else f"-{option.exchanged}"


def _print_game(transcript: Transcript, turns: Iterable[TurnAnalysis], texts: Texts) -> None:
    done = []
    for turn in turns:
        done.append(turn)
        question = turn.question
        name, played = (
            transcript.names[question.player],
            name_turn(transcript, question.index, texts),
        )
        print(f"{question.index + 1}. {name} ({question.view.rack}): {played}")
        _print_turn(turn, remarks(turn, texts), texts)
        print(flush=True)
    for player, name in enumerate(transcript.names):
        print(f"{name}: {name_summary(summarise(done, player), texts)}")


def _print_turn(turn: TurnAnalysis, lines: list[str], texts: Texts) -> None:
    if turn.question.is_endgame:
        lines += [name_unseen(turn.question.view, texts), name_line(turn, turn.best[0], texts)]
    for line in lines:
        print("   ", line.replace("\xa0", " "))
    depth = "" if turn.depth is Depth.STATIC else f"  ({texts(f'analysis.depth.{turn.depth}')})"
    print(_row(" ", *column_headings(texts)) + depth)
    for option in turn.options(len(turn.best) + 1):
        print(_row("*" if option == turn.played else " ", *option_cells(turn, option, texts)))


def _row(mark: str, *cells: object) -> str:
    return "  {} {:22} {:>6}  {:8} {:>6} {:>5}".format(mark, *cells)
