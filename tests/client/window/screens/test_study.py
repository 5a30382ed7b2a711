"""The daily puzzle, the cards and the word finder, played as a person would."""

from datetime import timedelta

import pytest

from stavrolexo.client.study import daily as daily_state
from stavrolexo.client.study.progress import Memory, today
from stavrolexo.client.study.store import ProgressStore, read_progress
from stavrolexo.client.window.screens.study import daily as daily_scene
from stavrolexo.client.window.screens.study.daily import DailyScene
from stavrolexo.client.window.screens.study.scene import StudyScene
from stavrolexo.client.window.shared.typed import typed_word
from stavrolexo.client.window.shared.word_finder import FinderScene
from stavrolexo.core.formats.notation import parse_start
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.study.daily import Puzzle
from stavrolexo.core.study.decks import Deck
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play
from tests.client.study.samples import DAY, EXERCISES, go, mistake_card, word_card
from tests.client.window.driver import driving


@pytest.fixture(autouse=True)
def a_known_puzzle(monkeypatch):
    def known(tile_set, day):
        exercise = EXERCISES[tile_set.language]
        return Puzzle(exercise.view, exercise.answers[0])

    monkeypatch.setattr(daily_state, "daily_puzzle", known)


def keep(*changes):
    for change in changes:
        ProgressStore(pytest.fail).change(change)


def ready(d):
    d.wait_until(lambda: getattr(d.scene, "exercise", None) or getattr(d.scene, "material", None))


def play(d, start, letters):
    square, direction = parse_start(start)
    d.scene.board_input.recall()
    for _ in range(3):
        cursor = d.scene.board_input.draft.cursor
        if cursor != (square, direction):
            d.click(d.scene.board_input.grid.cell(square))
    d.type(letters)
    d.key("return")


def test_a_puzzle_is_solved_on_the_second_try_and_extends_the_streak(monkeypatch):
    keep(lambda progress: progress.with_puzzle(go(today() - timedelta(1))))
    copied = []
    monkeypatch.setattr(daily_scene, "copy_text", copied.append)
    with driving(DailyScene) as d:
        ready(d)
        play(d, "8J", "b")
        assert "CATB is not in the word list" in d.text
        play(d, "8J", "s")
        play(d, "8J", "s")
        assert ("tried that one already" in d.text, len(d.scene.attempt.tries)) == (True, 1)
        assert "HOUSE" not in d.text
        play(d, "J5", "house")
        assert "Well found!" in d.text and "2 days in a row" in d.text
        d.click("Copy my result")
    assert copied[0].split("\n")[1] == "2/3"


def test_tries_and_hints_outlast_the_window_and_three_misses_end_it():
    with driving(DailyScene) as d:
        ready(d)
        play(d, "8J", "s")
        d.click("Hint (3)")
        assert "It lays 5 tiles" in d.text and not d.scene.board_input.marked
        d.click("Hint (2)")
    with driving(DailyScene) as d:
        ready(d)
        assert len(d.scene.board_input.marked) == 5
        d.click("Hint (1)")
        assert "begins with HO." in d.text and not d.find("Hint (0)").enabled
        play(d, "J8", "so")
        play(d, "J8", "she")
        assert "The best move was J5 HOUSE" in d.text and "0 days in a row" in d.text


def test_giving_up_asks_first():
    with driving(DailyScene) as d:
        ready(d)
        d.click("Show the answer")
        d.key("return")
        assert not d.scene.attempt.is_over
        d.click("Show the answer")
        d.click("Show the answer")
        assert "J5 HOUSE" in d.text


@pytest.mark.parametrize(("days_ago", "streak"), [(1, 0), (0, 1)])
def test_an_earlier_day_can_be_played_but_only_today_counts(days_ago, streak):
    with driving(lambda app: DailyScene(app, day=today() - timedelta(days_ago))) as d:
        ready(d)
        play(d, "J5", "house")
    assert (read_progress().solved, read_progress().streak(today())) == (1, streak)


def test_a_round_of_cards_is_saved_as_it_goes_and_a_forgotten_one_comes_again():
    due = Memory(1.0, 5.0, DAY - timedelta(9999), DAY - timedelta(9998))
    keep(*(lambda p, x=x: p.with_card(word_card(x, memory=due)) for x in ("Z?", "X?")))
    with driving(StudyScene) as d:
        ready(d)
        assert "Go over 2" in d.text
        d.click("Two letters")
        d.type("".join(d.scene.quiz.answers).lower())
        assert (d.scene.quiz.is_over, d.scene.quiz.wrong) == (True, [])
        assert read_progress().waiting(today()) == 1
        d.key("return")
        d.click("Show the answers")
        forgotten = read_progress().cards[word_card("X?").key]
        d.key("return")
        for word in d.scene.quiz.answers:
            d.click(word[-1])
        d.click("Finish")
        assert "You knew 1 of 2." in d.text
        assert read_progress().cards[forgotten.key] == forgotten


def test_a_missed_word_is_an_anagram_card_and_a_mistake_a_puzzle():
    missed = word_card("BEJKOUX", Deck.MISSED)
    keep(lambda progress: progress.with_card(missed).with_card(mistake_card()))
    with driving(StudyScene) as d:
        ready(d)
        d.click("Words I missed")
        d.type("jukez")
        assert "no Z" in d.text
        d.key("backspace")
        d.type("ebox")
        assert "That’s it!" in d.text
        d.key("return", "return")
        d.click("My mistakes")
        play(d, "8J", "s")
        assert "what you played then" in d.text
        play(d, "J5", "house")
        assert "In the game you played 8G CATS" in d.text and "keeps BR for" in d.text
        assert read_progress().waiting(today()) == 0
        d.click("Never ask again")
        assert list(read_progress().cards) == [missed.key]


def test_a_card_with_no_answer_is_passed_over():
    keep(lambda progress: progress.with_card(word_card("QQQQQQQ", Deck.MISSED)))
    with driving(StudyScene) as d:
        ready(d)
        d.click("Words I missed")
        assert isinstance(d.scene, StudyScene) and not d.find("Words I missed").enabled


def finder(language, lexicon=None):
    words = lexicon or bundled_lexicon(language)
    return lambda app: FinderScene(app, bundled_tile_set(language), words)


def search(d, text, letters):
    d.key("ctrl+a")
    d.type(text)
    d.wait_until(lambda: d.scene.results and d.scene.results.query.letters == letters)
    return d.scene.results.words


def test_the_finder_keeps_a_blank_and_shows_hooks_and_meanings():
    with driving(finder("en")) as d:
        assert "INSTEAD" in search(d, "satine?", "SATINE?")
        search(d, "tac", "TAC")
        d.key("down")
        assert "SCAT" in d.text and "cat: " in d.text
        assert "CAUGHT" in search(d, "c*ght", "C*GHT") and d.scene.mode == "pattern"
        d.type("7")
        assert "“7” is not" in d.text and not d.scene.words.items


@pytest.mark.parametrize("typed", ["γάτε;", "gate?", "ΓATE\u037e"])
def test_the_finder_reads_greek_on_either_layout(typed):
    with driving(finder("el")) as d:
        assert "ΓΑΤΕΣ" in search(d, typed, "ΓΑΤΕ?")


def test_the_finder_offers_no_offensive_word_unless_it_is_typed():
    rude = min(do_not_play("en"))
    with driving(finder("en", Lexicon.from_words([rude, "CAT"], "x"))) as d:
        assert search(d, "*", "*") == ["CAT"]
        assert "1 offensive word is not shown" in d.text
        assert search(d, rude, rude) == [rude]


def test_a_typed_word_loses_no_sign():
    english, greek = bundled_tile_set("en"), bundled_tile_set("el")
    assert [typed_word(text, greek) for text in ("nero", "NEPO", " ")] == ["ΝΕΡΟ", "ΝΕΡΟ", ""]
    assert typed_word(";θιζ", english) == "QUIZ"
    for text, tiles in (("SATINE?", english), ("γάτα;", greek), ("c4t", english)):
        with pytest.raises(Problem):
            typed_word(text, tiles)


def test_a_forgotten_card_that_is_removed_does_not_come_again_at_the_end():
    keep(lambda progress: progress.with_card(word_card("BEJKOUX", Deck.MISSED)))
    with driving(StudyScene) as d:
        ready(d)
        d.click("Words I missed")
        d.click("Show the answers")
        d.click("Never ask again")
        assert "Round finished" in d.text and not read_progress().cards


def test_a_position_is_set_up_in_the_language_being_studied():
    with driving(StudyScene, tiles="en") as d:
        d.click("Greek")
        d.click("Analyse a position")
        assert d.scene.position.view.tile_set.name == "el"
