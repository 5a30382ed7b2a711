"""Slow and obvious answers from the rules engine, for the compiled ones to be held against."""

from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import permutations, product
from random import Random

from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.engine.player import Player
from stavrolexo.core.rules.board import SQUARES, Board, Direction, Laid, Tile
from stavrolexo.core.rules.game import IDLE_TURNS_MAX, Seat, new_game, pass_turn, play
from stavrolexo.core.rules.placement import (
    IllegalMove,
    check_words,
    rack_letters,
    score_placement,
    take,
)
from stavrolexo.core.rules.result import settle
from stavrolexo.core.rules.tiles import BLANK, RACK_SIZE, TileKind, TileSet, bundled_tile_set
from stavrolexo.core.rules.view import Play, View, view_of
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon


def tile_set(kinds, vowels=""):
    """`kinds` gives each letter's (count, value)."""
    return TileSet("test", "xx", vowels, tuple(TileKind(key, *row) for key, row in kinds.items()))


def last_tiles(board, rack, unseen, values):
    """A view whose tile set is just the tiles in sight and those given as unseen."""
    counts = Counter(rack + unseen + rack_letters(tuple(board)))
    kinds = {letter: (count, values[letter]) for letter, count in counts.items()}
    return View(tile_set(kinds), board, rack)


def player(tiles, words):
    return Player(tiles, Lexicon.from_words(words, "test"), cache_folder())


@cache
def bundled_player(name):
    tiles = bundled_tile_set(name)
    return Player(tiles, bundled_lexicon(tiles.language), cache_folder())


def random_words(random, letters, count, longest=5):
    return {"".join(random.choices(letters, k=random.randint(2, longest))) for _ in range(count)}


def all_placements(board, rack, tiles, words):
    """Try every order of every choice of tiles from every square. Return each legal one's score."""
    spellings = {
        spelling
        for count in range(1, len(rack) + 1)
        for order in set(permutations(rack, count))
        for spelling in product(*(_faces(letter, tiles) for letter in order))
    }
    found = {}
    for squares in _lines_of_empty_squares(board, len(rack), tiles):
        for spelling in spellings:
            if len(spelling) == len(squares):
                with suppress(IllegalMove):
                    move = score_placement(board, tuple(map(Laid, squares, spelling)), tiles)
                    check_words(move, words)
                    found[move.tiles] = move.score
    return found


def _faces(letter, tiles):
    return [Tile(each, True) for each in tiles.letters] if letter == BLANK else [Tile(letter)]


def _lines_of_empty_squares(board, longest, tiles):
    """Those where the rules let some letters lie, whatever they spell."""
    lines = set()
    for start, direction in product(SQUARES, Direction):
        ahead = (start.step(direction, count) for count in range(15))
        empty = [square for square in ahead if square.on_board and not board.at(square)]
        lines.update(tuple(empty[:count]) for count in range(1, longest + 1))
    for squares in lines:
        with suppress(IllegalMove):
            score_placement(board, tuple(Laid(s, Tile(tiles.letters[0])) for s in squares), tiles)
            yield squares


def minimax(placements, tiles):
    """Return a function that gives what the mover of an endgame gains with best play.

    It tries every placement and every pass, up to the sixth, with no pruning.
    """
    placements = cache(placements)

    @cache
    def gain(board, rack, other, idle_turns):
        if idle_turns == IDLE_TURNS_MAX:
            return tiles.rack_value(other) - tiles.rack_value(rack)
        if not other:
            return -2 * tiles.rack_value(rack)
        best = -gain(board, other, rack, idle_turns + 1)
        for laid, score in placements(board, rack).items():
            left = take(rack, rack_letters(laid))
            best = max(best, score - gain(board.with_tiles(laid), other, left, 0))
        return best

    return gain


def scattered_board(random, tiles, count):
    """Tiles in clumps anywhere, edges included, spelling whatever they happen to."""
    cells, square = {}, random.choice(SQUARES)
    while len(cells) < count:
        cells[square] = Tile(
            random.choice(tiles.letters), tiles.has_blanks and random.random() < 0.2
        )
        square = square.step(random.choice(list(Direction)), random.choice((-1, 1, 1, 2)))
        if not square.on_board:
            square = random.choice(SQUARES)
    return Board().with_tiles(tuple(map(Laid, cells, cells.values())))


class RefereedGame:
    """A game under the rules engine, which refuses any move that is not legal."""

    def __init__(self, tiles, words, seed):
        self.words, self.random = words, Random(seed)
        self.bag = self.random.sample(tiles.tiles, len(tiles.tiles))
        self.racks = [self._draw(RACK_SIZE), self._draw(RACK_SIZE)]
        self.game = new_game(tiles, Seat.HOST)

    @property
    def view(self):
        return view_of(self.game, self.game.on_turn, self.racks[self.game.on_turn])

    @property
    def result(self):
        return settle(self.game, tuple(self.racks))

    def act(self, action):
        seat = self.game.on_turn
        if isinstance(action, Play):
            self.game = play(self.game, action.tiles, self.words)
            used, returned = rack_letters(action.tiles), ""
        else:
            take(self.racks[seat], action.letters)
            self.game = pass_turn(self.game, len(action.letters))
            used = returned = action.letters[: self.game.turns[-1].replaced]
        self.racks[seat] = take(self.racks[seat], used) + self._draw(self.game.turns[-1].drawn)
        self.bag = self.random.sample([*self.bag, *returned], len(self.bag) + len(returned))

    def until(self, bag_size, choose):
        """Play until the bag holds no more than this."""
        while self.game.bag_size > bag_size:
            self.act(choose(self.view))
        return self

    def finish(self, choose):
        while not self.game.ending:
            self.act(choose(self.view))
        return self

    def _draw(self, count):
        return "".join(self.bag.pop() for _ in range(count))
