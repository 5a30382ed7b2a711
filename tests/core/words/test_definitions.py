"""The glossaries that ship."""

import pytest

from stavrolexo.core.resources import asset_bytes
from stavrolexo.core.text import normalise
from stavrolexo.core.words.definitions import define
from stavrolexo.core.words.lexicon import bundled_lexicon


@pytest.mark.parametrize(
    ("language", "word", "headword", "gloss"),
    [
        ("el", "ΝΕΡΟ", "νερό", "water"),
        ("el", "ΑΝΘΡΩΠΩΝ", "άνθρωπος", "human"),
        ("el", "έγραψα", "γράφω", "write"),
        ("el", "ΑΓΑΠΗΘΗΚΑΝ", "αγαπάω", "love"),
        ("el", "ΕΙΠΕΣ", "λέω", "say"),
        ("el", "ΜΗΛΑ", "μήλο", "apple"),
        ("el", "ΜΑΙΟΥ", "μάιος", "May"),
        ("en", "CATS", "cat", "feline"),
        ("en", "mice", "mouse", "rodent"),
        ("en", "RATED", "rate", "rank"),
        ("en", "QI", "qi", "life force"),
    ],
)
def test_a_form_is_explained_through_its_headword(language, word, headword, gloss):
    assert (
        gloss in {sense.headword: sense.gloss for sense in define(word, language).senses}[headword]
    )


@pytest.mark.parametrize(
    ("word", "stranger"), [("SEED", "see"), ("NEWS", "new"), ("RATED", "rat"), ("AS", "a")]
)
def test_a_lookalike_is_not_taken_for_a_headword(word, stranger):
    assert stranger not in [sense.headword for sense in define(word, "en").senses]


def test_the_accent_tells_greek_forms_apart():
    assert set(define("ΠΟΤΕ", "el").spellings) >= {"ποτέ", "πότε"}
    assert define("ΧΩΡΑΣ", "el").spellings == ("χωράς", "χώρας")


@pytest.mark.parametrize(
    ("language", "word", "english", "greek"),
    [
        ("el", "ΑΓΑΛΜΑΤΑ", "statue", "ομοίωμα"),
        ("el", "ΙΛΥ", "silt", "λάσπη"),
        ("en", "ZAX", "slates", "εργαλείο"),
        ("en", "CATS", "feline", "γάτα"),
    ],
)
def test_each_reader_gets_their_own_language(language, word, english, greek):
    for reader, text in (("en", english), ("el", greek)):
        first = define(word, language, reader).senses[0]
        assert (first.language, text in first.gloss) == (reader, True)


def test_english_stands_in_where_there_is_no_gloss_in_the_readers_language():
    assert define("KITTIWAKE", "en", "el") == define("KITTIWAKE", "en")
    assert define("ΓΑΤΑ", "el", "it") == define("ΓΑΤΑ", "el", "en")


def test_a_form_names_its_headword_even_without_a_gloss():
    definition = define("ΓΚΡΑΤΙΝΑΡΑΝ", "el")
    assert (definition.headwords, definition.senses) == (("γκρατινάρω",), ())


def test_every_greek_word_has_its_spelling_whichever_page_it_is_on():
    words = list(bundled_lexicon("el"))
    for word in words[:: len(words) // 200] + words[-1:]:
        assert set(map(normalise, define(word, "el").spellings)) == {word}


@pytest.mark.parametrize(("language", "readers"), [("el", ["el", "en"]), ("en", ["en"])])
def test_every_short_word_has_a_meaning(language, readers):
    for word in (word for word in bundled_lexicon(language) if len(word) <= 3):
        for reader in readers:
            assert define(word, language, reader).senses[0].language == reader, word


@pytest.mark.parametrize("word", ["", "ZZZZZ", "\0", "ΩΩΩΩ", "A" * 999])
def test_an_unknown_word_has_no_definition(word):
    assert define(word, "el") is define(word, "en") is None


def test_the_glossaries_stay_under_seven_megabytes():
    assert sum(len(asset_bytes(f"definitions/{code}.zip")) for code in ("el", "en")) < 7_000_000
