import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from threading import Thread

import pytest
from filelock import FileLock
from fsrs import Rating
from hypothesis import given
from hypothesis import strategies as st

from stavrolexo.client.storage.home import FileTrouble
from stavrolexo.client.study import store as store_module
from stavrolexo.client.study.attempt import Attempt, Try
from stavrolexo.client.study.progress import GameCost, Progress
from stavrolexo.client.study.schedule import graded
from stavrolexo.client.study.store import ProgressStore, StudyTrouble, progress_paths, read_progress
from stavrolexo.core.problems import Problem
from tests.client.study.samples import DAY, go, mistake_card, word_card

FORMAT_1 = Path(__file__).with_name("progress-1.json")


def filled(progress):
    progress = progress.with_puzzle(go()).with_game("a", GameCost(9, 81.5), [mistake_card("el")])
    return graded(progress, word_card(), Rating.Good, DAY)


def opened():
    told = []
    store = ProgressStore(lambda problem: told.append(problem.reason))
    store.refresh()
    return store, told


def add(prompt):
    return lambda progress: progress.with_card(word_card(prompt))


def prompts():
    return sorted(card.prompt for card in read_progress().cards.values())


@pytest.fixture
def saved():
    store, _ = opened()
    store.change(filled)
    return store.progress


def test_looking_writes_nothing(home):
    store, told = opened()
    assert (store.progress, told, home.exists()) == (Progress(), [], False)


def test_everything_is_read_back(saved):
    assert opened()[0].progress == saved
    assert (len(saved.puzzles), len(saved.cards), len(saved.games)) == (1, 2, 1)


def test_a_file_of_the_first_format_opens():
    progress_paths()[0].parent.mkdir(parents=True)
    progress_paths()[0].write_bytes(FORMAT_1.read_bytes())
    progress = read_progress()
    mistake, twos = progress.cards.values()
    assert (progress.streak(DAY), progress.games["a"]) == (1, (9, 81.5))
    assert mistake.mistake.exercise.answers[0].words[0].text == "ΣΠΙΤΙ"
    assert (twos.prompt, twos.memory.due) == ("A?", DAY + timedelta(2))


@pytest.mark.parametrize("which", [0, 1])
@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:300]),
        lambda path: path.write_bytes(bytes(4096)),
        lambda path: path.write_text('{"format": 1, "cards": 7}'),
    ],
)
def test_damage_to_either_file_loses_nothing_and_is_mended(saved, which, damage):
    damage(progress_paths()[which])
    store, told = opened()
    assert (store.progress, told) == (saved, [])
    store.change(add("B?"))
    assert len({path.read_bytes() for path in progress_paths()}) == 1


def test_with_both_damaged_they_are_kept_and_the_player_is_told(saved):
    for round_number in (1, 2):
        for path in progress_paths():
            path.write_text("junk")
        store, told = opened()
        assert (store.progress, told) == (Progress(), [StudyTrouble.SET_ASIDE])
        assert len(list(path.parent.glob("*.damaged-*"))) == 2 * round_number


def test_an_open_window_puts_back_what_both_files_lost(saved):
    store, told = opened()
    for path in progress_paths():
        path.write_text("junk")
    store.change(add("B?"))
    assert (read_progress(), told) == (add("B?")(saved), [])


def test_a_newer_file_is_left_alone(saved):
    path = progress_paths()[0]
    path.write_text('{"format": 2}')
    store, told = opened()
    store.change(add("B?"))
    assert (path.read_text(), told) == ('{"format": 2}', [FileTrouble.NEWER])
    assert len(store.progress.cards) == 1


@pytest.mark.parametrize("failing_write", [1, 2])
def test_a_write_that_fails_is_made_up_for_exactly_once(saved, monkeypatch, failing_write):
    write, calls = store_module.write_atomically, []

    def full_disk(path, data):
        calls.append(path)
        if len(calls) == failing_write:
            raise Problem(FileTrouble.UNWRITABLE, path=path, cause="full")
        write(path, data)

    monkeypatch.setattr(store_module, "write_atomically", full_disk)
    store, told = opened()
    open_one = go(DAY + timedelta(1), Attempt())
    store.change(lambda progress: progress.with_step(open_one, Attempt.hinted))
    assert (told, read_progress().games) == ([FileTrouble.UNWRITABLE], saved.games)
    store.change(add("B?"))
    assert read_progress().puzzles[open_one.key].attempt.hints == 1


def test_a_lock_that_is_never_given_up_loses_nothing(saved, monkeypatch):
    monkeypatch.setattr(store_module, "LOCK_SECONDS", 0.01)
    store, told = opened()
    with FileLock(progress_paths()[0].with_suffix(".lock")):
        store.change(add("B?"))
    store.change(add("C?"))
    assert (told, {"B?", "C?"} <= set(prompts())) == ([StudyTrouble.BUSY], True)


def test_windows_that_save_at_once_keep_each_others_answers(monkeypatch):
    monkeypatch.setattr(store_module, "LOCK_SECONDS", 120)

    def study(store, letter):
        for other in "ABCDE":
            store.change(add(f"{letter}{other}?"))

    threads = [Thread(target=study, args=(opened()[0], letter)) for letter in "ABC"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert prompts() == [f"{one}{other}?" for one in "ABC" for other in "ABCDE"]


def test_a_second_window_gives_no_more_tries():
    windows, fresh = [opened()[0], opened()[0]], go(attempt=Attempt())
    for number in range(4):
        tried = Try(f"move {number}", number, is_right=number == 3)
        windows[number % 2].change(lambda p, t=tried: p.with_step(fresh, lambda a: a.tried(t)))
    attempt = read_progress().puzzles[fresh.key].attempt
    assert (len(attempt.tries), attempt.is_solved) == (3, False)


def test_a_tile_set_of_ones_own_is_kept_with_its_cards():
    card = mistake_card()
    tiles = replace(card.mistake.exercise.tile_set, name="Δικά μου", vowels="AE")
    exercise = replace(card.mistake.exercise, tile_set=tiles)
    card = replace(card, mistake=replace(card.mistake, exercise=exercise))
    opened()[0].change(lambda progress: progress.with_card(card))
    assert list(read_progress().cards.values()) == [card]


def places(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value) * isinstance(value, list))
    return [path] + [each for key in keys for each in inside(value[key], (*path, key))]


def inside(value, path):
    return places(value, path) if isinstance(value, dict | list) else [path]


@given(st.data(), st.sampled_from([None, -1, 1e999, float("nan"), "", "x", [], {}, [[]], True]))
def test_any_wrong_value_is_damage_or_harmless(data, junk):
    stored = holder = json.loads(FORMAT_1.read_bytes())
    known = [path for path in places(stored)[1:] if "tiles" not in path[2:3] or path[3:4] < (1,)]
    *way, last = data.draw(st.sampled_from(known))
    for key in way:
        holder = holder[key]
    holder[last] = junk
    path, copy = progress_paths()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(stored))
    copy.write_bytes(FORMAT_1.read_bytes())
    store, told = opened()
    for card in store.progress.cards.values():
        store.change(lambda progress, card=card: graded(progress, card, Rating.Good, DAY))
    assert (told, read_progress()) == ([], store.progress)
