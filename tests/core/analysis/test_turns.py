from dataclasses import replace

import pytest

from stavrolexo.core.analysis.advice import RankedMove, Ranking
from stavrolexo.core.analysis.judgement import JudgedMove, Judgement
from stavrolexo.core.analysis.turns import (
    Depth,
    Summary,
    judge,
    questions,
    summarise,
    with_played,
)
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.rules.view import Pass, Play, View
from tests.core.boards import position


def asked(*moves):
    return questions(parse_gcg("".join(f">{move}\n" for move in moves).encode()))


def ranked(drawing, equity):
    return RankedMove(Play(position(drawing)[1]), 0, equity, "")


QUESTION = asked("a: AEINRST 8G RAT +6 6")[0]
SEVEN, SHORT = "r e t a i n s", "r a t"


def test_a_withdrawn_play_is_judged_as_the_pass_that_it_became():
    phony, after = asked("a: AEINRST 8G TAR +6 6", "a: -- -6 0", "b: OX 8G OX +18 18")
    assert (phony.played, after.view.board.is_empty, after.index) == (Pass(), True, 2)


def test_a_rack_that_the_bag_could_not_give_is_not_asked_about():
    assert asked("a: ??????? - +0 0", "b: - +0 0") == []


def test_a_turn_costs_what_the_best_move_was_worth_more():
    turn = judge(QUESTION, Ranking((ranked(SEVEN, 66),), ranked(SHORT, 16), ranked(SEVEN, 66)))
    assert (turn.cost, turn.missed.score) == (50, 66)
    assert turn.options(2) == (turn.best[0], turn.played)
    assert summarise([turn], 0) == Summary(turns=1, best_found=0, cost=50, missed=1)
    assert summarise([turn], 1).turns == 0


@pytest.mark.parametrize(("played", "equity"), [(SEVEN, 66), ("n a s t i e r", 66), (SHORT, 70)])
def test_nothing_is_missed_by_a_move_as_good_as_the_best(played, equity):
    ranking = Ranking((ranked(SEVEN, 66),), ranked(played, equity), ranked(SEVEN, 66))
    turn = judge(QUESTION, ranking)
    assert (turn.cost, turn.missed, turn.options(2)[0]) == (0, None, turn.played)
    assert len(turn.options(2)) == (1 if played == SEVEN else 2)


def test_a_partly_known_rack_stays_out_of_the_summary():
    [question] = asked("a: ART 8G RAT +6 6")
    turn = judge(question, Ranking((ranked(SHORT, 6),), ranked(SHORT, 6), None))
    assert summarise([turn], 0).turns == 0


def judged(drawing, equity, win, *errors, **rest):
    return JudgedMove(Play(position(drawing)[1]), 0, "", equity, win, *errors, **rest)


def simulated(equity, win, *errors):
    best, played = judged(SEVEN, 50, 0.6), judged(SHORT, equity, win, *errors)
    return judge(QUESTION, Judgement((best,), played, best, trials=100), searched=True)


@pytest.mark.parametrize(
    ("played", "cost", "win_cost", "is_mistake"),
    [
        ((38, 0.48, 5, 0.05), 0, 0, False),  # Big gaps, but less than three errors.
        ((38, 0.58, 1, 0.01), 12, 0, True),
        ((50, 0.45, 1, 0.01), 0, 0.15, True),
        ((45, 0.56, 1, 0.01), 5, 0.04, False),
        ((20, 0.70, 1, 0.01), 0, 0, False),  # It gives up points for a better chance.
        ((40, 0.598, 1, 0.004), 0, 0, False),  # It may do so, for all that the trials can tell.
        ((37, 0.6, 3, 0), 13, 0, True),  # No move changes the chance, so points decide.
    ],
)
def test_only_a_loss_beyond_the_noise_counts(played, cost, win_cost, is_mistake):
    turn = simulated(*played)
    assert (turn.cost, turn.win_cost) == pytest.approx((cost, win_cost))
    assert (turn.is_mistake, turn.is_best) == (is_mistake, not cost and not win_cost)
    assert (turn.missed is None) == turn.is_best


@pytest.mark.parametrize(("win", "is_mistake"), [(1, False), (0.99, False), (0.4, True)])
def test_a_pass_that_ends_the_game_is_judged_by_its_chance_alone(win, is_mistake):
    question = replace(QUESTION, view=replace(QUESTION.view, idle_turns=5))
    best, ending = judged(SEVEN, 70, 0.999), JudgedMove(Pass(), 0, "AEINRST", 6, win)
    turn = judge(question, Judgement((best,), ending, best, trials=99), searched=True)
    assert (turn.is_mistake, turn.cost > 0, turn.missed is not None) == (is_mistake,) * 3


def test_static_figures_never_make_a_mistake():
    turn = judge(QUESTION, Judgement((judged(SEVEN, 66, 0.7),), judged(SHORT, 6, 0.5), None))
    assert (turn.cost, turn.depth, turn.is_mistake) == (60, Depth.STATIC, False)


def test_a_move_that_was_valued_is_tried_without_asking_again():
    turn = simulated(38, 0.58, 1, 0.01)
    assert with_played(turn, Play(position(SEVEN)[1][::-1])).is_best
    assert with_played(turn, Play(position(SHORT)[1])).cost == 12
    assert with_played(turn, Play(position("t a r")[1])) is None


class EmptyBag(View):
    bag_size = 0


def endgame(judgement, **how):
    view = EmptyBag(QUESTION.view.tile_set, QUESTION.view.board, "AEINRST")
    return judge(replace(QUESTION, view=view), judgement, **how)


def test_one_point_that_loses_a_proved_endgame_is_a_mistake():
    best, played = judged(SEVEN, 1, 1, exact=True), judged(SHORT, 0, 0.5, exact=True)
    unproved = judged("t a r", -3, 0.4)
    turn = endgame(Judgement((best, unproved), played, None, best_is_proved=True), searched=True)
    assert (turn.exact, turn.cost, turn.is_mistake, len(turn.best)) == (True, 1, True, 1)


@pytest.mark.parametrize(("equity", "cost"), [(0, 0), (-15, 18)])
def test_an_unfinished_search_blames_only_a_wide_gap(equity, cost):
    judgement = Judgement((judged(SEVEN, 3, 0.6),), judged(SHORT, equity, 0.3), None)
    turn = endgame(judgement, searched=True)
    assert (turn.depth, turn.cost, turn.is_mistake) == (Depth.SEARCHED, cost, bool(cost))
    assert endgame(judgement).awaits_search


def test_a_question_holds_nothing_that_its_player_could_not_see():
    first = asked("a: AEINRST -AE +0 0", "b: OXQUIZS 8G OX +18 18", "a: INRSTVV - +0 0")[1]
    second = asked("a: BCDFGHJ -BC +0 0", "b: OXQUIZS 8G OX +18 18", "a: DFGHJKL - +0 0")[1]
    assert first == second and first.view.last_turn == second.view.last_turn
    assert first.view.last_turn.replaced == 2


def test_a_game_that_outlasts_six_scoreless_turns_is_not_judged_by_that_rule():
    passes = ["a: AEINRST - +0 0", "b: BCDFGHJ - +0 0"] * 3
    assert asked(*passes)[-1].view.idle_turns == 5
    assert {each.view.idle_turns for each in asked(*passes, *passes)} == {0}
