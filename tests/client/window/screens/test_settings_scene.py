"""The Settings page, with its import, its file chooser and the player's own words."""

import os
from pathlib import Path

import pytest

from stavrolexo.client.launcher import launcher_path
from stavrolexo.client.storage.settings import load_settings
from stavrolexo.client.window.screens.settings.my_words import MyWordsScene
from stavrolexo.client.window.screens.settings.scene import SettingsScene
from stavrolexo.client.window.screens.settings.word_import import JobDialog
from stavrolexo.client.window.shared import file_chooser
from stavrolexo.client.window.shared.file_chooser import FileChooser
from stavrolexo.client.window.toolkit.widgets import Slider
from stavrolexo.client.words.own_words import OwnWords, load_own_words
from stavrolexo.client.words.word_job import WordJob
from stavrolexo.client.words.wordlists import import_words, installed_names
from stavrolexo.core.resources import asset_bytes
from tests.client.window.driver import LAPTOP, driving
from tests.needs import need


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    folder = tmp_path / "user"
    (folder / "Λέξεις").mkdir(parents=True)
    (folder / "Λέξεις" / "ζώα.txt").write_bytes("γάτα\nΓΑΤΑ\nσκύλος/Α\n".encode("cp1253"))
    (folder / "Λέξεις" / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\0\x10JFIF\0")
    for name in ("HOME", "USERPROFILE", "APPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(folder))
    return folder


def stored():
    return load_settings()[0]


def finish_job(driver):
    driver.wait_until(lambda: not isinstance(driver.scene, JobDialog))


def test_each_choice_is_saved_as_it_is_made():
    with driving(SettingsScene) as d:
        d.click(d.scene.general.name)
        d.key("ctrl+a")
        d.type("Μαρία")
        for label in ("Dark", "Animations", "Sound"):
            d.click(label)
        d.click(next(widget for widget in d.scene.widgets if isinstance(widget, Slider)))
        d.click("Ελληνικά")
        assert "Ρυθμίσεις" in d.text
    now = stored()
    assert (now.name, now.theme, now.motion, now.sound) == ("Μαρία", "dark", True, True)
    assert (now.volume, now.language) == (50, "el")


def test_an_emptied_name_keeps_the_last_one():
    with driving(SettingsScene, name="Nikos") as d:
        d.click(d.scene.general.name)
        d.key("ctrl+a", "backspace")
        assert d.app.settings.name == "Nikos"


def test_a_picked_list_is_imported_reported_and_used_with_tiles_that_spell_it(user):
    with driving(SettingsScene) as d:
        d.click("Words")
        d.click("Import a word list…")
        d.scene.visit(user)
        d.type("λ")
        d.key("return")
        assert [item.path.name for item in d.scene.files.items] == ["ζώα.txt"]
        d.key("down")
        d.click("Open")
        d.key("return")
        finish_job(d)
        assert "Took 2 words" in d.text
        assert "inflected forms are missing" in d.text
        assert d.layout_faults() == []
        d.click("Keep it")
    assert (stored().words, stored().tiles) == ("ζώα", "el")


def test_a_dropped_file_that_is_no_list_is_explained_and_changes_nothing(user):
    with driving(SettingsScene) as d:
        d.drop(user / "Λέξεις" / "photo.jpg")
        d.click("Import")
        finish_job(d)
        assert "could not be built" in d.text
        assert "photo.jpg: Line 1" in d.text
    assert (installed_names(), stored().words) == ([], "")


def test_an_import_can_be_cancelled(user):
    need(hasattr(os, "mkfifo"), "there are no named pipes")
    os.mkfifo(user / "endless.txt")
    with driving(SettingsScene) as d:
        d.drop(user / "endless.txt")
        d.click("Import")
        process = d.scene._job._worker._process
        d.click("Cancel")
        process.join(30)
        assert isinstance(d.scene, SettingsScene)
        assert (process.is_alive(), installed_names()) == (False, [])


def die(_progress):
    os._exit(1)


def test_a_job_that_dies_is_reported():
    with driving(lambda app: JobDialog(app, "Working", WordJob(die), print)) as d:
        finish_job(d)
        assert "stopped before it was done" in d.text


def test_replacing_a_list_is_announced_and_deleting_one_is_confirmed(user):
    path = user / "Λέξεις" / "ζώα.txt"
    import_words(path, "ζώα")
    with driving(SettingsScene, words="ζώα", tiles="el") as d:
        d.drop(path)
        assert "This replaces" in d.text
        d.key("escape")
        d.click("Delete the list")
        d.key("return")
        assert installed_names() == ["ζώα"]
        d.click("Delete the list")
        d.click("Delete the list")
    assert (installed_names(), stored().words, path.exists()) == ([], "", True)


def test_dropped_tiles_are_checked_and_displace_a_list_they_cannot_spell(user):
    import_words(user / "Λέξεις" / "ζώα.txt", "ζώα")
    tiles = user / "mine.toml"
    with driving(SettingsScene, words="ζώα", tiles="el") as d:
        tiles.write_text("name = ")
        d.drop(tiles)
        assert d.app.last_toast.is_warning
        assert d.app.settings.tiles == "el"
        tiles.write_bytes(asset_bytes("tiles/en.toml"))
        d.drop(tiles)
    assert (Path(stored().tiles), stored().words) == (tiles, "")


def test_the_application_menu_entry_comes_and_goes():
    with driving(SettingsScene) as d:
        d.click("Show in the application menu")
        d.wait_until(lambda: "among your applications" in d.text)
        assert launcher_path().exists()
        d.click("Show in the application menu")
        d.wait_until(lambda: not launcher_path().exists())


def test_my_words_adds_removes_and_puts_back():
    with driving(MyWordsScene) as d:
        d.type("γάτα")
        assert "ΓΑΤΑ can be played" in d.text
        assert "cat" in d.text
        d.click("Take out")
        d.key("ctrl+a")
        d.type("zzyzx")
        d.click("Add")
        assert load_own_words("el") == OwnWords(removed={"ΓΑΤΑ"})
        d.click(d.scene.changes.row_rect(1))
        d.click("Add")
        assert (load_own_words("el"), load_own_words("en")) == (OwnWords(), OwnWords({"ZZYZX"}))
        d.key("escape")
        assert isinstance(d.scene, JobDialog)


def test_the_chooser_takes_a_typed_path_and_stays_open_on_a_wrong_one(user):
    chosen = []
    with driving(lambda app: FileChooser(app, "Open", [".txt"], chosen.append)) as d:
        for typed in ("nonesuch", f'"{user / "Λέξεις" / "photo.jpg"}"'):
            assert isinstance(d.scene, FileChooser)
            d.click(d.scene.address)
            d.key("ctrl+a")
            d.type(typed)
            d.key("return")
    assert chosen == [user / "Λέξεις" / "photo.jpg"]


def test_a_face_and_a_style_of_tile_are_picked_and_take_effect():
    with driving(SettingsScene) as d:
        d.click(d.app.texts("faces.pick"))
        d.click(d.app.texts("faces.name.grandma"))
        assert not d.app.theme.has_bands
        d.click("A band")
        assert d.app.theme.has_bands
    assert (stored().face, stored().tile_style) == ("grandma", "band")


def test_a_text_size_that_the_window_has_no_room_for_makes_it_fill_the_screen():
    with driving(SettingsScene, (1269, 668)) as d:
        d.click("130%")
        assert (d.app.window.size, d.app.canvas.scale) == ((1269, 668), 1.3)
        d.click("150%")
        assert (d.app.window.size, d.app.canvas.scale) == (LAPTOP, 1.5)
        assert "a larger window" not in d.text
        d.resize((1024, 600))
        assert "a larger window gives more" in d.text
    assert stored().text_size == 150


def test_a_path_that_is_typed_or_pasted_over_the_list_goes_to_the_address(user, monkeypatch):
    chosen, path = [], user / "Λέξεις" / "photo.jpg"
    monkeypatch.setattr(file_chooser, "pasted_text", lambda: f"{path}\n")
    with driving() as d:
        for enter in (lambda: d.type(str(path)), lambda: d.key("ctrl+v")):
            d.app.push(FileChooser(d.app, "Open", [".txt"], chosen.append))
            enter()
            d.key("return")
        d.app.push(FileChooser(d.app, "Open", [".txt"], chosen.append))
        d.type("C:\\words.txt")
        assert d.scene.address.text == "C:\\words.txt"
    assert chosen == [path, path]
