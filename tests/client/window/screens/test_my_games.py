import pytest

from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.window.screens.my_games import scene
from stavrolexo.client.window.screens.my_games.scene import LibraryScene
from stavrolexo.client.window.screens.review import analyst
from stavrolexo.client.window.screens.review.scene import ReviewScene
from stavrolexo.core.levels import Level
from tests.client.stored_games import store_game
from tests.client.window.driver import SIZES, driving


@pytest.fixture(autouse=True)
def no_analysis(monkeypatch):
    monkeypatch.setattr(analyst, "questions", lambda transcript: [])


@pytest.fixture
def games():
    """Newest first: a damaged one, one in play, a practice game and a friend's."""
    paths = [
        store_game(1, names=("Me", "Maria"))[0],
        store_game(2, level=Level.CLUB)[0],
        store_game(3, turns=3, names=("Me", "Nikos"))[0],
        store_game(4, names=("Me", "Eleni"))[0],
    ]
    paths[-1].write_bytes(b"junk")
    return paths[::-1]


def loaded(d):
    d.wait_until(lambda: d.scene.loader.progress is None)


def test_with_no_games_it_says_so():
    with driving(LibraryScene) as d:
        loaded(d)
        assert "No games yet" in d.text
        d.key("delete")
        d.click("My record")
        assert "No finished games yet" in d.text


def test_games_are_listed_with_their_verdicts_and_add_up(games):
    with driving(LibraryScene) as d:
        loaded(d)
        parts = ["Damaged file Eleni", "Nikos", "Verified fair", "Computer · Club", "Maria"]
        places = [d.text.index(part) for part in parts]
        assert places == sorted(places)
        assert not d.find("Review").enabled
        d.click("My record")
        assert "of 2" in d.text and "Maria" in d.text and "Nikos" not in d.text


def test_enter_carries_on_a_game_in_play_and_reviews_a_finished_one(games, monkeypatch):
    resumed = []
    monkeypatch.setattr(scene, "resume_game", lambda app, path: resumed.append(path))
    with driving(LibraryScene) as d:
        loaded(d)
        d.key("down", "return")
        assert resumed == [games[1]]
        d.key("end", "return")
        d.wait_until(lambda: isinstance(d.scene, ReviewScene))
        assert "Maria" in d.text
        d.key("escape")
        loaded(d)
        assert d.scene.games.selected.record == games[3]


def test_a_game_is_deleted_only_when_that_is_confirmed(games):
    with driving(LibraryScene) as d:
        loaded(d)
        d.key("down", "delete")
        assert "Nikos" in d.text and "not be able to carry it on" in d.text
        d.key("return")
        assert games[1].exists()
        d.key("delete")
        d.click("Delete")
        d.wait_until(lambda: len(d.scene.games.items) == 3)
        assert [path.exists() for path in games] == [True, False, True, True]
        assert d.scene.games.selected.record == games[2]


def test_an_exported_game_opens_again_from_the_file_chooser(games, home):
    with driving(LibraryScene) as d:
        loaded(d)
        d.key("end")
        d.click("Export")
        d.click("GCG file")
        d.wait_until(lambda: "Saved as" in d.text)
        [exported] = (home / "exports").iterdir()
        d.key("ctrl+o")
        d.drop(exported)
        d.wait_until(lambda: isinstance(d.scene, ReviewScene))
        assert d.scene.review.transcript == open_game(games[3]).transcript


@pytest.mark.parametrize("language", ["en", "el"])
def test_every_part_fits_every_window(games, language):
    with driving(LibraryScene, language=language) as d:
        loaded(d)
        for size in SIZES:
            d.resize(size)
            d.click(d.app.texts("library.games"))
            for key in ("home", "down", "down"):
                d.scene.focus = d.scene.games
                d.key(key)
                d.wait_until(lambda: d.scene.loader.preview(d.scene.games.selected))
                assert d.layout_faults() == [], (size, key)
            d.click(d.app.texts("library.record"))
            assert d.layout_faults() == [], size
