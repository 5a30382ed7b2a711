import json

import pytest

from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.online.friends import key_code, remember_friend
from stavrolexo.client.words.wordlists import keep_words
from stavrolexo.core.rules.view import Pass
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.terms import NEWEST_RULES
from tests.commands import run
from tests.protocol.cheats import forge
from tests.protocol.session_pair import GUEST, HOST, SessionPair, toy_tiles


@pytest.fixture
def pair():
    return SessionPair(names=("Nikos", "Maria"), rules=NEWEST_RULES).move().turn_of(GUEST)


def written(pair, folder):
    keep_words(pair.words)
    path = folder / "game.stavrolexo"
    path.write_bytes(pair.players[HOST].record)
    return path


def test_a_record_forged_with_throwaway_keys_is_not_taken_for_a_friends(pair, tmp_path, home):
    forge(pair, GUEST, b"junk")
    remember_friend(bytes(range(32)), "Maria")
    path, (host, guest) = written(pair, tmp_path), map(key_code, pair[HOST].agreement.keys)
    shown = run("verify", path)
    assert f"Nikos: key {host}, which is neither yours nor a friend’s." in shown.out
    assert f"Maria: key {guest}, which is NOT the key of your friend Maria." in shown.out
    assert "anyone can make a record under any name" in shown.out
    assert [key["owner"] for key in run("verify", path, "--json").json["keys"]] == [
        "unknown",
        "namesake",
    ]
    assert not (home / "identity.json").exists()


def test_it_says_which_key_is_yours_and_which_a_friends(pair, tmp_path, home):
    remember_friend(pair[HOST].agreement.keys[GUEST], "Granny")
    own = pair.players[HOST].seating[1]._private.private_bytes_raw()
    (home / "identity.json").write_text(json.dumps({"format": 1, "ed25519": own.hex()}))
    found = run("verify", written(pair.finish(), tmp_path), "--json").json
    assert [(key["owner"], key["known_as"]) for key in found["keys"]] == [
        ("you", None),
        ("friend", "Granny"),
    ]
    assert (found["rules"], "any name" in found["message"]) == (NEWEST_RULES, False)


def test_it_shows_who_claimed_and_whose_turn_it_was(pair, tmp_path):
    forge(pair, GUEST, acts.Claim())
    found = run("verify", written(pair, tmp_path), "--json")
    assert (found.code, found.json["claimants"], found.json["owed_by"]) == (3, ["guest"], "guest")
    assert "by Maria. The next move was up to Maria." in found.json["message"]


@pytest.mark.parametrize("each", [5, 7], ids=["deduced", "charged"])
def test_a_game_with_a_withheld_secret_exports_with_the_same_scores(each, tmp_path):
    pair = SessionPair(tile_set=toy_tiles(each)).move().turn_of(GUEST)
    while pair[HOST].state.game.idle_turns < 5:
        pair.move(Pass())
    if pair.mover is HOST:
        pair.do(HOST, "act", Pass()).work(HOST)
    else:
        pair.do(GUEST, "act", Pass()).deliver(HOST).work(HOST)
    path, out = written(pair, tmp_path), tmp_path / "out.gcg"
    found = run("verify", path, "--json").json
    assert (found["status"], found["charged"]) == ("unaudited", ["guest"] * (each == 7))
    assert run("export", path, out).code == 0
    assert sorted(run("replay", out, "--json").json["scores"]) == sorted(found["scores"])
    assert open_game(out).transcript.events == open_game(path).transcript.events
