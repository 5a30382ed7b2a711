"""The positions that the search starts from, and the plays that either seat may try in them."""

from functools import cache
from itertools import count
from random import Random

from stavrolexo.core.rules.placement import score_placement
from stavrolexo.core.rules.view import Pass, Play, View
from tests.protocol.session_pair import (
    GUEST,
    HOST,
    TOY_WORDS,
    SessionPair,
    some_move,
    toy_tiles,
    view_for,
)

NON_WORD = "CC"
TILES = toy_tiles(6)
WORDS = frozenset(TOY_WORDS)


def _tries(view, words):
    rng = Random(0)
    moves = (some_move(view, words, rng) for _ in range(60))
    return (move for move in moves if isinstance(move, Play))


@cache
def _plays(board, rack):
    view = View(TILES, board, rack)

    def is_non_word(play):
        return NON_WORD in (each.text for each in score_placement(board, play.tiles, TILES).words)

    longest = max(_tries(view, WORDS), key=lambda play: len(play.tiles), default=None)
    found = {"plays": longest}
    found["plays a non-word"] = next(filter(is_non_word, _tries(view, WORDS | {NON_WORD})), None)
    return {name: play for name, play in found.items() if play}


def turns_for(view):
    """A turn of each kind, by name. The play uses as many tiles as it can, so it may go out."""
    plays = _plays(view.board, view.rack)
    replaces = {"replaces a tile": Pass(view.rack[:1])} if view.bag_size else {}
    return {**plays, **replaces, "passes": Pass()}


def _opened(pair):
    pair.deliver(HOST).do(HOST, "tick").deliver(GUEST).deliver(HOST).deliver(GUEST)
    return pair.do(GUEST, "tick").deliver(HOST)


def _middle(pair):
    """The guest is on turn, and so makes the first pass of any reshuffle too."""
    return pair.turn_of(GUEST).move().replace(1)


def _word_asked(pair):
    return _middle(pair).move(Pass()).do(HOST, "ask_words", (NON_WORD,)).settle()


def _five_idle(pair):
    while pair[HOST].state.game.idle_turns < 5:
        pair.move(Pass())
    return pair


def _last_tiles(pair):
    def can_go_out():
        view = view_for(pair[pair.settle().mover])
        return len(turns_for(view)["plays"].tiles) == len(view.rack)

    while not can_go_out():
        pair.move()
    return pair


STARTS = {
    "opening": _opened,
    "middle": _middle,
    "word asked": _word_asked,
    "five idle turns": lambda pair: _five_idle(pair.move()),
    "last tiles": _last_tiles,
    "last tiles and five idle turns": lambda pair: _five_idle(_last_tiles(pair)),
}


def start(name, rules, turn_seconds):
    return STARTS[name](_dealt(_seed(rules, turn_seconds), rules, turn_seconds))


def _dealt(seed, rules, turn_seconds):
    return SessionPair(seed, tile_set=TILES, rounds=12, turn_seconds=turn_seconds, rules=rules)


@cache
def _seed(rules, turn_seconds):
    """The first with which both players have a turn of every kind in the middle of the game."""

    def suits(seed):
        pair = _middle(_dealt(seed, rules, turn_seconds))
        return all(len(turns_for(view_for(pair[seat]))) == 4 for seat in (HOST, GUEST))

    return next(filter(suits, count()))
