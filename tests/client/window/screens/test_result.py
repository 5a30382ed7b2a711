"""The end of a game: the winner, the best word, and the confetti."""

from dataclasses import replace

import pytest

from stavrolexo.client.games.kind import GameKind
from stavrolexo.client.window.screens.game.celebration import RAIN_MS
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.protocol.log.report import Status
from tests.client.window.fakes import OPENINGS, FakeMatch, ended, playing
from tests.client.window.plain import faults_in_views, protocol_in
from tests.client.window.screens.test_game_scene import let_pass

__all__ = ["let_pass"]

MOVES = OPENINGS["en"]  # The host leads by 134 to 42, with QUIETLY for 108.


def finish(game, adjustments=(0, 0), ending=Ending.WENT_OUT, **report):
    game.publish(**ended(game.match.snapshot, ending, adjustments, **report))


@pytest.mark.parametrize("changes", [{}, {"level": Level.CLUB}])
def test_a_win_shows_the_margin_and_the_best_word_with_its_meaning(changes):
    with playing(FakeMatch(moves=MOVES, **changes)) as game:
        finish(game, (9, -9))
        for said in (
            "You won!",
            "110 points ahead",
            "Best word · Μαρία · 108 points",
            "low volume",
        ):
            assert said in game.text
        assert game.scene.best_word.name == "QUIETLY" and game.scene.confetti


@pytest.mark.parametrize(
    ("seat", "adjustments", "sentences"),
    [
        (Seat.GUEST, (0, 0), ["Better luck", "You lost by 92 points", "was WHOLE, for 22"]),
        (Seat.HOST, (-46, 47), ["So close!", "You lost by 1 point.", "QUIETLY, was yours!"]),
        (Seat.HOST, (-46, 46), ["It is a draw!", "well matched"]),
    ],
)
def test_a_loss_or_a_draw_is_told_kindly_and_without_confetti(seat, adjustments, sentences):
    with playing(FakeMatch(moves=MOVES, seat=seat)) as game:
        finish(game, adjustments)
        assert [each for each in sentences if each not in game.text] == []
        assert game.scene.confetti is None


@pytest.mark.parametrize("winner", Seat)
def test_at_one_screen_the_winner_is_named_and_nobody_is_you(winner):
    with playing(FakeMatch(moves=MOVES, kind=GameKind.ONE_SCREEN)) as game:
        names = game.match.snapshot.names
        finish(game, (0, 100 * winner), Ending.RESIGNED)
        assert f"{names[winner]} wins! {names[winner.other]} resigned." in game.text
        assert game.scene.confetti and "You" not in game.text and "fair" not in game.text
        game.key("escape")
        game.publish(game_number=1)
        assert "You" not in game.text


def test_a_game_with_no_word_has_no_best_one():
    with playing() as game:
        finish(game, (-3, -9), Ending.IDLE)
        assert "You won!" in game.text and "Best word" not in game.text


@pytest.mark.parametrize("motion", [True, False])
def test_the_moment_moves_and_comes_to_rest_unless_motion_is_off(let_pass, motion):
    with playing(FakeMatch(moves=MOVES), motion=motion) as game:
        finish(game, ending=Ending.RESIGNED)
        frames = []
        for wait_ms in (600, 900, RAIN_MS, 500):
            let_pass(wait_ms)
            game.send()
            frames.append(game.app.canvas.surface.get_buffer().raw)
        assert len(set(frames)) == (3 if motion else 1)
        assert "Μαρία 134 Νίκος 42" in game.text
        assert game.app._next_frame_ms is None


@pytest.mark.parametrize("language", ["en", "el"])
def test_the_result_fits_and_is_free_of_protocol(language):
    names = ("W" * 32, "Κωνσταντίνος Παπαχριστοδουλάκης.")
    match = FakeMatch(language, "", OPENINGS[language], names=names)
    start = match.snapshot
    waiting = {"status": Status.UNAUDITED, "revealed": (True, False)}
    with playing(match, language=language) as game:
        for changes in (
            ended(start, Ending.IDLE, (-140, -9)) | {"rematch_asked_by": Seat.GUEST},
            ended(start, Ending.WENT_OUT, (24, -24), **waiting),
            ended(start, Ending.RESIGNED) | {"kind": GameKind.ONE_SCREEN},
        ):
            match.snapshot = replace(start, **changes)
            game.send()
            assert protocol_in(game.text) == []
            assert faults_in_views(game) == []
