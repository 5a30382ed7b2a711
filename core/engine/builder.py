"""Gathers what compiled code needs for one tile set and word list, building only what is asked."""

import hashlib
import math
from collections import defaultdict
from functools import cached_property
from pathlib import Path

import numpy as np

from stavrolexo.core.engine.codebook import Codebook, pack, square_number, square_numbers
from stavrolexo.core.engine.data.anagrams import BLANKS_MAX, build_anagrams
from stavrolexo.core.engine.data.array_cache import cached_arrays
from stavrolexo.core.engine.data.engine_data import EngineData, LookupTables
from stavrolexo.core.engine.data.gaddag_build import build_gaddag, row_order
from stavrolexo.core.engine.data.squares import DOWN, LINE
from stavrolexo.core.engine.data.word_map import build_word_map
from stavrolexo.core.engine.jit.compiling import keep_machine_code_in, source_digest
from stavrolexo.core.engine.jit.memory import release_memory
from stavrolexo.core.engine.jit.structs import Array, new
from stavrolexo.core.engine.learned import install_learned, learned_for
from stavrolexo.core.engine.leaves import install_leaves, leaves_for
from stavrolexo.core.engine.movegen.grades import EVERYDAY, OFFENSIVE, RARE, build_grades
from stavrolexo.core.engine.movegen.policies import score_percent
from stavrolexo.core.engine.movegen.position import Position, set_board
from stavrolexo.core.engine.movegen.workspace import MovePolicy
from stavrolexo.core.rules import board
from stavrolexo.core.rules.tiles import BLANK, RACK_SIZE, TileSet
from stavrolexo.core.rules.view import View
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.core.words.vocabulary import do_not_play, frequency_bands

SEED_MASK = (1 << 63) - 1


class EngineBuilder:
    def __init__(self, tile_set: TileSet, lexicon: Lexicon, cache: Path | None) -> None:
        """With a `cache` folder, compiled code and the word graph are kept for the next run."""
        if cache is not None:
            keep_machine_code_in(cache)
        self.tile_set = tile_set
        self.codebook = Codebook(tile_set.letters)
        self._lexicon = lexicon
        self._blanks = min(tile_set.tiles.count(BLANK), BLANKS_MAX)
        recipe = f"{source_digest()} {self.codebook.alphabet} {self._blanks}".encode()
        name = hashlib.sha256(recipe + lexicon.digest).hexdigest()[:24]
        graph, anagrams, word_map = cached_arrays(cache, name, self._build_words)
        self.data = EngineData(graph, anagrams, self._grades({}), self._tables(), word_map)

    def data_for(self, *policies: MovePolicy) -> EngineData:
        """The data with as much vocabulary as these policies look at."""
        grade_max = min(policy.grade_max for policy in policies)
        if grade_max < RARE:
            return self._everyday_data
        return self._polite_data if grade_max < OFFENSIVE else self.data

    def position_for(self, view: View, seed: int = 0) -> Position:
        """The position with its player in seat 0, and the unseen tiles in no telling order."""
        position = new(Position)
        squares = np.array([square_number(square) for square, _ in view.board], np.int64)
        tiles = np.array([self.codebook.tile_number(tile) for _, tile in view.board], np.int64)
        set_board(self.data, position, squares, tiles)
        unseen = self.codebook.encode(view.unseen)
        other_rack, bag = unseen[:RACK_SIZE], unseen[RACK_SIZE:]
        position.racks[:] = pack(self.codebook.encode(view.rack)), pack(other_rack)
        position.scores[:] = view.own_score, view.other_score
        position.bag[: len(bag)] = bag
        position.bag_size, position.idle_turns, position.luck = (
            len(bag),
            view.idle_turns,
            seed & SEED_MASK,
        )
        if view.last_turn and (played := view.last_turn.move):
            laid = square_numbers(position.grid, played.tiles)
            last = position.last_play
            last.line, last.score = laid[0] // LINE, played.score
            last.columns = sum(1 << square % LINE for square in laid)
        return position

    def opening_position(self) -> Position:
        """One to compile with."""
        return self.position_for(View(self.tile_set, board.Board(), self.tile_set.tiles[:2]))

    @cached_property
    def _polite_data(self) -> EngineData:
        banned = dict.fromkeys(do_not_play(self.tile_set.language), OFFENSIVE)
        return self.data._replace(grades=self._grades(banned))

    @cached_property
    def _everyday_data(self) -> EngineData:
        language = self.tile_set.language
        grades = {word: _grade(word, band) for word, band in frequency_bands(language).items()}
        commonest = [word for word, band in grades.items() if band == 0]
        if 2 * sum(word in self._lexicon for word in commonest) <= len(commonest):
            # The bands say little about this list, so its short words stand in for common ones.
            grades = {word: max(0, len(word) - 5) for word in self._lexicon if len(word) <= 8}
        grades |= dict.fromkeys(do_not_play(language), OFFENSIVE)
        return self.data._replace(grades=self._grades(grades))

    def _grades(self, grades: dict[str, int]) -> Array:
        by_grade = defaultdict(list)
        for word, grade in grades.items():
            by_grade[grade].append(word)
        return build_grades(
            {grade: self.codebook.spell(words) for grade, words in by_grade.items()}
        )

    def _build_words(self) -> tuple[Array, Array, Array]:
        spellings = self.codebook.spell(self._lexicon)
        spellings = spellings[row_order(spellings)]
        graph = build_gaddag(spellings)
        tables = graph, build_anagrams(spellings, self._blanks), build_word_map(spellings)
        del spellings
        release_memory()
        return tables

    def _tables(self) -> LookupTables:
        tables = new(LookupTables)
        tables.score_percent = score_percent(self.tile_set)
        tables.value_max = max(self.tile_set.values.values())
        tables.letter_count = len(self.codebook.alphabet)
        for kind in self.tile_set.kinds:
            number = self.codebook.numbers[kind.letter]
            tables.values[number] = kind.value
            tables.tile_percents[number] = math.ceil(100 * kind.count / len(self.tile_set.tiles))
        for square in board.SQUARES:
            premium = board.premium_at(square)
            both = [square_number(square), DOWN + square_number(board.Square(*square[::-1]))]
            tables.letter_premiums[both] = premium.letter_factor
            tables.word_premiums[both] = premium.word_factor
            by_word = premium.word_factor + 1 if premium.word_factor > 1 else 0
            tables.premium_kinds[both] = by_word or premium.letter_factor - 1
        install_learned(learned_for(self.tile_set), self.codebook, tables)
        install_leaves(leaves_for(self.tile_set), self.tile_set, self.codebook, tables)
        return tables


def _grade(word: str, band: int) -> int:
    """Text counts abbreviations and scraps as short words, so those seem commoner than they are."""
    stretched = {2: 3 * band, 3: 3 * band // 2}.get(len(word), band)
    return max(band, min(stretched, EVERYDAY))
