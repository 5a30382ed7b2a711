"""What must be true of any day's puzzle, judged by the rules and the word lists alone."""

from collections import Counter

from stavrolexo.core.formats.cgp import format_cgp, parse_cgp
from stavrolexo.core.rules.board import CENTRE
from stavrolexo.core.rules.placement import rack_letters, score_placement
from stavrolexo.core.study.daily import difficulty
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play, frequency_bands


def faults(puzzle, day):
    view, answer = puzzle.view, puzzle.answer
    tiles, language = view.tile_set, view.tile_set.language
    after = view.board.with_tiles(answer.tiles)
    words = {
        word
        for board in (view.board, after)
        for square, _ in board
        for word in board.words_through(square)
    }
    bands, level = frequency_bands(language), difficulty(day)
    held = Counter(view.rack + rack_letters(tuple(view.board)))
    checks = {
        "not a word": all(word in bundled_lexicon(language) for word in words),
        "a rare word": all(bands.get(word, 9) <= 4 for word in words),
        "a word that is never played": not any(word in do_not_play(language) for word in words),
        "too hard for its day": bands.get(answer.words[0].text, 9) <= level.band,
        "the wrong size for its day": len(answer.tiles) in level.tiles,
        "tiles that the set lacks": held <= Counter(tiles.tiles),
        "not a full rack": len(view.rack) == 7 and "?" not in view.rack,
        "not on the rack": Counter(rack_letters(answer.tiles)) <= Counter(view.rack),
        "miscounted": score_placement(view.board, answer.tiles, tiles) == answer,
        "not a middle game": view.board.at(CENTRE) and view.bag_size >= 7 and view.own_score > 0,
        "lost in CGP": parse_cgp(format_cgp(view), tiles) == view,
    }
    return [fault for fault, holds in checks.items() if not holds]
