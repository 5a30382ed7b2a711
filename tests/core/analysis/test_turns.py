import pytest

from stavrolexo.core.analysis.advice import RankedMove, Ranking
from stavrolexo.core.analysis.turns import Summary, judge, questions, summarise
from stavrolexo.core.formats.gcg.reader import parse_gcg
from stavrolexo.core.rules.view import Pass, Play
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
