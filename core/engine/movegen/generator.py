"""The move generator: fill slots from the rack, best bound first, until no bound is good enough.

For each slot it picks the subsets of the rack that could beat the best moves so far, asks the
anagram filter which of them may spell a word there, and reads those words from the word map.
"""

from stavrolexo.core.engine.data.anagrams import letter_key, may_spell
from stavrolexo.core.engine.data.engine_data import POINT, EngineData
from stavrolexo.core.engine.data.racks import BLANK, LETTER, select_tiles
from stavrolexo.core.engine.data.word_map import TAG_SHIFT, home_row, tag_of
from stavrolexo.core.engine.jit.bits import count_bits, next_choice
from stavrolexo.core.engine.jit.compiling import kernel
from stavrolexo.core.engine.jit.structs import Array
from stavrolexo.core.engine.movegen.grades import OFFENSIVE, forms_known_words
from stavrolexo.core.engine.movegen.grid import NO_CROSS_WORD, Grid
from stavrolexo.core.engine.movegen.openings import opening_worth
from stavrolexo.core.engine.movegen.shortlist import admit
from stavrolexo.core.engine.movegen.slots import (
    ANY_TILES,
    NO_SLOT,
    Slot,
    bucket_of,
    find_slots,
)
from stavrolexo.core.engine.movegen.style import dullness
from stavrolexo.core.engine.movegen.subsets import ANY, HOPELESS, WORDS, may_form_word
from stavrolexo.core.engine.movegen.workspace import Search

_EACH_BYTE = 0x01010101010101
_TOP_BITS = _EACH_BYTE << 7


@kernel
def find_placements(data: EngineData, grid: Grid, search: Search, moves: Array, lines: int) -> None:
    """Put the best placements in `lines` on the shortlist. The rack's subsets are listed."""
    policy, found = search.policy, search.found
    find_slots(data.tables, grid, search.subsets, found, lines)
    left, bucket = found.slot_count, found.top_bucket
    while left and bucket >= bucket_of(_floor(search)):
        index = found.buckets[bucket]
        while index != NO_SLOT:
            slot = found.slots[index]
            index = slot.next_in_bucket
            left -= 1
            if policy.tiles_min <= slot.tile_count <= policy.tiles_max:
                for place in range(_pick_subsets(data, search, slot)):
                    search.subset = subset = search.picked[place]
                    key = search.subsets.keys[subset] + slot.board_key
                    blanks = count_bits(subset & search.subsets.places[BLANK])
                    _name_blanks(data, grid, search, moves, slot, key, blanks, 1)
        bucket -= 1


@kernel
def _floor(search: Search) -> int:
    """What the score and leave of a move must beat."""
    return HOPELESS if search.policy.takes_census else search.shortlist.floor - search.opening_max


@kernel
def _pick_subsets(data: EngineData, search: Search, slot: Slot) -> int:
    """List in `picked` the subsets that may both beat the floor and spell a word here.

    The tests are counted, not branched on: no processor could predict them.
    """
    subsets, picked, size = search.subsets, search.picked, slot.tile_count
    kind = ANY if slot.end - slot.start > size else WORDS
    wanted = _floor(search) - slot.fixed_points * POINT
    needs, premium = slot.needs, slot.word_premium
    extra_points, extra_counts = slot.extra_points, slot.extra_counts
    promising = 0
    for index in range(subsets.listed_count[kind, size]):
        subset = subsets.listed[kind, size, index]
        extra = min(extra_points, extra_counts * subsets.top_value[subset])
        points = premium * subsets.points[subset] + extra
        is_enough = points * POINT + subsets.leave[subsets.whole ^ subset] > wanted
        # A byte carries into its top bit if the subset has a tile for that square.
        fits = ((needs & subset * _EACH_BYTE) + ANY_TILES) & _TOP_BITS == _TOP_BITS
        picked[promising] = subset
        promising += is_enough & fits
    if kind == WORDS:
        return promising
    spelling = 0
    for index in range(promising):
        picked[spelling] = subset = picked[index]
        spelling += may_form_word(data, subsets, subset, slot.board_key)
    return spelling


@kernel
def _name_blanks(
    data: EngineData,
    grid: Grid,
    search: Search,
    moves: Array,
    slot: Slot,
    key: int,
    blanks: int,
    lowest: int,
) -> None:
    """Read the words of a key for each choice of letters, from `lowest` up, for its blanks."""
    if not blanks:
        _read_words(data, grid, search, moves, slot, key)
        return
    for letter in range(lowest, data.tables.letter_count + 1):
        named = key - letter_key(BLANK) + letter_key(letter)
        if may_spell(data.anagrams, named):
            _name_blanks(data, grid, search, moves, slot, named, blanks - 1, letter)


@kernel
def _read_words(
    data: EngineData, grid: Grid, search: Search, moves: Array, slot: Slot, key: int
) -> None:
    words, length = data.word_map, slot.end - slot.start
    row, tag = home_row(words, key), tag_of(key)
    while words[row, 1]:
        if words[row, 1] >> TAG_SHIFT == tag:
            letters, fits, spelled = words[row, 0], 1, 0
            for place in range(length):
                letter = search.word[place] = letters & LETTER
                fits &= grid.cross_letters[slot.start + place] >> letter
                spelled += letter_key(letter)
                letters = words[row, 1] if place == 7 else letters >> 8
            if fits and spelled == key:
                _lay_word(data, grid, search, moves, slot)
        row += 1


@kernel
def _lay_word(data: EngineData, grid: Grid, search: Search, moves: Array, slot: Slot) -> None:
    """Offer `search.word` once for each way of putting the subset's blanks among its letters."""
    tables, subsets = data.tables, search.subsets
    blanks = search.subset & subsets.places[BLANK]
    as_blanks = (1 << count_bits(blanks)) - 1  # A bit for each tile laid.
    while as_blanks < 1 << slot.tile_count:
        score, tiles, key, laid, first_empty = slot.fixed_points, 0, 0, 0, 0
        for square in range(slot.start, slot.end):
            if grid.tiles[square]:
                continue
            tile = search.word[square - slot.start] | BLANK * ((as_blanks >> laid) & 1)
            times = slot.word_premium
            if grid.cross_points[square] != NO_CROSS_WORD:
                times += tables.word_premiums[square]
            score += times * tables.letter_premiums[square] * tables.values[tile]
            key += letter_key(min(tile, BLANK))
            tiles |= tile << 8 * laid
            first_empty = first_empty or square
            laid += 1
        if key == subsets.keys[search.subset]:
            _offer(data, grid, search, moves, first_empty, tiles, score, slot.end - slot.start)
        if not blanks:
            return
        as_blanks = next_choice(as_blanks)


@kernel
def _offer(
    data: EngineData,
    grid: Grid,
    search: Search,
    moves: Array,
    square: int,
    tiles: int,
    score: int,
    length: int,
) -> None:
    policy, subsets = search.policy, search.subsets
    search.census.placements += 1
    search.census.score_sum += score
    kept = subsets.whole ^ search.subset
    equity = min(score, 2 * search.target_score - score) * POINT + subsets.leave[kept]
    if equity + search.opening_max <= search.shortlist.floor:
        return
    if search.recording:
        subsets.leave[kept] -= equity
        return
    opening = 0
    if search.values_openings:
        opening = opening_worth(data, grid, square, tiles, search.openings)
    elif policy.usual_score:
        equity -= dullness(grid, search.word, length)
    if equity + opening <= search.shortlist.floor:
        return
    if policy.grade_max < OFFENSIVE and not forms_known_words(
        data.grades, grid, square, tiles, policy.grade_max
    ):
        return
    move = search.shortlist.newcomer
    move.square, move.tiles, move.kept = square, tiles, select_tiles(subsets.rack, kept)
    move.score, move.opening, move.equity = score, opening, equity + opening
    admit(search.shortlist, moves)
