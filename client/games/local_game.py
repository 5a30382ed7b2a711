"""A game with every tile known to one program: it can start anywhere, and go backwards.

A signed log can do neither, and must not learn to. These games obey the same rules, but nothing
in them is signed, so they are never called verified.
"""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from random import SystemRandom
from typing import NamedTuple

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.rules.game import Game, Seat, TurnKind, lose_turn, new_game, pass_turn, play
from stavrolexo.core.rules.placement import rack_letters, take
from stavrolexo.core.rules.result import Result, resignation, settle
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet
from stavrolexo.core.rules.view import Action, Pass, Play, View, view_of
from stavrolexo.protocol.log.report import Report


class BadStart(Reason):
    TOO_MANY = "local_game.too_many"
    OVER = "local_game.over"


class Position(NamedTuple):
    game: Game
    racks: tuple[str, str]


class LocalTurn(NamedTuple):
    action: Action | None  # None if the clock ran out.
    drawn: str = ""

    @property
    def returned(self) -> str:
        """The tiles that went back into the bag."""
        return self.action.letters if isinstance(self.action, Pass) and self.drawn else ""


class _AnyWord:
    """A turn's words were checked when it was taken."""

    def __contains__(self, word: object) -> bool:
        return True


@dataclass(frozen=True)
class LocalGame:
    start: Position
    bag: str  # As it is now. Tiles are drawn from the front.
    turns: tuple[LocalTurn, ...] = ()
    resigned: Seat | None = None

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """Before each turn, and after the last. Raises IllegalMove if a turn is impossible."""
        positions = [self.start]
        for turn in self.turns:
            game, racks = positions[-1]
            after, seat = _advance(game, turn.action, _AnyWord()), game.on_turn
            used = rack_letters(turn.action.tiles) if isinstance(turn.action, Play) else ""
            rack = take(racks[seat], used + turn.returned) + turn.drawn
            positions.append(Position(after, seat.pair(rack, racks[seat.other])))
        return tuple(positions)

    @property
    def game(self) -> Game:
        return self.positions[-1].game

    @property
    def racks(self) -> tuple[str, str]:
        return self.positions[-1].racks

    @property
    def result(self) -> Result | None:
        if self.game.ending:
            return settle(self.game, self.racks)
        return None if self.resigned is None else resignation(self.game, [self.resigned])

    @property
    def is_whole(self) -> bool:
        """Whether every tile of the set is in exactly one place, and no rack was ever wrong."""
        sizes_agree = all(
            tuple(map(len, racks)) == game.rack_sizes for game, racks in self.positions
        )
        held = rack_letters(tuple(self.game.board)) + "".join(self.racks) + self.bag
        return sizes_agree and Counter(held) == Counter(self.game.tile_set.tiles)

    def view(self, seat: Seat) -> View:
        return view_of(self.game, seat, self.racks[seat])

    def after(self, action: Action | None, words: Container[str]) -> "LocalGame":
        """The game after the player on turn acts, or raise IllegalMove."""
        if action:
            used = rack_letters(action.tiles) if isinstance(action, Play) else action.letters
            take(self.racks[self.game.on_turn], used)
        count = _advance(self.game, action, words).turns[-1].drawn
        turn, bag = LocalTurn(action, self.bag[:count]), self.bag[count:]
        bag = _shuffled(bag + turn.returned) if turn.returned else bag
        return replace(self, bag=bag, turns=(*self.turns, turn))

    def before_last_turn_of(self, seat: Seat) -> "LocalGame":
        """Drawn tiles go back on top of the bag, so the same move would draw them again."""
        own = (at for at, turn in enumerate(self.game.turns) if turn.seat is seat)
        return self.rewound(max(own, default=len(self.turns)))

    def rewound(self, turns: int) -> "LocalGame":
        bag = self.bag
        for turn in reversed(self.turns[turns:]):
            bag = turn.drawn + take(bag, turn.returned)
        return LocalGame(self.start, bag, self.turns[:turns])

    def restarted(self) -> "LocalGame":
        """The same start, with the bag shuffled afresh."""
        return LocalGame(self.start, _shuffled(self.rewound(0).bag))


def dealt(tile_set: TileSet, first: Seat | None = None) -> LocalGame:
    """A new game. With no `first`, who starts is drawn by lot."""
    tiles = _shuffled("".join(tile_set.tiles))
    first = SystemRandom().choice(list(Seat)) if first is None else first
    racks = tiles[:RACK_SIZE], tiles[RACK_SIZE : 2 * RACK_SIZE]
    return LocalGame(Position(new_game(tile_set, first), racks), tiles[2 * RACK_SIZE :])


def from_position(view: View, other_rack: str = "") -> LocalGame:
    """The host holds `view` and is on turn. Racks that are short are filled from the bag."""
    placed = Counter(rack_letters(tuple(view.board)) + view.rack + other_rack)
    tiles = Counter(view.tile_set.tiles)
    if surplus := placed - tiles:
        raise Problem(BadStart.TOO_MANY, letters=sorted(surplus))
    bag = _shuffled("".join((tiles - placed).elements()))
    # Near the end there are not seven for each, and the other rack is all that is unseen.
    to_other = RACK_SIZE - len(other_rack)
    other, bag = other_rack + bag[:to_other], bag[to_other:]
    to_own = RACK_SIZE - len(view.rack)
    own, bag = view.rack + bag[:to_own], bag[to_own:]
    game = opening_game(view, Seat.HOST, (own, other))
    if game.ending:
        raise Problem(BadStart.OVER)
    return LocalGame(Position(game, (own, other)), bag)


def opening_game(view: View, first: Seat, racks: tuple[str, str]) -> Game:
    """A game with no turns yet, in which `first` faces the board and scores of `view`."""
    off_board = len(view.tile_set.tiles) - len(tuple(view.board))
    sizes = len(racks[0]), len(racks[1])
    scores = first.pair(view.own_score, view.other_score)
    bag_size = off_board - sum(sizes)
    return Game(view.tile_set, first, bag_size, view.board, scores, sizes, view.idle_turns)


def from_report(report: Report) -> LocalGame:
    """The same game, turn for turn, given a report in which both players' racks are open."""
    assert report.game is not None
    game, racks, turns = report.game, report.racks, []
    for at, turn in enumerate(game.turns):
        action: Action | None = Play(turn.move.tiles) if turn.move else Pass(report.replaced[at])
        drawn = racks[at + 1][turn.seat][-turn.drawn :] if turn.drawn else ""
        turns.append(LocalTurn(None if turn.kind is TurnKind.TIMEOUT else action, drawn))
    first = game.turns[0].seat if game.turns else game.on_turn
    # Nobody has seen the order of what is left, so any order is as fair.
    bag = _shuffled(View(game.tile_set, game.board, "".join(racks[-1])).unseen)
    return LocalGame(Position(new_game(game.tile_set, first), racks[0]), bag, tuple(turns))


def _advance(game: Game, action: Action | None, words: Container[str]) -> Game:
    if isinstance(action, Play):
        return play(game, action.tiles, words)
    return pass_turn(game, len(action.letters)) if action else lose_turn(game)


def _shuffled(letters: str) -> str:
    return "".join(SystemRandom().sample(letters, len(letters)))
