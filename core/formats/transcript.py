"""A game written down line by line, whether it was played here or in another program.

Players are numbered 0 and 1, as a score sheet lists them. Points and totals are kept as written,
because other programs play by other rules.
"""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.placement import Scored, rack_letters
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet
from stavrolexo.core.rules.view import Action, Pass, Play, View


class EventKind(StrEnum):
    PLAY = "play"
    EXCHANGE = "exchange"
    PASS = "pass"
    TIMEOUT = "timeout"
    WITHDRAWN = "withdrawn"  # The play before it was challenged off the board.
    CHALLENGE = "challenge"
    TIME_PENALTY = "time_penalty"
    WENT_OUT = "went_out"  # Gains for the tiles left on the other rack.
    LEFTOVER = "leftover"  # Loses for the tiles left on one's own.

    @property
    def is_turn(self) -> bool:
        return self in (EventKind.PLAY, EventKind.EXCHANGE, EventKind.PASS, EventKind.TIMEOUT)


@dataclass(frozen=True)
class Event:
    player: int
    kind: EventKind
    rack: str = ""  # As much of it as is known.
    points: int = 0
    total: int = 0
    move: Scored | None = None
    letters: str = ""  # Exchanged, or left over at the end.
    exchanged: int = 0  # How many tiles, which is known even when `letters` are not.
    notes: tuple[str, ...] = ()

    @property
    def action(self) -> Action | None:
        """What the player chose, if this is a turn and the choice is known."""
        if self.move:
            return Play(self.move.tiles)
        is_known = self.kind.is_turn and len(self.letters) == self.exchanged
        return Pass(self.letters) if is_known else None

    @property
    def known_rack(self) -> str:
        """The written rack, with any tile that the turn used and the writer left out."""
        used = rack_letters(self.move.tiles) if self.move else self.letters
        missing = "".join((Counter(used) - Counter(self.rack)).elements())
        return self.rack + missing if len(self.rack + missing) <= RACK_SIZE else used


@dataclass(frozen=True)
class ReplayPosition:
    tile_set: TileSet
    board: Board
    racks: tuple[str, str] = ("", "")
    scores: tuple[int, int] = (0, 0)
    idle_turns: int = 0

    def view(self, player: int) -> View:
        own, other = self.scores[player], self.scores[1 - player]
        return View(self.tile_set, self.board, self.racks[player], own, other, self.idle_turns)


@dataclass(frozen=True)
class Transcript:
    tile_set: TileSet
    names: tuple[str, str]
    events: tuple[Event, ...] = ()
    last_racks: tuple[str, str] = ("", "")  # Of a game that stops before its tiles are counted.
    resigned: tuple[int, ...] = ()
    title: str = ""
    description: str = ""
    game_id: str = ""
    words_name: str = ""
    notes: tuple[str, ...] = ()  # Those that come before the first move.
    start: ReplayPosition | None = None  # Of a game that was played on from a position.

    @cached_property
    def positions(self) -> tuple[ReplayPosition, ...]:
        """The position before each event, and then the one after the last."""
        positions = [self.start or ReplayPosition(self.tile_set, Board())]
        before_play = positions[0]
        for event in self.events:
            before_play = positions[-1] if event.move else before_play
            positions.append(_after(positions[-1], event, before_play))
        pairs = zip(positions, self._racks(), strict=True)
        return tuple(replace(position, racks=racks) for position, racks in pairs)

    @property
    def scores(self) -> tuple[int, int]:
        return self.positions[-1].scores

    @property
    def result(self) -> float | None:
        """1 if player 0 won, 0 if they lost and a half for a draw. None until the game is over."""
        if self.resigned:
            return 0.5 if len(self.resigned) > 1 else float(self.resigned[0])
        if not any(each.kind in (EventKind.WENT_OUT, EventKind.LEFTOVER) for each in self.events):
            return None
        first, second = self.scores
        return 0.5 if first == second else float(first > second)

    @cached_property
    def rack_sizes(self) -> tuple[tuple[int, int], ...]:
        """How many tiles each player held in each of `positions`, however few were written down."""
        sizes, bag_size = self._dealt()
        found, before_play = [(sizes[0], sizes[1])], (sizes, bag_size)
        for event in self.events:
            if event.move:
                before_play, laid = (sizes.copy(), bag_size), len(event.move.tiles)
                drawn = min(laid, bag_size)
                sizes[event.player] += drawn - laid
                bag_size -= drawn
            elif event.kind is EventKind.WITHDRAWN:
                sizes, bag_size = before_play
            found.append((sizes[0], sizes[1]))
        return tuple(found)

    def is_withdrawn(self, index: int) -> bool:
        """Whether `events[index]` is a play that was then challenged off the board."""
        return any(each.kind is EventKind.WITHDRAWN for each in self.events[index + 1 : index + 2])

    def player_to_move(self, index: int) -> int:
        """Whose turn comes next in `positions[index]`."""
        turns = [(at, event) for at, event in enumerate(self.events) if event.kind.is_turn]
        after_last = 1 - turns[-1][1].player if turns else 0
        return next((event.player for at, event in turns if at >= index), after_last)

    def _dealt(self) -> tuple[list[int], int]:
        """The sizes of the racks and of the bag at the start."""
        start = self.positions[0]
        left = len(self.tile_set.tiles) - len(tuple(start.board))
        if left >= 2 * RACK_SIZE:
            return [RACK_SIZE, RACK_SIZE], left - 2 * RACK_SIZE
        first = max(len(start.racks[0]), left - RACK_SIZE)  # The board cannot say who has more.
        return [first, left - first], 0

    def _racks(self) -> list[tuple[str, str]]:
        """A waiting player holds the rack of their next turn, so read from the end."""
        held = list(self.last_racks)
        for event in self.events:
            if event.kind is EventKind.LEFTOVER:
                held[event.player] = event.letters
            elif event.kind is EventKind.WENT_OUT:
                held[1 - event.player] = event.letters
        racks = [(held[0], held[1])]
        for event in reversed(self.events):
            if event.kind.is_turn:
                held[event.player] = event.known_rack
            racks.append((held[0], held[1]))
        return racks[::-1]


def _after(position: ReplayPosition, event: Event, before_play: ReplayPosition) -> ReplayPosition:
    first, second = position.scores
    position = replace(
        position, scores=(first, event.total) if event.player else (event.total, second)
    )
    if event.move:
        return replace(position, board=position.board.with_tiles(event.move.tiles), idle_turns=0)
    if event.kind is EventKind.WITHDRAWN:
        return replace(position, board=before_play.board, idle_turns=before_play.idle_turns + 1)
    return replace(position, idle_turns=position.idle_turns + event.kind.is_turn)
