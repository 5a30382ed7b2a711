"""Games begun with the first release's Greek list, and its players meeting today's.

The fixture is both sides of a game that version 1.0.0 began with its bundled list, without the
copies of the list that it kept. It is never regenerated, and its keys belong to nobody.
"""

import shutil
from contextlib import ExitStack, closing

from stavrolexo.client.match.starting import open_saved, resume_match, words_of
from stavrolexo.client.words.own_words import OwnWords, save_own_words
from stavrolexo.client.words.wordlists import find_words
from stavrolexo.core.rules.view import Pass
from stavrolexo.core.words.earlier_lists import earlier_lexicons
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from tests.client.matches import MemoryTransport, eventually, mover, take_turn
from tests.client.online.players import ON_LOOPBACK, PATIENCE_S
from tests.client.online.test_old_peer import first_release  # noqa: F401
from tests.commands import run
from tests.needs import ROOT
from tests.protocol.net.peers import until

GAME = ROOT / "tests" / "fixtures" / "first-greek-list"
FIRST_GREEK = bytes.fromhex("fcc3f44681b7a4d8bf49e6a7dbc7994b368354a5640478469dd3c24d25efdd66")
FIRST_ENGLISH = bytes.fromhex("72d1f2fa239cc1024c02d682f5710b9a5f1b78cf5eaa2f3a18a85d609b692c6c")


def test_both_first_lists_are_found_in_an_empty_folder():
    assert [len(find_words(digest)) for digest in (FIRST_GREEK, FIRST_ENGLISH)] == [736568, 261662]


def test_no_word_of_the_first_greek_list_is_lost():
    assert set(find_words(FIRST_GREEK)) < set(bundled_lexicon("el"))


def test_a_first_list_with_the_players_own_words_is_found(monkeypatch):
    earlier = Lexicon.from_words(["ΓΑΤΑ", "ΝΕΡΟ"], "el")
    assert [lexicon.name for lexicon in earlier_lexicons()] == [earlier.name]
    monkeypatch.setattr("stavrolexo.client.words.wordlists.earlier_lexicons", lambda: [earlier])
    monkeypatch.setattr("stavrolexo.client.words.wordlists.bundled_languages", list)
    save_own_words("el", OwnWords(frozenset({"ΖΖΖ"}), frozenset({"ΝΕΡΟ"})))
    played = Lexicon.from_words(["ΓΑΤΑ", "ΖΖΖ"], "el+")
    assert find_words(played.digest) == played


def test_a_half_played_game_carries_on_with_its_own_list(tmp_path, monkeypatch):
    transports = MemoryTransport(), MemoryTransport()
    transports[0].join(transports[1])
    records, matches = [], []
    with ExitStack() as stack:
        for seat, transport in zip(("host", "guest"), transports, strict=True):
            home = shutil.copytree(GAME / seat, tmp_path / seat)
            monkeypatch.setenv("STAVROLEXO_HOME", str(home))
            records += home.glob("games/*")
            saved = open_saved(records[-1])
            assert "ΝΤΑΚΟΣ" not in words_of(saved) and "ΣΑΡΞ" in words_of(saved)
            matches.append(stack.enter_context(closing(resume_match(saved, transport))))
        take_turn(mover(matches), Pass())
        mover(matches).resign()
        eventually(lambda: all(match.snapshot.is_settled for match in matches))
    monkeypatch.setenv("STAVROLEXO_HOME", str(tmp_path / "a stranger"))
    assert [run("verify", record, "--json").json["status"] for record in records] == [
        "verified"
    ] * 2


def test_the_first_release_fetches_todays_greek_list(players, first_release):  # noqa: F811
    players.programs["guest"] = first_release
    host = players.bot("host", "host", *ON_LOOPBACK, "--tiles", "el")
    players.bot("guest", "join", host.wait_for("invite: "))
    today = bundled_lexicon("el")
    kept = players.folder / "guest" / "words" / "kept" / f"{today.digest.hex()}.lexicon"
    until(kept.exists, PATIENCE_S)
    assert Lexicon.from_own_bytes(kept.read_bytes()) == today
