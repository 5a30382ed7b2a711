"""Choosing, importing and keeping word lists, and the `check` and `words` commands."""

import json
import os
import shutil
import subprocess

import pytest

from stavrolexo.client.storage.settings import Settings, load_settings, save_settings
from stavrolexo.client.words import wordlists
from stavrolexo.client.words.own_words import BadOwnWords, OwnWords, load_own_words
from stavrolexo.client.words.wordlists import BadWordList, choose_words, find_words, keep_words
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from tests.commands import STAVROLEXO, run
from tests.needs import ROOT, need

EN = bundled_tile_set("en")


@pytest.fixture
def pets(tmp_path):
    path = tmp_path / "pets.txt"
    path.write_text("cat\nDog\nzzyzx\n")
    return path


@pytest.fixture
def small_bundle(monkeypatch):
    """A changed list is built afresh, which takes seconds at the real size."""
    lists = {"en": Lexicon.from_words(["CAT", "DOG"], "en"), "el": Lexicon.from_words(["ΓΗ"], "el")}
    monkeypatch.setattr(wordlists, "bundled_lexicon", lists.get)


def verdicts(*args):
    return {line["word"]: line["valid"] for line in run("check", "--json", *args).json_lines}


def reason_of(action, *args):
    with pytest.raises(Problem) as caught:
        action(*args)
    return caught.value.reason


def test_check_judges_each_word_in_its_own_language():
    outcome = run("check", "λόγος", "Cat", "μαΐου", "--json")
    assert outcome.code == 0
    assert outcome.json_lines == [{"word": w, "valid": True} for w in ("ΛΟΓΟΣ", "CAT", "ΜΑΙΟΥ")]
    assert run("check", "cat", "zzq").code == 1
    assert verdicts("cat", "νερό", "--tiles", "el") == {"CAT": False, "ΝΕΡΟ": True}
    assert not any(verdicts("", "c?t", "a b", "кот", "x" * 5000, "\udcff").values())


def test_check_explains_a_word_to_people():
    assert run("check", "εγραψα").out.splitlines()[:2] == ["ΕΓΡΑΨΑ: valid", "  έγραψα"]


def test_a_file_replaces_the_bundled_list(pets):
    assert verdicts("zzyzx", "bird", "νερό", "--words", pets) == {
        "ZZYZX": True,
        "BIRD": False,
        "ΝΕΡΟ": False,
    }


def test_a_pipe_serves_as_a_file():
    need(os.name == "posix", "Windows has no /dev/stdin")
    command = [*STAVROLEXO, "check", "zzyzx", "γη", "--words", "/dev/stdin"]
    assert subprocess.run(command, input="zzyzx\nγη\n".encode(), check=False).returncode == 0


def test_a_file_is_read_once_until_it_changes(pets, monkeypatch):
    first = choose_words(str(pets), EN)
    with monkeypatch.context() as patch:
        patch.setattr(wordlists, "read_words", None)
        assert choose_words(str(pets), EN) == first
    pets.write_text("cat\nDog\nzzyzy\n")
    assert "ZZYZY" in choose_words(str(pets), EN)


def test_a_damaged_or_unwritable_cache_costs_only_time(pets, home):
    choose_words(str(pets), EN)
    (cached,) = (home / "cache" / "words").iterdir()
    cached.write_bytes(cached.read_bytes()[:-1])
    assert "ZZYZX" in choose_words(str(pets), EN)
    cached.unlink()
    cached.parent.rmdir()
    cached.parent.touch()
    assert "ZZYZX" in choose_words(str(pets), EN)


def test_the_cache_does_not_grow_without_end(pets, home):
    for count in range(2, 14):
        pets.write_text("a" * count)
        choose_words(str(pets), EN)
    assert len(list((home / "cache" / "words").iterdir())) == wordlists.CACHED_LISTS_MAX


def test_a_wrong_list_is_named(pets):
    assert reason_of(choose_words, str(pets), bundled_tile_set("el")) is BadWordList.OTHER_LETTERS
    for spec in ("nonesuch", "", "a\0b", "x" * 5000):
        assert reason_of(choose_words, spec, EN) is BadWordList.NOT_FOUND


def test_an_imported_list_outlives_its_file_and_can_be_listed_and_deleted(pets):
    added = run("words", "add", pets, "--name", "Ζώα", "--json").json
    pets.unlink()
    assert (added["words"], added["replaced"]) == (3, False)
    assert verdicts("zzyzx", "--words", "ζώα") == {"ZZYZX": True}
    assert run("words", "show", "Ζώα").out == "CAT\nDOG\nZZYZX\n"
    assert [line["name"] for line in run("words", "list", "--json").json_lines] == [
        "el",
        "en",
        "Ζώα",
    ]
    save_settings(Settings(words="Ζώα"))
    assert run("words", "delete", "Ζώα").code == 0
    assert (wordlists.installed_names(), load_settings()[0].words) == ([], "")
    assert run("words", "delete", "Ζώα").code == 2


def test_the_report_says_what_was_left_out(pets):
    pets.write_text("3\ncat/S\ndog/SM\nx\n")
    out = run("words", "add", pets).out
    assert "Took 2 words for “pets”" in out
    assert "Skipped 1: only one letter (line 4 “x”)" in out
    assert "flags were dropped from 2 words, so their inflected forms are missing" in out


def test_a_failed_import_changes_nothing(pets):
    run("words", "add", pets)
    pets.write_bytes(b"emu\n\0")
    outcome = run("words", "add", pets)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert "pets.txt: Line 2 is not text" in outcome.err
    assert list(choose_words("pets", EN)) == ["CAT", "DOG", "ZZYZX"]


@pytest.mark.parametrize("name", ["../../escaped", "CON", "a/b", "{name}", ".", "C:\\x"])
def test_a_name_is_only_text(pets, home, name):
    assert name in run("words", "add", pets, "--name", name).out
    assert choose_words(name, EN).name == name
    stored = [path for path in pets.parent.rglob("*") if path.is_file() and path != pets]
    assert [path.parent for path in stored] == [home / "words" / "imported"]


@pytest.mark.parametrize("name", ["", " \0", "x" * 33])
def test_a_name_that_cannot_be_kept_is_refused(pets, name):
    assert reason_of(wordlists.import_words, pets, name) is BadWordList.BAD_NAME


def test_one_damaged_list_does_not_hide_the_others(pets, home):
    run("words", "add", pets, "--name", "broken")
    next((home / "words" / "imported").iterdir()).write_bytes(b"junk")
    run("words", "add", pets, "--name", "sound")
    outcome = run("words")
    assert "sound: 3 words" in outcome.out
    assert "damaged" in outcome.err
    assert run("words", "delete", "broken").code == 0


def test_a_games_list_is_found_by_its_words_whatever_happens_to_its_name(pets):
    played = wordlists.import_words(pets, "pets").lexicon
    assert find_words(played.digest) == played
    keep_words(played)
    pets.write_text("emu\n")
    assert run("words", "add", pets, "--json").json["replaced"]
    assert list(find_words(played.digest)) == ["CAT", "DOG", "ZZYZX"]
    assert find_words(bundled_lexicon("el").digest).name == "el"
    assert find_words(bytes(32)) is None


def test_a_stored_list_can_be_passed_on_as_a_file(tmp_path):
    path = tmp_path / "gift.lexicon"
    path.write_bytes(Lexicon.from_words(["EMU"], "theirs").to_bytes())
    assert run("words", "add", path).code == 0
    assert list(choose_words("gift", EN)) == ["EMU"]


def test_single_words_are_added_and_removed_and_can_be_put_back(small_bundle):
    assert run("words", "allow", "zzyzx", "ζζζ").code == run("words", "forbid", "cat").code == 0
    assert verdicts("zzyzx", "cat", "dog", "ζζζ") == {
        "ZZYZX": True,
        "CAT": False,
        "DOG": True,
        "ΖΖΖ": True,
    }
    assert find_words(choose_words(None, EN).digest).name == "en+"
    run("words", "allow", "cat")
    run("words", "forbid", "zzyzx")
    assert load_own_words("en") == OwnWords()


@pytest.mark.parametrize("bad", ["x", "don't", "кот", "NΕΡΟ"])
def test_one_bad_word_changes_nothing(bad):
    assert run("words", "allow", "zzyzx", bad).code == 2
    assert load_own_words("en") == OwnWords()


@pytest.mark.parametrize(
    "stored", ["", "[]", '{"format": 1}', '{"format": 1, "added": ["a b"], "removed": []}']
)
def test_damaged_own_words_are_reported_and_not_overwritten(home, stored):
    path = home / "words" / "own-en.json"
    path.parent.mkdir(parents=True)
    path.write_text(stored)
    assert reason_of(choose_words, None, EN) is BadOwnWords.DAMAGED
    assert (run("words", "allow", "zzyzx").code, path.read_text()) == (2, stored)
    path.write_text(json.dumps({"format": 2}))
    assert "update" in run("check", "cat").err


def test_the_first_releases_word_files_still_open(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "words-format-1", home)
    lexicon = wordlists.open_words("Ζώα")
    assert list(Lexicon.from_bytes(lexicon.to_bytes())) == ["CAT", "ΓΑΤΑ", "ΣΚΥΛΟΣ"]
    assert load_own_words("en") == OwnWords({"ZZYZX"}, {"CAT"})


def test_progress_stays_out_of_the_json(pets, monkeypatch):
    monkeypatch.setattr("stavrolexo.client.cli.commands.words._QUIET_SECONDS", 0)
    outcome = run("words", "add", pets, "--json")
    assert (outcome.json["words"], outcome.err) == (3, "Building the word list: 0%\n")


def test_a_list_in_other_letters_says_how_it_was_read_even_from_the_cache(tmp_path):
    path = tmp_path / "greek.txt"
    path.write_text("καλημέρα\nθάλασσα\nουρανός\nπαράθυρο\nαγάπη\n", encoding="cp1253")
    for _ in range(2):
        with pytest.raises(Problem) as caught:
            choose_words(str(path), bundled_tile_set("en"))
        assert caught.value.details["encoding"] in ("WINDOWS-1253", "ISO-8859-7")


def test_json_may_come_before_or_after_the_action():
    before, after = run("words", "--json", "list"), run("words", "list", "--json")
    assert before.json_lines == after.json_lines != []
