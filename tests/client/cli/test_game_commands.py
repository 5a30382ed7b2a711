"""`replay`, `export` and `analyze`."""

import shutil
import subprocess

import pygame
import pytest

from stavrolexo.client.games.exports import free_path, save_gcg
from stavrolexo.client.games.game_file import open_game, words_for
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Seat
from tests.client.stored_games import store_game
from tests.commands import STAVROLEXO, run

GAME = """#player1 anna Anna
#player2 ben Ben
>anna: AEINRST 8G RAT +6 6
#note Too \x1b[31mhasty.
>ben: S 8G ...S +40 40
>anna: EEINSVV -3 +0 6
>ben: - +0 40
"""


@pytest.fixture
def gcg(tmp_path):
    path = tmp_path / "game.gcg"
    path.write_text(GAME)
    return path


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "few.txt"
    path.write_text("rat\nrats\nretains\n")
    return path


def refused(*args):
    outcome = run(*args)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    return outcome.err


def test_replay_sets_each_written_score_beside_the_computed_one(gcg):
    plays = [{"recorded": 6, "computed": 6}, {"recorded": 40, "computed": 4}]
    assert run("replay", gcg, "--json").json == {"scores": [6, 40], "plays": plays}
    printed = run("replay", gcg).out
    assert "The tiles score 4." in printed and "R A T S" in printed and "Anna 6 – 40 Ben" in printed
    assert "hasty" in printed and "\x1b" not in printed


def test_replay_lists_withdrawn_plays_too(shared):
    replay = run("replay", shared / "gcg" / "doug_v_emely.gcg", "--json").json
    assert (replay["scores"], len(replay["plays"])) == ([451, 345], 26)
    assert replay["plays"][5] == {"recorded": 24, "computed": 24}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_record_and_its_export_replay_alike_with_the_starter_first(tmp_path, seed):
    path, table = store_game(seed)
    report, out = table.players[Seat.HOST].verify(), tmp_path / "new folder" / "out.GCG"
    assert run("export", path, out).code == 0
    replay = run("replay", path, "--json").json
    first = report.game.turns[0].seat
    assert replay["scores"] == [report.scores[first], report.scores[first.other]]
    assert run("replay", out, "--json").json == replay
    assert open_game(out).transcript == open_game(path).transcript


def test_a_record_opens_on_a_computer_that_lacks_its_words_and_secrets(home, tmp_path):
    path = shutil.copy(store_game(1)[0], tmp_path / "sent.stavrolexo")
    at_home = open_game(path)
    assert words_for(at_home)[0].name == "toy"
    shutil.rmtree(home)
    elsewhere = open_game(path)
    assert (elsewhere.transcript, elsewhere.own_player) == (at_home.transcript, None)
    lexicon, stands_in = words_for(elsewhere)
    assert (lexicon.name, stands_in) == ("en", True)


def test_a_game_in_play_exports_without_the_present_racks(tmp_path):
    path, _ = store_game(1, turns=3)
    run("export", path, tmp_path / "out.gcg")
    transcript = open_game(tmp_path / "out.gcg").transcript
    assert (len(transcript.events), transcript.last_racks) == (3, ("", ""))


def test_the_final_board_is_drawn_with_no_display(gcg, tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT"):
        monkeypatch.delenv(name, raising=False)
    full, empty = tmp_path / "full.png", tmp_path / "empty.png"
    done = subprocess.run([*STAVROLEXO, "export", gcg, full], capture_output=True, check=True)
    assert done.stdout.count(b"\n") == 1
    gcg.write_text("#player1 a a\n")
    run("export", gcg, empty)
    with_tiles, bare = map(pygame.image.load, (full, empty))
    same = pygame.mask.from_threshold(with_tiles, 0, (1, 1, 1), bare)
    same.invert()
    first, *others = same.get_bounding_rects()
    changed = first.unionall(others)
    assert round(changed.w / changed.h) == 4  # RATS, and nothing else.


def test_export_writes_over_nothing_that_it_should_not(gcg, tmp_path):
    path, _ = store_game(1)
    assert ".gcg or .png" in refused("export", path, path)
    assert "another name" in refused("export", gcg, gcg)
    refused("export", tmp_path / "absent", gcg)
    assert gcg.read_text() == GAME


def test_the_window_names_an_export_safely_and_never_twice(gcg, home):
    gcg.write_text("#player1 a ../../x\n#player2 b C:\\Νίκος*?\n", "utf-8")
    transcript = open_game(gcg).transcript
    first = free_path(transcript, ".gcg")
    save_gcg(transcript, first)
    assert first == home / "exports" / "stavrolexo-x-C-Νίκος.gcg"
    assert free_path(transcript, ".gcg").name == "stavrolexo-x-C-Νίκος-2.gcg"


@pytest.mark.parametrize("command", ["replay", "analyze"])
def test_a_bad_file_is_one_line_that_names_the_cause(command, gcg, tmp_path):
    gcg.write_text(GAME.replace("...S", "...Ś"), "utf-8")
    assert "game.gcg: Line 5: The tile set en-classic has no letter “Ś”" in refused(command, gcg)
    assert "Cannot read" in refused(command, tmp_path)
    record, _ = store_game(1)
    record.write_bytes(record.read_bytes().replace(b"Guest", b"Ghost"))
    assert "damaged" in refused(command, record)


def test_analyze_shows_what_each_turn_cost(gcg, words):
    hasty, partial, unknown, bare = run("analyze", gcg, "--words", words, "--json").json["turns"]
    assert hasty["played"]["move"] == "8G RAT"
    best = hasty["best"][0]
    assert best["move"].endswith("RETAINS") and best["score"] == 66
    assert hasty["cost"] == pytest.approx(best["equity"] - hasty["played"]["equity"], abs=0.11)
    assert (hasty["missed_seven_tiles"]["score"], hasty["whole_rack"]) == (66, True)
    assert (partial["whole_rack"], partial["missed_seven_tiles"]) == (False, None)
    assert (unknown["played"], unknown["cost"], len(unknown["best"])) == (None, None, 5)
    assert (bare["rack"], bare["best"]) == ("", [])


def test_analyze_waits_for_the_end_of_a_game_against_a_person():
    assert "only when it is over" in refused("analyze", store_game(1, turns=2)[0])
    assert open_game(store_game(2, turns=2, level=Level.CLUB)[0]).may_analyse
    outcome = run("analyze", store_game(3)[0], "--top", 2)
    assert (outcome.code, outcome.out.count("Best move found")) == (0, 2)
