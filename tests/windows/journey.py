"""From the installer to the uninstaller, as a new player would go. `tests.windows` runs it."""

import shutil
import subprocess
import sys
import time
from datetime import date
from pathlib import Path

from tests.needs import ROOT

sys.path.append(str(ROOT / "assets" / "packaging"))

from stavrolexo.client.games.local_file import is_local_game, load_local
from stavrolexo.client.games.records import read_report
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.study.daily import daily_puzzle
from stavrolexo.core.study.plays import PlayFinder
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.protocol.log.report import Status
from tests.client.window import desktop as desktop_module
from tests.client.window.desktop import desktop, running, wait_until
from tests.commands import STAVROLEXO
from tests.windows.computer import WindowsComputer

SHORTCUTS = ("Desktop", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs")


def shortcuts(pc):
    return [pc.user / folder / "Stavrolexo.lnk" for folder in SHORTCUTS]


def has_window(pc, title):
    find = ["xdotool", "search", "--onlyvisible", "--name", title, "windowfocus"]
    return not subprocess.run(find, env=pc.screen.env, capture_output=True).returncode


def install(pc, installer):
    pc.boot()
    setup = pc.start(installer)
    wait_until(lambda: has_window(pc, "Stavrolexo"), "the installer")
    pc.screenshot("installer")
    pc.screen.key("Return")
    wait_until((pc.installed / "app" / "python.exe").exists, "the first files")
    wait_until((pc.installed / "app" / "Lib" / "zipimport.py").exists, "the last files")
    wait_until((pc.installed / "uninstall.exe").exists, "the installation")
    time.sleep(3)
    pc.screenshot("installed")
    pc.add_probe()
    pc.screen.key("Return")  # It opens the game.
    assert setup.wait(60) == 0
    assert all(path.is_file() for path in shortcuts(pc))
    # Windows shows a user's own file types to the whole system, and Wine does not.
    assert pc.run("reg", "copy", r"HKCU\Software\Classes", "HKCR", "/s", "/f") == 0
    pc.wait_for(lambda shown: shown["text"], "the window")
    pc.screenshot("first-run")


def records(pc):
    return sorted((pc.home / "games").glob("*.stavrolexo"), key=lambda path: path.stat().st_mtime)


def report(pc):
    return read_report(records(pc)[-1], check_proofs=False)


def pass_a_turn(pc):
    pc.place_of(pc.says("game.pass.button"))
    before = report(pc).turns
    pc.click("game.pass.button")
    pc.wait_for(lambda shown: shown["scene"] != "GameScene", "the question")
    pc.screen.key("Return")
    wait_until(lambda: report(pc).turns >= before + 2, "the answer to our pass")


def resign(pc):
    pc.click("game.resign")
    pc.wait_for(lambda shown: shown["scene"] != "GameScene", "the question")
    pc.click("game.resign")
    wait_until(lambda: report(pc).status is Status.VERIFIED, "the audit")


def practise_crash_and_review(pc):
    pc.click("menu.practice")
    pc.wait_for_scene("RulesCard")
    pc.screen.key("Return")
    pc.click("practice.start")
    pc.wait_for_scene("GameScene")
    pass_a_turn(pc)
    assert any(turn.move for turn in report(pc).game.turns)
    pc.screenshot("practice")
    turns = report(pc).turns
    pc.end_game()
    print(f"From the icon to the menu: {pc.open(shortcuts(pc)[0]):.1f} s")
    pc.click("menu.resume")
    pass_a_turn(pc)
    assert report(pc).turns == turns + 2
    resign(pc)
    pc.screenshot("result")
    pc.click("game.end.review")
    start, kept = time.monotonic(), pc.home / "cache"
    pc.wait_for_scene("ReviewScene")
    starting = pc.says("analysis.starting").split(".")[0]
    pc.wait_for(lambda shown: starting not in shown["text"], "the first answer")
    print(f"From Review to its first answer: {time.monotonic() - start:.1f} s")
    pc.click("review.save_gcg")
    exported = wait_until(lambda: list(pc.user.rglob("stavrolexo-*.gcg")), "the export")
    assert len(parse_gcg(exported[0].read_bytes()).events) == turns + 2
    analysing = pc.says("review.progress", done=0, total=0).split()[0]
    pc.wait_for(lambda shown: analysing not in shown["text"], "the whole analysis")
    pc.screenshot("review")
    assert not list(kept.rglob("*.nbc")), "the engine was compiled, and should be ready-made"
    assert not list(kept.rglob("words-*.bin")), "the word tables were built again"
    pc.end_game()


def solve_the_puzzle(pc):
    """It must be the one that Linux makes for the day."""
    puzzle = daily_puzzle(bundled_tile_set("el"), date.today())
    pc.open(shortcuts(pc)[0])
    pc.click("puzzle.title")
    assert sorted(pc.rack()) == sorted(puzzle.view.rack)
    pc.screenshot("puzzle")
    pc.lay(puzzle.answer.tiles)
    pc.click("puzzle.check")
    pc.click("puzzle.copy")
    pc.screenshot("puzzle-solved")
    pc.click("window.back")


def play_at_one_screen_in_english(pc):
    pc.click_on("English")
    pc.wait_for(lambda shown: shown["language"] == "en", "English")
    pc.screenshot("english")
    pc.click("one_screen.title")
    pc.click("one_screen.player", number=2)
    pc.screen.xdotool("type", "Tom")
    pc.screenshot("two-players")
    pc.click("practice.start")
    finder, board = PlayFinder(bundled_tile_set("en"), bundled_lexicon("en")), Board()
    for _ in range(2):
        pc.place_of(pc.says("one_screen.uncover"))
        assert not any(pc.shown()["rack"])
        pc.screenshot("covered")
        pc.click("one_screen.uncover")
        finder.set_board(board)
        play = finder.plays("".join(pc.rack()))[0]
        pc.lay(play.tiles)
        pc.screenshot("one-screen")
        pc.click("game.play")
        board = board.with_tiles(play.tiles)
        wait_until(lambda board=board: board_at_one_screen(pc) == board, "the move on the disk")
    pc.end_game()


def board_at_one_screen(pc):
    (path,) = filter(is_local_game, (pc.home / "games").iterdir())
    return load_local(path).report.game.board


def play_a_linux_host(pc):
    options = ["--bot", "club", "--name", "Νίκος", "--tiles", "el", "--record", pc.folder / "host"]
    command = [*STAVROLEXO, "host", "--no-lan", "--bind", "127.0.0.1", "--port", "0", *options]
    with running(command, env=pc.screen.env, stdout=subprocess.PIPE, encoding="utf-8") as host:
        invite = next(
            word for line in host.stdout if line.startswith("invite:") for word in line.split()[1:]
        )
        pc.open(invite)
        pc.screenshot("invite-link")
        pc.click("join.go")
        pc.click("joining.play")
        pc.wait_for_scene("GameScene")
        pass_a_turn(pc)
        pc.screenshot("against-linux")
        resign(pc)
        assert host.wait(120) == 0
    assert read_report(pc.folder / "host").status is Status.VERIFIED
    pc.end_game()


def open_other_things(pc):
    pc.open(records(pc)[0])
    pc.wait_for_scene("ReviewScene")
    pc.end_game()
    pc.open('stavrolexo:x"--words"-c"print(1)')
    pc.wait_for_scene("JoinScene")


def upgrade_and_uninstall(pc, installer):
    assert pc.run(installer, "/S") == 2, "it installed over a game that was open"
    pc.end_game()
    time.sleep(3)
    kept = {path: path.read_bytes() for path in pc.home.rglob("*") if path.is_file()}
    assert pc.run(installer, "/S") == 0
    assert not list(pc.installed.rglob("probe.py")), "an old file outlived the upgrade"
    assert {path: path.read_bytes() for path in kept} == kept
    pc.add_probe()
    pc.open(shortcuts(pc)[1])
    pc.click("menu.library")
    pc.wait_for(lambda shown: "Νίκος" in shown["text"], "the earlier games")
    pc.screenshot("upgraded")
    pc.end_game()
    time.sleep(3)
    assert pc.run(pc.installed / "uninstall.exe", "/S") == 0
    wait_until(lambda: not pc.installed.exists(), "the uninstaller")
    assert not any(path.exists() for path in shortcuts(pc))
    assert pc.run("reg", "query", r"HKCU\Software\Classes\stavrolexo") != 0
    assert len(records(pc)) == 2
    assert not (pc.home / "stavrolexo.log").exists()


def carry_on_from_the_first_release(pc):
    """A folder that version 1.0.0 left, with a practice game half played."""
    own = pc.home.rename(pc.folder / "own")
    with_a_friend = shutil.ignore_patterns("*5b53200d*")
    shutil.copytree(ROOT / "tests/fixtures/release-1/home", pc.home, ignore=with_a_friend)
    pc.open(shortcuts(pc)[0])
    pc.place_of(pc.says("menu.resume"))
    pc.screenshot("first-release")
    pc.click("menu.resume")
    assert sorted(pc.rack()) == sorted("ΥΣΙΝΣΗΥ")
    next(pc.home.glob("games/*ee4916b9*.stavrolexo")).touch()
    pass_a_turn(pc)
    pc.screenshot("first-release-game")
    pc.end_game()
    assert not (pc.home / "stavrolexo.log").exists()
    shutil.rmtree(pc.home)
    own.rename(pc.home)


def main(installer, screenshots):
    desktop_module.PATIENCE_SECONDS = 600  # Installing is slow under Wine.
    shutil.rmtree(screenshots, ignore_errors=True)
    with desktop(installer.parent / "screen", (1366, 768)) as screen:
        pc = WindowsComputer(screen, installer.parent, screenshots)
        try:
            for step, arguments in (
                (install, [installer]),
                (practise_crash_and_review, []),
                (solve_the_puzzle, []),
                (play_at_one_screen_in_english, []),
                (play_a_linux_host, []),
                (carry_on_from_the_first_release, []),
                (open_other_things, []),
                (upgrade_and_uninstall, [installer]),
            ):
                print(step.__name__.replace("_", " "), flush=True)
                step(pc, *arguments)
        finally:
            for log in pc.home.glob("stavrolexo.log"):
                print(log.read_text(encoding="utf-8"))
    print(f"All went well. The screenshots are in {screenshots}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
