from dataclasses import replace
from pathlib import Path

import pytest

from stavrolexo.client.computer import coach
from stavrolexo.client.games.game_index import IndexedGame, Outcome
from stavrolexo.client.study import lessons
from stavrolexo.client.study.form import losses, next_level
from stavrolexo.client.study.lessons import LessonCollector, cards_from, game_key
from stavrolexo.client.study.progress import GameCost, Progress
from stavrolexo.client.study.store import read_progress
from stavrolexo.core.analysis.turns import Depth, Option, Question, TurnAnalysis
from stavrolexo.core.levels import Level
from stavrolexo.core.study.decks import Deck
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.protocol.log.report import Status
from tests.client.stored_games import store_game
from tests.client.study.samples import DAY, EXERCISES


def option(move, equity, error=0.0):
    return Option(EXERCISES["en"].read(move) if move else None, "", "", equity, 0.5, error)


def turn(best, played, missed=None):
    question = Question(0, 0, EXERCISES["en"].view, played.action)
    return TurnAnalysis(question, (best, played), played, missed, Depth.SIMULATED)


def cards(*turns):
    return cards_from(turns, bundled_lexicon("en"), DAY)


def test_a_real_mistake_and_a_missed_word_become_cards():
    rare, played = option("J8 SHROUBE", 70), option("8G ...S", 9)
    mistake, missed = cards(turn(option("J5 HOUSE", 30), played), turn(rare, played, rare))
    assert (mistake.mistake.exercise.moves, mistake.mistake.played) == (("J5 HOUSE",), "8G ...S")
    assert (missed.deck, missed.prompt) == (Deck.MISSED, "BEHORSU")


@pytest.mark.parametrize(
    ("best", "played"),
    [
        (option("J5 HOUSE", 20), option("8G ...S", 15)),
        (option("J5 HOUSE", 30), option("8G ...S", 9, error=10)),
        (option("", 30), option("8G ...S", 9)),
    ],
)
def test_small_losses_noise_and_exchanges_do_not(best, played):
    assert cards(turn(best, played)) == []


@pytest.mark.parametrize(
    ("costliest_first", "chosen"),
    [("SHROU SHORE SHOE SURE SORE", "SHORE SHOE SURE"), ("SHROU SHOUB SHOE", "SHOE SHROU")],
)
def test_a_game_gives_its_worst_few_and_at_most_one_rare_word(costliest_first, chosen):
    moves = [option(f"J8 {word}", 90 - at) for at, word in enumerate(costliest_first.split())]
    found = cards(*(turn(move, option("", 0)) for move in reversed(moves)))
    assert [card.mistake.exercise.moves[0][3:] for card in found] == chosen.split()


def test_finished_games_are_analysed_once_and_unfinished_ones_never(monkeypatch):
    monkeypatch.setattr(coach, "TURN_SECONDS", 0.02)
    monkeypatch.setattr(coach, "ENDGAME_SECONDS", 0.1)
    store_game(1, names=("Me", "Maria"))
    store_game(2, turns=3)
    assert list(LessonCollector(pytest.fail).run()) == [1]
    [cost] = read_progress().games.values()
    assert cost.turns > 0 and cost.points > 0
    monkeypatch.setattr(lessons, "Computer", None)
    assert list(LessonCollector(pytest.fail).run()) == []


def test_a_collector_that_is_stopped_keeps_no_half_game():
    store_game(1)
    collector = LessonCollector(pytest.fail)
    for _ in collector.run():
        collector.stop()
    assert not read_progress().games


def games(results, level="casual", **details):
    outcomes = {"W": Outcome.WON, "L": Outcome.LOST}
    return [
        IndexedGame(Path(f"{at}"), 0, 0, Status.VERIFIED, outcomes[x], level=level, **details)
        for at, x in enumerate(results)
    ]


@pytest.mark.parametrize(
    ("newest_first", "expected"),
    [
        (games("WWW"), (Level.CLUB, 3, 3)),
        (games("WLWWWLLL"), (Level.CLUB, 4, 5)),
        (games("WW"), None),
        (games("WWLLW"), None),
        (games("WWW", is_assisted=True), None),
        (games("WWW", "master"), None),
        (games("WWW", "greedy"), None),
        (games("WWW", ""), None),
        (games("L", "club") + games("WWW"), None),
        (games("L", "") + games("WWW", "expert"), (Level.MASTER, 3, 3)),
    ],
)
def test_the_next_level_is_suggested_to_someone_who_keeps_winning(newest_first, expected):
    found = next_level(newest_first)
    assert (found and found[1:]) == expected


def test_points_lost_are_averaged_over_turns_and_skip_games_not_analysed():
    first, unknown, last = games("WWW")
    costs = {game_key(first): GameCost(10, 200), game_key(last): GameCost(30, 120)}
    moved = replace(last, record=Path("elsewhere") / last.record)
    found = losses([first, unknown, moved], Progress(games=costs))
    assert [each[1:] for each in found] == [(20, 20), (4, 8)]
