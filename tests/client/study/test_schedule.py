from datetime import timedelta

import pytest
from fsrs import Rating

from stavrolexo.client.study.attempt import Attempt, Try, hints_for
from stavrolexo.client.study.daily import menu_lines, shared_result
from stavrolexo.client.study.progress import GameCost, Progress, today
from stavrolexo.client.study.quiz import Quiz, Verdict
from stavrolexo.client.study.schedule import deck_state, graded, put_off, remembered
from stavrolexo.client.study.store import ProgressStore
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.study.decks import Deck, card_answers, deck_prompts
from stavrolexo.core.study.finder import matches
from stavrolexo.core.words.lexicon import Lexicon, bundled_lexicon
from stavrolexo.core.words.vocabulary import do_not_play
from tests.client.study.samples import DAY, EXERCISES, go, word_card


def with_days(*goes):
    return Progress({each.key: each for each in goes})


def ago(days, **details):
    return go(DAY - timedelta(days), **details)


@pytest.mark.parametrize(
    ("goes", "streak", "best"),
    [
        ([], 0, 0),
        ([ago(0), ago(1), ago(2, language="el"), ago(2)], 3, 3),
        ([ago(1), ago(2)], 2, 2),
        ([ago(2), ago(3)], 0, 2),
        ([ago(0, attempt=Attempt(gave_up=True)), ago(1)], 0, 1),
        ([ago(0), ago(1, is_on_time=False), ago(2), ago(3)], 1, 2),
    ],
)
def test_a_streak_is_days_in_a_row_solved_on_time(goes, streak, best):
    progress = with_days(*goes)
    assert (progress.streak(DAY), progress.best_streak) == (streak, best)


def test_the_result_to_share_names_no_word_square_or_score():
    best = EXERCISES["en"].answers[0].score
    tries = (Try("8G CATS", best // 2, False), Try("J5 HOUSE", best, True))
    assert shared_result(go(attempt=Attempt(tries, 2)), "English", 4, Texts("en")).split("\n") == [
        "Stavrolexo 2027-01-04 · English",
        "2/3 💡💡",
        "🟨🟨⬜⬜⬜",
        "🟩🟩🟩🟩🟩",
        "🔥 4 days in a row",
    ]


def test_the_last_hint_gives_two_new_tiles_but_never_all():
    exercise, texts = EXERCISES["el"], Texts("en")
    assert hints_for(exercise.answers[0], texts)[2] == "The word begins with ΣΠΙ."
    assert hints_for(exercise.read("I8 .ΤΑ"), texts)[2] == "The word begins with ΣΤ."


def test_the_menu_says_what_is_waiting():
    assert menu_lines(Texts("en"))[0] == "Find the best move in three tries"
    days = with_days(*(go(today() - timedelta(days)) for days in (1, 2)))
    ProgressStore(print).change(lambda _: days.with_card(word_card("AEINRST", Deck.MISSED)))
    assert menu_lines(Texts("en")) == ("2 days in a row: keep it going", "1 card is waiting")


def test_a_known_card_waits_longer_each_time_and_a_forgotten_one_comes_back_soon():
    memory, day, waits = None, DAY, []
    for _ in range(4):
        memory = remembered(memory, Rating.Good, day)
        waits.append((memory.due - day).days)
        day = memory.due
    assert waits == sorted(set(waits)) and waits[0] >= 1 and waits[-1] > 60
    assert 1 <= (remembered(memory, Rating.Again, day).due - day).days < 10
    assert remembered(memory, Rating.Good, DAY - timedelta(900)).due > memory.reviewed


def test_due_cards_come_before_new_ones():
    prompts, progress = [f"{letter}?" for letter in "ABCDEFGH"], Progress()
    progress = graded(progress, word_card("A?"), Rating.Easy, DAY)
    progress = graded(progress, word_card("B?"), Rating.Again, DAY)

    def next_round(days, language="en"):
        state = deck_state(progress, Deck.TWOS, language, prompts, DAY + timedelta(days))
        return "".join(card.prompt[0] for card in state.next_round)

    assert [next_round(days) for days in (0, 1, 40)] == ["CDEFG", "B", "BA"]
    assert next_round(40, "el") == "ABCDE"


def test_a_card_that_cannot_be_asked_keeps_its_history():
    [card] = graded(Progress(), word_card(), Rating.Good, DAY).cards.values()
    [kept] = put_off(Progress(), card, DAY).cards.values()
    assert (kept.memory.stability, kept.memory.due) == (card.memory.stability, DAY + timedelta(30))


def test_a_game_gives_its_cards_once():
    card = word_card("AEINRST", Deck.MISSED)
    progress = Progress().with_game("a", GameCost(1, 1), [card]).without_card(card)
    assert not progress.with_game("a", GameCost(1, 1), [card]).cards


@pytest.mark.parametrize("language", ["el", "en"])
@pytest.mark.parametrize(("deck", "pattern"), [(Deck.TWOS, "??"), (Deck.THREES, "???")])
def test_the_short_decks_ask_for_every_decent_word_once(language, deck, pattern):
    tiles, lexicon = bundled_tile_set(language), bundled_lexicon(language)
    prompts = deck_prompts(deck, tiles, lexicon)
    asked = sorted(word for prompt in prompts for word in card_answers(prompt, tiles, lexicon))
    assert asked == [x for x in matches(lexicon, pattern) if x not in do_not_play(language)]


def test_the_likeliest_sevens_come_first():
    words = Lexicon.from_words(["PIZZAZZ", "RETAINS", "NASTIER", "JUKEBOX", "CAT"], "x")
    prompts = deck_prompts(Deck.SEVENS, bundled_tile_set("en"), words)
    assert prompts == ("AEINRST", "BEJKOUX", "AIPZZZZ")


@pytest.mark.parametrize(
    ("prompt", "guesses", "rating"),
    [
        ("A?", "AB AD AM AN", Rating.Easy),
        ("A?", "AB AD AM AN AQ AQ", Rating.Hard),
        ("A?", "AB AD AM", Rating.Hard),
        ("A?", "AB AD", Rating.Again),
        ("A?", "AB AC AD AF AJ AM AN", Rating.Again),
        ("AB", "AB", Rating.Hard),
        ("AB", "", Rating.Again),
    ],
)
def test_a_word_card_is_rated_by_what_was_found_and_guessed(prompt, guesses, rating):
    answers = ["AB", "AD", "AM", "AN"]
    quiz = Quiz(word_card(prompt), answers, {*answers, "AX"})
    assert quiz.guess("AX") is Verdict.UNASKED
    for word in guesses.split():
        quiz.guess(word)
    assert quiz.rating is rating
