"""Whole games played at random with an open bag, where any string of letters is a word."""

from contextlib import suppress
from random import Random

from stavrolexo.core.rules.board import CENTRE, Direction, Laid, Tile
from stavrolexo.core.rules.game import Seat, lose_turn, new_game, pass_turn, play
from stavrolexo.core.rules.placement import IllegalMove, rack_letters, take
from stavrolexo.core.rules.result import resignation, settle
from stavrolexo.core.rules.tiles import BLANK, RACK_SIZE
from stavrolexo.protocol.log.report import Report, Status
from stavrolexo.protocol.terms import Terms
from tests.core.boards import EVERY_WORD


class RandomGame:
    def __init__(self, seed, tile_set, idle_chance=0.2):
        self.random = Random(seed)
        self.idle_chance = idle_chance
        self.bag = self.random.sample(tile_set.tiles, len(tile_set.tiles))
        self.racks = (self._draw(RACK_SIZE), self._draw(RACK_SIZE))
        self.game = new_game(tile_set, self.random.choice(list(Seat)))
        self.rack_history = [self.racks]
        self.replaced = []

    def finish(self):
        while not self.game.ending:
            self.step()
        return self

    def step(self):
        seat = self.game.on_turn
        rack = self.racks[seat]
        is_idle = self.random.random() < self.idle_chance
        used = None if is_idle else self._lay(rack)
        returned = self._stay_idle(rack) if used is None else ""
        rack = take(rack, used or returned) + self._draw(self.game.turns[-1].drawn)
        self.bag = self.random.sample([*self.bag, *returned], len(self.bag) + len(returned))
        self.racks = seat.pair(rack, self.racks[seat.other])
        self.rack_history.append(self.racks)
        self.replaced.append(returned)

    def report(self, names=("Anna", "Ben"), resigned=()):
        """What an audit of this game would say."""
        result = settle(self.game, self.racks) if self.game.ending else None
        result = resignation(self.game, resigned) if resigned else result
        return Report(
            Status.VERIFIED if result else Status.UNFINISHED,
            "0123abcd",
            names,
            tuple(name.encode() for name in names),
            Terms(self.game.tile_set, "any", bytes(32), None),
            self.game,
            result,
            is_over=bool(result),
            racks=tuple(self.rack_history) if result else (),
            replaced=tuple(self.replaced) if result else (),
        )

    def _draw(self, count):
        return "".join(self.bag.pop() for _ in range(count))

    def _stay_idle(self, rack):
        if self.random.random() < 0.3:
            self.game = lose_turn(self.game)
        else:
            count = self.random.randint(0, min(len(rack), len(self.bag)))
            self.game = pass_turn(self.game, count)
        return rack[: self.game.turns[-1].replaced]

    def _lay(self, rack):
        for _ in range(30):
            tiles = self._placement(rack)
            with suppress(IllegalMove):
                self.game = play(self.game, tiles, EVERY_WORD)
                return rack_letters(tiles)
        return None

    def _placement(self, rack):
        board, direction = self.game.board, self.random.choice(list(Direction))
        square = self.random.choice([square for square, _ in board] or [CENTRE])
        square = square.step(direction, -self.random.randrange(4))
        tiles = []
        for letter in self.random.sample(rack, self.random.randint(1, len(rack))):
            while board.at(square):
                square = square.step(direction)
            shown = self.random.choice(self.game.tile_set.letters) if letter == BLANK else letter
            tiles.append(Laid(square, Tile(shown, letter == BLANK)))
            square = square.step(direction)
        return tuple(tiles)
