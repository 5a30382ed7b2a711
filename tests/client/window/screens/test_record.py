"""My record, with a made-up index of games."""

from pathlib import Path

import pytest

from stavrolexo.client.games import game_index
from stavrolexo.client.games.game_index import IndexedGame, Outcome
from stavrolexo.client.study.lessons import game_key
from stavrolexo.client.study.progress import GameCost, Progress
from stavrolexo.client.study.store import ProgressStore
from stavrolexo.client.window.screens.my_games.scene import LibraryScene
from stavrolexo.client.window.screens.practice import PracticeScene
from stavrolexo.protocol.log.report import Status
from tests.client.window.driver import driving


@pytest.fixture(autouse=True)
def _only_the_index(monkeypatch):
    """These games have no records, for which the library would drop them."""
    monkeypatch.setattr(game_index, "forget", lambda record: None)


def add_game(day, outcome=Outcome.WON, **details):
    usual = {"level": "casual", "tiles": "en", "is_played_out": outcome is Outcome.WON}
    scores = {"own_score": 300 + day * 37 % 90, "other_score": 250 + day * 53 % 50}
    played_ns = (1_780_000_000 + day * 86_400) * 10**9
    game = IndexedGame(
        Path(f"{day}"), played_ns, 1, Status.VERIFIED, outcome, **usual | scores | details
    )
    game_index.store(game)
    return game


def add_season():
    games = [add_game(day) for day in range(12)]
    costs = {
        game_key(x): GameCost(10, 200 - 10 * day + day % 3 * 20) for day, x in enumerate(games)
    }
    ProgressStore(pytest.fail).change(lambda _: Progress(games=costs))
    add_game(20, Outcome.CLAIMED, level="", opponent="Ελένη", opponent_key=b"1")
    add_game(21, is_assisted=True)


def open_record(d):
    d.wait_until(lambda: d.scene.loader.record and d.scene.loader.progress is None)
    d.click(d.app.texts("library.record"))


@pytest.mark.parametrize("language", ["el", "en"])
def test_the_heading_row_is_in_place_on_the_first_frame(language):
    add_season()
    with driving(LibraryScene, language=language) as d:
        open_record(d)
        heading = d.app.texts("standing.column.average")
        [line] = [each for each in d.app.canvas.written if each.text == heading]
        rows = d.scene.tallies.rect
        assert not any(each.is_cut for each in d.app.canvas.written)
        assert rows.centerx < line.rect.x < line.rect.right < rows.right
        assert d.layout_faults() == []
        assert line in d.app.canvas.written


def test_it_shows_the_points_lost_and_leads_to_the_next_level():
    add_season()
    with driving(LibraryScene) as d:
        open_record(d)
        assert "You won your last 5 games against Casual" in d.text
        assert "Points lost a turn: 13 lately" in d.text
        assert "Ελένη left 1 game (you led in 1). 1 game with help is not counted." in d.text
        d.click("Try Club")
        assert (type(d.scene), d.app.settings.level) == (PracticeScene, "club")


def test_a_record_with_no_game_played_out_has_no_average_and_no_chart():
    add_game(1, Outcome.LOST)
    with driving(LibraryScene) as d:
        open_record(d)
        assert "Average score –" in d.text and "once you have played a game to its end" in d.text
        assert d.layout_faults() == []
