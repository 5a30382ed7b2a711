"""The game screen over real matches, and the loop that waits for them."""

import subprocess
import threading
import time

import pygame

from stavrolexo.client.storage.log_file import log_path, start_logging
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.core.clock import now_ms
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import Lexicon
from tests.client.matches import linked_matches, mover
from tests.client.online.hasty import SILENCE_MS, hurry
from tests.client.online.players import HASTY
from tests.client.window.desktop import running
from tests.client.window.driver import Driver, driving
from tests.client.window.fakes import playing
from tests.commands import run


def see(window, text):
    window.wait_until(lambda: text in window.text)


def test_two_friends_chat_pause_allow_a_word_finish_and_play_again():
    matches = linked_matches(bundled_tile_set("en"), Lexicon.from_words(["QQQ"], "none"))
    matches = matches if mover(matches) is matches[0] else matches[::-1]
    with playing(matches[0]) as first, playing(matches[1]) as second:
        second.key("ctrl+t")
        second.type("good luck")
        second.key("return")
        see(first, "good luck")

        first.click("Pause")
        first.wait_until(lambda: first.game.snapshot.pause_asked_by is not None)
        see(second, "asks for a pause")
        second.click("No")
        see(first, "would rather play on")
        first.click("Pause")
        see(second, "asks for a pause")
        second.click("Yes")
        see(first, "The game is paused")
        first.click("Resume")
        first.wait_until(lambda: not first.game.snapshot.is_paused)

        word = first.rack[:3]
        first.type(word)
        first.key("return")
        first.click("Ask to allow it")
        see(second, f"asks to play {word}")
        second.click("Yes")
        see(first, "Allowed for the rest")
        first.key("return")
        see(second, f"{matches[0].snapshot.names[matches[0].snapshot.seat]} played {word}")

        second.click("Resign")
        second.click("Resign")
        see(first, " resigned.")
        see(first, "Rematch")
        first.click("Rematch")
        see(second, "Play again")
        second.click("Play again")
        see(first, "Games won: 1–0")
        see(second, "Games won: 0–1")

        second.app.quit()
        see(first, "Connection lost")


def test_a_stalled_window_keeps_its_connection_and_its_clock(monkeypatch):
    seen = []

    def stall(app):
        window = Driver(app)
        see(window, "Play")
        window.key("return")
        window.wait_until(lambda: any(isinstance(scene, GameScene) for scene in app.scenes))
        match = app.scenes[1].match
        window.wait_until(lambda: match.snapshot.clock and match.snapshot.clock.is_running)
        before, match.on_change = match.snapshot, lambda: seen.append(match.snapshot.is_connected)
        time.sleep(SILENCE_MS / 1000 + 1)  # Longer than the peer waits for a heartbeat.
        window.send()
        after, time_ms = app.scenes[1].snapshot, now_ms()
        assert abs(after.clock.left_at(time_ms) - before.clock.left_at(time_ms)) < 100
        seen.append(after.is_connected)

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(App, "run", stall)
    hurry(monkeypatch.setattr)
    bot = ["host", "--bot", "beginner", "--pace", "100", "--no-lan", "--bind", "127.0.0.1"]
    with running([*HASTY, *bot, "--port", "0"], stdout=subprocess.PIPE, text=True) as host:
        assert run("join", host.stdout.readline().split()[-1]).code == 0
    assert set(seen) == {True}


def test_an_idle_window_draws_nothing_and_never_pumps_until_a_thread_wakes_it(monkeypatch):
    monkeypatch.delattr(pygame.event, "pump")
    with driving() as window:
        app, frames = window.app, []
        app.scene.update = lambda: frames.append(app.now_ms)
        threading.Timer(1.5, app.call_soon, [app.quit]).start()
        app.run()
    assert 1 <= len(frames) <= 2  # The menu asked for one more as it opened.


def test_background_work_that_breaks_is_reported_and_not_waited_for():
    start_logging(lambda _: None)
    with driving() as window:
        window.app.in_background(lambda: 1 / 0, print)
        see(window, "ZeroDivisionError")
        assert "ZeroDivisionError" in log_path().read_text(encoding="utf-8")
