"""The lists that ship, their bands and their do-not-play words."""

import pytest

from stavrolexo.assets.scripts.curated import (
    caught_words,
    curated_headwords,
    curated_meanings,
    curated_words,
)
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


@pytest.mark.parametrize(("language", "about"), [("el", 834_000), ("en", 260_000)])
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


@pytest.mark.parametrize(
    "words",
    [
        "παγιέτα κοτρώνι χιονάκι μούτζες υποείδη ντάκος σκρολάρω μπιρίμπα",
        "σκρόλαρα σκρολάρανε σκρολαρίσει σκρολάροντας ντάκων παγιέτες χιονάκια μπιρίμπας",
        "γράφουνε γράψανε χαιρόμουνα ντυνότανε ξαναπαίζουμε ιδεούλα καλούτσικης",
    ],
)
def test_everyday_greek_is_in_with_its_forms(words):
    assert [word for word in words.split() if normalise(word) not in bundled_lexicon("el")] == []


def test_the_rule_lets_no_known_kind_of_junk_in():
    junk = "ΔΙΔΑΚΗΙΚΟΣ ΣΤΟΡΙΚΟΣ ΜΗΚΟΙ ΥΠΟΕΙΔΟΙ ΠΟΙΗΤΙΚΟΤΕΣ ΦΛΕΒΙΤΙΣ ΚΟΡΕΑΤΙΣΣΑ ΜΕΤΑΧΕΙΡΙΖΩ ΜΑΜΠΟΥ"
    assert [word for word in junk.split() if word in bundled_lexicon("el")] == []


def test_the_short_greek_words_are_exactly_those_decided_on():
    short = {word for word in bundled_lexicon("el") if len(word) <= 3}
    spellings = (x for each in curated_meanings("el.short") for x in (each.headword, *each.forms))
    assert short == {normalise(spelling) for spelling in spellings if len(spelling) <= 3}
    assert short >= {"ΙΛΥ", "ΠΙΕ", "ΩΦ"}
    assert not short & set(curated_words("el.short-refused"))


def test_the_built_greek_list_has_every_word_that_we_chose():
    chosen = curated_words("el.chosen") + [word for word, _ in curated_headwords("el.everyday")]
    lexicon = bundled_lexicon("el")
    assert [word for word in chosen if len(word) <= 15 and normalise(word) not in lexicon] == []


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
    caught = set(caught_words(f"{language}.do-not-play", lexicon))
    assert caught == {word for word in do_not_play(language) if word in lexicon}
    assert not caught & frequency_bands(language).keys()


@pytest.mark.parametrize(
    ("language", "coarse", "harmless"),
    [
        (
            "el",
            "ΜΑΛΑΚΑΣ ΜΑΛΑΚΙΕΣ ΓΑΜΗΘΗΚΑ ΠΟΥΤΑΝΕΣ ΑΡΑΠΗΔΕΣ ΣΚΑΤΑ ΚΑΒΛΙ ΚΑΡΓΙΟΛΑ ΠΑΛΙΟΠΟΥΣΤΑΣ",
            "ΓΑΜΟΣ ΓΑΜΟΥ ΜΑΛΑΚΟΣ ΗΜΟΥΝΑ ΒΟΛΙΔΟΣΚΟΠΟΥΤΑΝ ΜΟΣΚΑΤΑ ΜΠΟΥΣΤΑ ΣΚΑΣΕ ΕΧΕΣΑΙ ΠΑΠΟΥΤΣΑ",
        ),
        (
            "en",
            "FUCKED BULLSHITTING CUNTS SLUTTY WOGS SHVARTZE SHICKSA CHOLO GIPSY FAGOT",
            "MISHIT INJUNCTION GISMO NIGGLE COCKTAIL SPICE CLASS TITLE SCRAP",
        ),
    ],
)
def test_do_not_play_has_inflections_and_spares_lookalikes(language, coarse, harmless):
    words = f"{coarse} {harmless}".split()
    assert [word for word in words if word in do_not_play(language)] == coarse.split()
    assert all(word in bundled_lexicon(language) for word in coarse.split())


def test_do_not_play_knows_slurs_that_only_a_players_own_list_has():
    slurs = {"SCHVARTZE", "MARICON", "FAYGELE", "WIGGAS"}
    assert slurs <= do_not_play("en")


def test_bands_rank_everyday_words_and_not_names():
    english, greek = frequency_bands("en"), frequency_bands("el")
    assert english["THE"] == english["WATER"] == 0 < english["PENCIL"] < english["QUAVER"]
    assert not {"QI", "DE", "AL", "ZAX"} & english.keys()
    assert greek["ΚΑΙ"] == greek["ΝΕΡΟ"] == 0 < greek["ΜΟΛΥΒΙ"]
    assert not {"CONDOM", "RAPE", "ΠΕΟΣ", "ΒΙΑΣΜΟΣ"} & (english.keys() | greek.keys())
    assert (frequency_bands("xx"), do_not_play("xx"), define("CAT", "xx")) == ({}, set(), None)
