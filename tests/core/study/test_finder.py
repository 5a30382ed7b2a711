import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.study.finder import anagrams, hooks, matches
from stavrolexo.core.study.query import (
    BadQuery,
    read_pattern,
    read_rack,
    read_word,
    telling_letters,
)
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon

GREEK, LATIN = (bundled_tile_set(name).letters for name in ("el", "en"))
word_lists = st.sets(st.text("ΑΒΓ", min_size=2, max_size=6), min_size=1, max_size=60)


@given(word_lists, st.text("ΑΒΓΔ?", min_size=1, max_size=6), st.booleans())
def test_anagrams_are_the_words_that_the_tiles_cover(words, rack, shorter):
    expected = [
        word
        for word in sorted(words, key=lambda word: (-len(word), word))
        if (Counter(word) - Counter(rack)).total() <= rack.count("?")
        and (shorter or len(word) == len(rack))
    ]
    assert anagrams(Lexicon.from_words(words, "x"), rack, shorter=shorter) == expected


@given(word_lists, st.text("ΑΒΓ?*", min_size=1, max_size=6))
def test_a_pattern_finds_what_a_regular_expression_does(words, pattern):
    expression = pattern.replace("?", ".").replace("*", ".*")
    expected = sorted(word for word in words if re.fullmatch(expression, word))
    assert matches(Lexicon.from_words(words, "x"), pattern) == expected


def test_a_pattern_of_many_runs_does_not_backtrack():
    found = matches(bundled_lexicon("el"), "ΨΕ" + "*?" * 12 + "*Σ")
    assert found
    assert {(word[:2], len(word), word[-1]) for word in found} == {("ΨΕ", 15, "Σ")}


def test_hooks_are_the_letters_before_and_after():
    lexicon = Lexicon.from_words(["AT", "BAT", "CAT", "ATE", "SCAT", "CATS"], "x")
    assert hooks(lexicon, "AT") == ("BC", "E")
    assert hooks(lexicon, "ATE") == ("", "")


@pytest.mark.parametrize(
    ("typed", "alphabet", "meant"),
    [
        ("satine?", LATIN, "SATINE?"),
        (" S, A, T ", LATIN, "SAT"),
        ("c.t_？", LATIN, "C?T??"),
        ("\ufeffcafé\u200b", LATIN, "CAFE"),
        ("CΑΤ", LATIN, "CAT"),
        ("γάτες;", GREEK, "ΓΑΤΕΣ?"),
        ("γα\u0301τες\u037e", GREEK, "ΓΑΤΕΣ?"),
        ("πρωτεΐνη", GREEK, "ΠΡΩΤΕΙΝΗ"),
        ("΄Αλλος", GREEK, "ΑΛΛΟΣ"),
        ("ΝΕPO*", GREEK, "ΝΕΡΟ*"),
        ("vερό", GREEK, "ΝΕΡΟ"),
        ("µε", GREEK, "ΜΕ"),
    ],
)
def test_letters_are_read_as_people_type_them(typed, alphabet, meant):
    assert read_pattern(typed, alphabet) == meant


@pytest.mark.parametrize(
    ("read", "typed", "reason"),
    [
        (read_pattern, "  ", BadQuery.EMPTY),
        (read_pattern, "A" * 31, BadQuery.TOO_LONG),
        (read_pattern, "CA7", BadQuery.LETTER),
        (read_pattern, "CAT-", BadQuery.LETTER),
        (read_pattern, "CΛT", BadQuery.LETTER),
        (read_pattern, "CA\udcff", BadQuery.LETTER),
        (read_rack, "CA*", BadQuery.RUN_IN_RACK),
        (read_word, "SATINE?", BadQuery.WILDCARD_IN_WORD),
    ],
)
def test_nothing_is_dropped_in_silence(read, typed, reason):
    with pytest.raises(Problem) as caught:
        read(typed, LATIN)
    assert caught.value.reason is reason


@pytest.mark.parametrize(
    ("typed", "telling"), [("ΝΕΡO?", "ΝΕΡ"), ("ΓATA", "Γ"), ("CΑΤ", "C"), ("??", "")]
)
def test_a_letter_with_no_lookalike_tells_the_alphabet(typed, telling):
    assert telling_letters(typed) == telling
