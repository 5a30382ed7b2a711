"""The lists that ship, their bands, their do-not-play words and their glossaries."""

import pytest

from stavrolexo.assets.scripts.curated import caught_words, curated_words
from stavrolexo.assets.scripts.greek_forms import GreekForms
from stavrolexo.core.resources import asset_bytes
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.text import normalise
from stavrolexo.core.words.definitions import define
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play, frequency_bands

each_language = pytest.mark.parametrize("language", ["el", "en"])

TOURNAMENT_TWOS = """
    AA AB AD AE AG AH AI AL AM AN AR AS AT AW AX AY BA BE BI BO BY CH DA DE DI DO EA ED EE EF EH EL
    EM EN ER ES ET EW EX FA FE FY GI GO GU HA HE HI HM HO ID IF IN IO IS IT JA JO KA KI KO KY LA LI
    LO MA ME MI MM MO MU MY NA NE NO NU NY OB OD OE OF OH OI OK OM ON OO OP OR OS OU OW OX OY PA PE
    PI PO QI RE SH SI SO ST TA TE TI TO UG UH UM UN UP UR US UT WE WO XI XU YA YE YO YU ZA ZE ZO
"""


@pytest.mark.parametrize(("language", "about"), [("el", 736_000), ("en", 260_000)])
def test_a_bundled_list_is_whole_small_and_playable(language, about):
    data = asset_bytes(f"words/{language}.lexicon")
    lexicon = Lexicon.from_bytes(data)  # Checks the stored digest, as a peer would.
    assert len(data) < 1_000_000
    assert abs(len(lexicon) - about) < 2000
    assert lexicon.alphabet == bundled_tile_set(language).letters
    assert set(map(len, lexicon)) == set(range(2, 16))


@pytest.mark.parametrize(
    ("language", "held", "lacked"),
    [
        (
            "el",
            "ΡΩ ΝΥ ΟΧ ΜΩΒ ΣΠΑ ΛΑΠΤΟΠ ΣΟΥΣΙ ΙΣΤΟΤΟΠΟΣ ΣΑΒΒΑΤΟ ΜΑΙΟΥ ΠΡΟΙΟΝ ΛΟΓΟΣ",
            "ΠΜ ΠΧ ΚΛΠ ΔΡΧ ΤΗΛ ΑΠ ΚΑΘ ΡΘΩ ΧΕΤΕ ΤΣ ΝΙΚ ΑΘΗΝΑ ΤΕΧΝΙΚΕΣΑΥΤΕΣ ΕΙΣΑΓΓΓΕΛΕΙΣ",
        ),
        ("en", "OK EW ZEN VAPE APP BOT AA SELFIE COLOUR COLOR", "AO SJ UA UK EMF LONDON BBC"),
    ],
)
def test_the_known_faults_of_the_sources_are_mended(language, held, lacked):
    lexicon = bundled_lexicon(language)
    assert [word for word in f"{held} {lacked}".split() if word in lexicon] == held.split()


def test_the_two_letter_english_words_are_the_tournament_ones():
    assert [word for word in bundled_lexicon("en") if len(word) == 2] == TOURNAMENT_TWOS.split()


@each_language
def test_the_built_files_follow_the_curated_ones(language):
    lexicon = bundled_lexicon(language)
    added, removed = (
        {normalise(word) for word in curated_words(f"{language}.{kind}")}
        for kind in ("additions", "removals")
    )
    assert [word for word in added if word not in lexicon and len(word) <= 15] == []
    assert [word for word in removed if word in lexicon] == []
    assert set(caught_words(f"{language}.do-not-play", lexicon)) == do_not_play(language)


@pytest.mark.parametrize(
    ("language", "coarse", "harmless"),
    [
        (
            "el",
            "ΜΑΛΑΚΑΣ ΜΑΛΑΚΙΕΣ ΓΑΜΗΘΗΚΑ ΠΟΥΤΑΝΕΣ ΑΡΑΠΗΔΕΣ ΣΚΑΤΑ",
            "ΓΑΜΟΣ ΓΑΜΟΥ ΜΑΛΑΚΟΣ ΗΜΟΥΝΑ ΒΟΛΙΔΟΣΚΟΠΟΥΤΑΝ ΜΟΣΚΑΤΑ ΜΠΟΥΣΤΑ ΣΚΑΣΕ ΕΧΕΣΑΙ",
        ),
        (
            "en",
            "FUCKED BULLSHITTING CUNTS SLUTTY WOGS",
            "MISHIT INJUNCTION GISMO NIGGLE COCKTAIL SPICE CLASS TITLE SCRAP",
        ),
    ],
)
def test_do_not_play_has_inflections_and_spares_lookalikes(language, coarse, harmless):
    words = f"{coarse} {harmless}".split()
    assert [word for word in words if word in do_not_play(language)] == coarse.split()
    assert all(word in bundled_lexicon(language) for word in coarse.split())


def test_bands_rank_everyday_words_and_not_names():
    english, greek = frequency_bands("en"), frequency_bands("el")
    assert english["THE"] == english["WATER"] == 0 < english["PENCIL"] < english["QUAVER"]
    assert not {"QI", "DE", "AL", "ZAX"} & english.keys()
    assert greek["ΚΑΙ"] == greek["ΝΕΡΟ"] == 0 < greek["ΜΟΛΥΒΙ"]
    assert not {"CONDOM", "RAPE", "ΠΕΟΣ", "ΒΙΑΣΜΟΣ"} & (english.keys() | greek.keys())
    assert (frequency_bands("xx"), do_not_play("xx"), define("CAT", "xx")) == ({}, set(), None)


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
    forms = GreekForms([("χώρα", "n"), ("χωρώ", "v")])
    assert (forms.headwords("χώρας"), forms.headwords("χωράς")) == (["χώρα"], ["χωρώ"])


def test_every_greek_word_has_its_spelling_whichever_page_it_is_on():
    words = list(bundled_lexicon("el"))
    for word in words[:: len(words) // 200] + words[-1:]:
        assert set(map(normalise, define(word, "el").spellings)) == {word}


@each_language
def test_every_two_letter_word_has_a_gloss(language):
    twos = [word for word in bundled_lexicon(language) if len(word) == 2]
    unexplained = {word for word in twos if not define(word, language).senses}
    assert unexplained == set()


@pytest.mark.parametrize("word", ["", "ZZZZZ", "\0", "ΩΩΩΩ", "A" * 999])
def test_an_unknown_word_has_no_definition(word):
    assert define(word, "el") is define(word, "en") is None


def test_the_glossaries_stay_under_five_megabytes():
    assert sum(len(asset_bytes(f"definitions/{code}.zip")) for code in ("el", "en")) < 5_000_000
