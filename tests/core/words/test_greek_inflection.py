"""The tables of endings that the Greek list is built with."""

import pytest

from stavrolexo.assets.scripts.greek_inflection import Witnesses, adjective_forms, noun_forms
from stavrolexo.assets.scripts.greek_spelling import inflect, is_well_written, sound
from stavrolexo.assets.scripts.greek_verbs import verb_forms

NOTHING = Witnesses(set(), set(), set())


def seen(listed, written=None):
    used = set((listed if written is None else written).split())
    return Witnesses(set(listed.split()), used, used)


@pytest.mark.parametrize(
    ("stem", "ending", "form"),
    [
        ("άνθρωπ", ">ων", "ανθρώπων"),
        ("σκρολάρισ", "ματα", "σκρολαρίσματα"),
        ("ζουρλιάζ", "<α", "ζούρλιαζα"),
        ("δαιμονοποιήσ", "<α", "δαιμονοποίησα"),
        ("γάιδαρ", ">ου", "γαϊδάρου"),
        ("κοτρών", "ιού", "κοτρωνιού"),
    ],
)
def test_the_accent_moves_with_the_ending(stem, ending, form):
    assert inflect(stem, ending)[0] == form


def test_spellings_that_sound_alike_share_a_key():
    assert sound("τραίνο") == sound("τρένο") != sound("τρανό")
    assert sound("αυγό") == sound("αβγό")
    assert sound("καπέλλο") == sound("καπέλο")


def test_a_word_needs_one_accent_and_the_right_sigma():
    words = ["γάτα", "φως", "γατα", "όνομά", "γάτεσ", "Γάτα", "γάτaς"]
    assert list(filter(is_well_written, words)) == ["γάτα", "φως"]


def test_a_regular_word_gets_every_form_without_a_source():
    assert noun_forms("ντάκος", NOTHING, regular=True) == [
        *("ντάκου", "ντάκο", "ντάκοι", "ντάκων", "ντάκους")
    ]
    assert len(set(adjective_forms("ψαγμένος", NOTHING))) == 10
    forms = set(verb_forms("σκρολάρω", NOTHING, regular=True))
    assert forms >= {"σκρολάρεις", "σκρόλαρα", "σκρολάρισε", "σκρολαρίστε", "σκρολάροντας"}
    assert "σκρολάρομαι" not in forms


def test_a_noun_that_may_not_decline_waits_for_a_source():
    assert noun_forms("μάμπο", seen("μάμπα")) == []
    assert noun_forms("γλάσο", seen("γλάσου γλάσα γλάσων")) == ["γλάσου", "γλάσα", "γλάσων"]


def test_a_neuter_plural_is_not_taken_for_a_feminine():
    assert noun_forms("ουδετερόφιλα", seen("ουδετερόφιλος", written="ουδετερόφιλες")) == []
    assert "χοντρούλικης" in adjective_forms("χοντρούλικος", seen("χοντρούλικα"))


def test_the_sources_choose_between_declensions():
    assert noun_forms("μήκος", seen("μήκους μήκη μηκών")) == ["μήκους", "μήκη", "μηκών"]


def test_a_passive_that_only_a_table_has_stays_out():
    passive = "ψήνομαι ψήνεσαι ψήνεται ψηνόμαστε ψήνεστε ψήνονται ψηνόμουν ψηνόσουν ψηνόταν"
    assert "ψηνότανε" not in verb_forms("ψήνω", seen(passive, written=""))
    assert "ψηνότανε" in verb_forms("ψήνω", seen(passive, written="ψήνεται"))
