"""`stavrolexo score`: judge one move in a position."""

from argparse import ArgumentParser, Namespace

from stavrolexo.client.cli.options import add_json, print_json, tiles_and_words
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.formats.cgp import parse_cgp
from stavrolexo.core.formats.notation import parse_move
from stavrolexo.core.rules.placement import (
    IllegalMove,
    check_words,
    rack_letters,
    score_placement,
    take,
)
from stavrolexo.core.rules.tiles import BLANK


def add_arguments(parser: ArgumentParser, texts: Texts) -> None:
    parser.add_argument("cgp", metavar="CGP", help=texts("cli.score.cgp"))
    parser.add_argument("square", metavar="SQUARE", help=texts("cli.score.square"))
    parser.add_argument("word", metavar="TILES", help=texts("cli.score.word"))
    add_json(parser, texts)


def run(args: Namespace, texts: Texts) -> int:
    sample = "".join(args.cgp.split()[:2]) + args.word
    has_blank = any(map(str.islower, sample))
    tile_set, lexicon = tiles_and_words(args, sample + BLANK * has_blank)
    view = parse_cgp(args.cgp, tile_set)
    try:
        tiles = parse_move(view.board, args.square, args.word, tile_set)
        move = score_placement(view.board, tiles, tile_set)
        if view.rack:  # A position with no rack asks about the board alone.
            take(view.rack, rack_letters(tiles))
        check_words(move, lexicon)
    except IllegalMove as refusal:
        message = texts.explain(refusal)
        if args.json:
            reason, words = refusal.reason.code, refusal.words
            print_json({"legal": False, "reason": reason, "words": words, "message": message})
        else:
            print(message)
        return 1
    if args.json:
        print_json({"legal": True, "score": move.score, "words": [w.text for w in move.words]})
    else:
        parts = [f"{word.text} {word.score}" for word in move.words]
        parts += [texts("cli.score.bonus", points=move.bonus)] if move.bonus else []
        print(texts("cli.score.total", count=move.score, parts=parts))
    return 0
