"""The puzzle of the day, worked out from the date and the tiles alone.

Everyone must get the same one with no server. So it uses only the bundled word list, whole numbers,
and SHA-256 for chance, and it counts its attempts rather than timing them.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeVar
from zlib import crc32

from stavrolexo.core.problems import Problem, Reason
from stavrolexo.core.resources import has_asset
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.placement import Scored, rack_letters, score_placement, take
from stavrolexo.core.rules.tiles import BLANK, RACK_SIZE, TileSet
from stavrolexo.core.rules.view import View
from stavrolexo.core.study.everyday import everyday_words
from stavrolexo.core.study.plays import Found, PlayFinder, Spot
from stavrolexo.core.words.definitions import define
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play

T = TypeVar("T")

DAYS_APART_MIN = 15
"""No word is the answer twice within this many days."""
SCORE_MIN = 30
LEAD_MIN = 10
"""By how many points the answer beats every other play that the whole list allows."""

_WORTH_LEAD_MIN = 6
_FIRST_TURNS = range(5, 10)
_TURNS_MAX = 14
_GAMES_MAX = 25
_PLAYS_A_BOARD = 4
_RACKS_A_PLAY = 5
_ALIKE_MAX = 5
_REPEATS_MAX = 1
_POINTS_A_TILE = 4  # People like to lay long words, and those keep the board open.


class NoPuzzle(Reason):
    FOR_TILES = "puzzle.none_for_tiles"


class Difficulty(NamedTuple):
    name: str
    tiles: range  # How many the answer lays.
    band: int  # The rarest frequency band that its main word may be in.


_EASY = Difficulty("easy", range(4, 7), 2)
_MEDIUM = Difficulty("medium", range(5, 7), 3)
_HARD = Difficulty("hard", range(5, 7), 4)
_SEVEN = Difficulty("seven", range(7, 8), 3)
_WEEK = (_EASY, _EASY, _MEDIUM, _MEDIUM, _MEDIUM, _HARD, _SEVEN)


@dataclass(frozen=True)
class Puzzle:
    view: View
    answer: Scored


def difficulty(day: date) -> Difficulty:
    return _WEEK[day.weekday()]


@cache
def tiles_id(tile_set: TileSet) -> str:
    """Equal for sets with the same tiles, whatever they are called and in whatever order."""
    kinds = sorted(f"{kind.letter}{kind.count}:{kind.value}" for kind in tile_set.kinds)
    return " ".join([tile_set.language, *kinds])


def daily_puzzle(tile_set: TileSet, day: date) -> Puzzle:
    """Raises Problem for tiles that are too few, or too much alike, to give a puzzle."""
    # With someone's own tiles, of low values, perhaps only the bonus can make a play stand out.
    for level in (difficulty(day), _SEVEN):
        maker = _Maker(tile_set, day, level)
        for view in chain.from_iterable(maker.middle_games() for _ in range(_GAMES_MAX)):
            if puzzle := maker.puzzle_on(view):
                return puzzle
    raise Problem(NoPuzzle.FOR_TILES, tiles=tile_set.name)


class _Dice:
    """Python promises no more than `random()` to stay the same from one version to the next."""

    def __init__(self, seed: str) -> None:
        self._state = seed.encode()

    def pick(self, items: Sequence[T]) -> T:
        self._state = hashlib.sha256(self._state).digest()
        return items[int.from_bytes(self._state[:8]) % len(items)]

    def draw(self, tiles: str, count: int) -> str:
        drawn = ""
        for _ in range(count):
            drawn += self.pick(tiles)
            tiles = take(tiles, drawn[-1])
        return drawn


@cache
def _everyday_lexicon(language: str) -> Lexicon:
    return Lexicon.from_words(everyday_words(language), language)


class _Maker:
    def __init__(self, tile_set: TileSet, day: date, level: Difficulty) -> None:
        self._tile_set, self._difficulty = tile_set, level
        language = tile_set.language
        self._dice = _Dice(f"{day.isoformat()} {tiles_id(tile_set)}")
        self._everyday = PlayFinder(tile_set, _everyday_lexicon(language))
        self._whole = PlayFinder(tile_set, bundled_lexicon(language))
        self._has_glossary = has_asset(f"definitions/{language}.zip")
        tiles, rarest = self._difficulty.tiles, self._difficulty.band
        self._lengths = range(tiles.start, tiles.stop + 1)  # It may run through a tile.
        # The words are dealt out among the days, or the few that score best would keep coming.
        self._words = [
            word
            for word, band in everyday_words(language).items()
            if band <= rarest
            and len(word) in self._lengths
            and (crc32(word.encode()) + day.toordinal()) % DAYS_APART_MIN == 0
        ]

    def middle_games(self) -> Iterator[View]:
        """The later turns of two players who know only everyday words. Racks are left empty."""
        board, scores = Board(), (0, 0)
        first = self._dice.pick(_FIRST_TURNS)
        for turn in range(_TURNS_MAX):
            if len(bag := self._bag(board)) < 3 * RACK_SIZE:
                return
            self._everyday.set_board(board)
            if turn >= first:
                yield View(self._tile_set, board, "", *scores)
            if not (plays := self._everyday.plays(self._dice.draw(bag, RACK_SIZE))):
                return
            play = max(plays, key=lambda each: each.score + _POINTS_A_TILE * len(each.tiles))
            board, scores = board.with_tiles(play.tiles), (scores[1], scores[0] + play.score)

    def puzzle_on(self, view: View) -> Puzzle | None:
        """Choose the answer first, and then the rest of a rack that does not spoil it.

        `view` is the one that `middle_games` has just given.
        """
        bag = self._bag(view.board)
        if plays := sorted(self._good_plays(bag), reverse=True)[:_PLAYS_A_BOARD]:
            self._whole.set_board(view.board)
        for play in plays:
            laid = rack_letters(play.tiles)
            # Few tiles are quick to search, and if they have a rival play so has any rack of them.
            if not self._stands_out(play, laid):
                continue
            answer = score_placement(view.board, play.tiles, self._tile_set)
            if not self._has_meaning(answer.words[0].text):
                continue
            for _ in range(_RACKS_A_PLAY):
                rack = self._dice.draw(self._filled(laid, take(bag, laid)), RACK_SIZE)
                if self._is_presentable(rack, laid) and self._stands_out(play, rack):
                    return Puzzle(replace(view, rack=rack), answer)
        return None

    def _bag(self, board: Board) -> str:
        """Blanks stay in the bag: one on the rack would give the best word several spellings."""
        return "".join(sorted(View(self._tile_set, board, "").unseen.replace(BLANK, "")))

    def _good_plays(self, bag: str) -> Iterator[Found]:
        """Each of the day's words that can score well, on its best spot."""
        held = Counter(bag)
        spots = {
            length: [spot for spot in self._everyday.spots(length) if self._is_promising(spot)]
            for length in self._lengths
        }
        for word in self._words:
            fits = (self._everyday.fit(word, spot) for spot in spots[len(word)])
            play = max(filter(None, fits), default=None)
            if play and play.score >= SCORE_MIN:
                laid = rack_letters(play.tiles)
                if Counter(laid) <= held and self._may_be_held(laid):
                    yield play

    def _is_promising(self, spot: Spot) -> bool:
        free = [cell for cell in spot if not cell.letter]
        has_bonus = len(free) == RACK_SIZE or any(cell.word_factor > 1 for cell in free)
        return has_bonus and len(free) in self._difficulty.tiles

    def _has_meaning(self, word: str) -> bool:
        """It is shown with the answer. A frequent word that has none is usually a name."""
        definition = define(word, self._tile_set.language)
        return not self._has_glossary or bool(definition and definition.senses)

    def _may_be_held(self, tiles: str) -> bool:
        """Whether these could be part of a pleasant rack: vowels, consonants, and few repeats."""
        vowels = sum(letter in self._tile_set.vowels for letter in tiles)
        is_mixed = max(vowels, len(tiles) - vowels) <= _ALIKE_MAX or not self._tile_set.vowels
        return is_mixed and len(tiles) - len(set(tiles)) <= _REPEATS_MAX

    def _filled(self, tiles: str, bag: str) -> str:
        while len(tiles) < RACK_SIZE:
            suitable = [letter for letter in bag if self._may_be_held(tiles + letter)]
            tiles += self._dice.pick(suitable or bag)
            bag = take(bag, tiles[-1])
        return tiles

    def _is_presentable(self, rack: str, laid: str) -> bool:
        """Whether the tiles, in this order, spell no part of the answer and nothing rude."""
        parts = {rack[at : at + size] for size in range(3, 8) for at in range(8 - size)}
        is_rude = any(part in do_not_play(self._tile_set.language) for part in parts)
        return not is_rude and not any(part in laid for part in parts)

    def _stands_out(self, play: Found, rack: str) -> bool:
        """A rival is most often on the same squares, so the search starts there."""
        worth, squares = self._worth(play, rack), {square for square, _ in play.tiles}
        return all(
            play.score - other.score >= LEAD_MIN
            and worth - self._worth(other, rack) >= _WORTH_LEAD_MIN
            for other in self._whole.each_play(rack, squares)
            if other != play
        )

    def _worth(self, play: Found, rack: str) -> int:
        """The score, and a rough worth of the tiles kept: a strong player weighs those too."""
        kept = take(rack, rack_letters(play.tiles))
        vowels = sum(letter in self._tile_set.vowels for letter in kept)
        imbalance = max(abs(len(kept) - 2 * vowels) - 1, 0)
        repeats = len(kept) - len(set(kept))
        cheap = sum(self._tile_set.values[letter] <= 1 for letter in set(kept))
        return play.score + 2 * cheap - 2 * (len(kept) - cheap) - 3 * imbalance - 3 * repeats
