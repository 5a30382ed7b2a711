import pytest

from stavrolexo.client.games import library
from stavrolexo.client.games.game_file import open_game
from stavrolexo.client.games.imported import can_keep, keep_game
from stavrolexo.client.games.notes import Notes, save_notes
from stavrolexo.client.games.seats import all_seats
from stavrolexo.client.online.friends import remember_friend, rename_friend
from stavrolexo.client.window.screens.my_games import loader, scene
from stavrolexo.client.window.screens.my_games.scene import LibraryScene
from stavrolexo.client.window.screens.review import analyst
from stavrolexo.client.window.screens.review.scene import ReviewScene
from stavrolexo.core.levels import Level
from tests.client.stored_games import store_game
from tests.client.window.driver import VIEWS, driving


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
        parts = ["Eleni", "Damaged file", "Nikos", "Computer · Club", "Fair game", "Maria"]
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
        d.click("Save as…")
        d.click("GCG file")
        d.wait_until(lambda: "Saved as" in d.text)
        [exported] = (home / "exports").iterdir()
        d.key("ctrl+o")
        d.drop(exported)
        d.wait_until(lambda: isinstance(d.scene, ReviewScene))
        assert d.scene.review.transcript == open_game(games[3]).transcript


def test_a_game_says_who_won_and_that_it_was_fair_with_the_detail_a_click_away():
    _, pair = store_game(1, names=("Me", "Maria"))
    winner = ["You won.", "Maria won."][pair.players[0].verify().result.winner]
    with driving(LibraryScene) as d:
        d.wait_until(lambda: "The game was fair." in d.text and winner in d.text)
        assert "shuffle" not in d.text
        d.click("Details")
        assert "shuffle" in d.text


def test_a_friend_goes_by_the_name_that_the_player_gave_them():
    _, pair = store_game(1, names=("Me", "Maria"))
    key = pair.players[0].verify().keys[1]
    remember_friend(key, "Maria")
    rename_friend(key, "Granny")
    with driving(LibraryScene) as d:
        d.wait_until(lambda: "The game was fair." in d.text and d.scene.loader.record)
        for tab in ("Games", "My record"):
            d.click(tab)
            assert "Granny" in d.text and "Maria" not in d.text


def test_a_game_with_help_is_marked_and_the_record_says_why_it_is_empty():
    store_game(1, level=Level.CLUB)
    save_notes(next(all_seats()), Notes(has_help=True))
    with driving(LibraryScene) as d:
        loaded(d)
        assert "With help" in d.text
        d.click("My record")
        assert "do not count here" in d.text


def test_a_gcg_file_is_kept_once_listed_reviewed_and_deleted(tmp_path):
    original = tmp_path / "Club night.GCG"
    original.write_bytes(b"#player1 a Ann\r\n#player2 b Bo/../x\r\n>a: ACT 8G CAT +10 10\r\n")
    game = open_game(original)
    assert can_keep(game)
    kept = keep_game(game)
    assert kept.read_bytes() == original.read_bytes()
    assert not can_keep(game) and not can_keep(open_game(kept))
    with driving(LibraryScene) as d:
        d.wait_until(lambda: "played elsewhere" in d.text)
        assert "Imported" in d.text and "10 – 0" in d.text and "Ann – Bo/../x" in d.text
        assert (d.scene.loader.record.opponents, library.latest_unfinished()) == ((), None)
        d.key("return")
        d.wait_until(lambda: isinstance(d.scene, ReviewScene))
        d.key("escape", "delete")
        d.click("Delete")
        d.wait_until(lambda: "No games yet" in d.text)
    assert (kept.exists(), original.exists()) == (False, True)


def test_a_move_that_arrives_shows_while_the_list_is_open(monkeypatch):
    monkeypatch.setattr(loader, "WATCH_SECONDS", 0.02)
    path, pair = store_game(1, turns=2)
    if pair.mover == 0:
        pair.move()
        path.write_bytes(pair.players[0].record)
    with driving(LibraryScene) as d:
        loaded(d)
        assert "Your turn" not in d.text
        pair.move()
        path.write_bytes(pair.players[0].record)
        library.remember(path, next(all_seats()).seat, pair.players[0].verify(), None)
        d.wait_until(lambda: "Your turn" in d.text)


@pytest.mark.parametrize("language", ["en", "el"])
def test_every_part_fits_every_window(games, language):
    with driving(LibraryScene, language=language) as d:
        loaded(d)
        for size, text_size in VIEWS:
            d.app.change_settings(text_size=text_size)
            d.resize(size)
            d.click(d.app.texts("library.games"))
            for key in ("home", "down", "down", "down"):
                d.scene.focus = d.scene.games
                d.key(key)
                d.wait_until(lambda: d.scene.loader.preview(d.scene.games.selected))
                assert d.layout_faults() == [], (size, key)
                assert not d.scene.pane.overflow
            d.click(d.app.texts("library.record"))
            assert d.layout_faults() == [], size
