"""The words that nearly everyone knows, and that suit a puzzle for the whole family."""

from collections.abc import Mapping
from functools import cache

from stavrolexo.core.resources import asset_text, has_asset
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play, frequency_bands

# Short words are often counted as frequent when they are really names or abbreviations.
_RAREST_BAND_BY_LENGTH = {2: 1, 3: 3}
_RAREST_BAND = 4
_UNRANKED_LETTERS_MAX = 8


@cache
def everyday_words(language: str) -> Mapping[str, int]:
    """Each with its frequency band, in alphabetical order.

    In a language that has no bands, every word that is not long counts as common.
    """
    lexicon, unwanted = bundled_lexicon(language), do_not_play(language)
    bands = frequency_bands(language) or {
        word: 0 for word in lexicon if len(word) <= _UNRANKED_LETTERS_MAX
    }
    grim = _grim_stems(language)
    return {
        word: band
        for word, band in sorted(bands.items())
        if band <= _RAREST_BAND_BY_LENGTH.get(len(word), _RAREST_BAND)
        and word not in unwanted
        and not f"{word}.".startswith(grim)
    }


def _grim_stems(language: str) -> tuple[str, ...]:
    name = f"puzzles/{language}.left-out.txt"
    lines = asset_text(name).splitlines() if has_asset(name) else []
    return tuple(stem for line in lines if not line.startswith("#") for stem in line.split())
