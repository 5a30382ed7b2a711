import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stavrolexo.core.text import clean_line, clean_name, composed, normalise


@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        ("ς", "Σ"),
        ("σ", "Σ"),
        ("\u1f73", "Ε"),
        ("\u03ad", "Ε"),
        ("ε\u0301", "Ε"),
        ("λόγος", "ΛΟΓΟΣ"),
        ("προϊόν", "ΠΡΟΙΟΝ"),
        ("μαΐου", "ΜΑΙΟΥ"),
        ("ΰ", "Υ"),
        ("τῷ", "ΤΩ"),
        ("Café", "CAFE"),
    ],
)
def test_words_are_played_in_capitals_with_no_accents(typed, letters):
    assert normalise(typed) == letters


@pytest.mark.parametrize(
    ("given_name", "shown"),
    [
        ("  Νίκος \t Π.\r\n", "Νίκος Π."),
        ("a\0b\x1b[2J\u202ec", "ab[2Jc"),
        ("<b>{name}</b>", "<b>{name}</b>"),
        ("x" * 10_000, "x" * 32),
        ("Μαρι\u0301α", "Μαρία"),
    ],
)
def test_a_name_is_cleaned_and_cut(given_name, shown):
    assert clean_name(given_name) == shown


def test_a_pile_of_accents_is_cut_before_unicode_spends_minutes_on_it():
    pile = "a" + "\u0301\u0323" * 5000 + "b"
    assert len(composed(pile)) < 400 and composed(pile).endswith("b")
    assert normalise(pile) == "AB"


@given(st.text(st.characters(exclude_categories=())), st.integers(0, 40))
def test_a_clean_line_is_short_printable_and_stays_as_it_is(text, length):
    line = clean_line(text, length)
    assert len(line) <= length
    assert not {unicodedata.category(char) for char in line} & {"Cc", "Cf", "Cs", "Zl", "Zp"}
    assert clean_line(line, length) == line
