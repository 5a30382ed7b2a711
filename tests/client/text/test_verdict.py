from dataclasses import replace

import pytest

from stavrolexo.client.text.texts import Texts, languages
from stavrolexo.client.text.verdict import detail_sentences, fairness_sentence, winner_sentence
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Ending, Seat, new_game
from stavrolexo.core.rules.result import Result
from stavrolexo.protocol.faults import Cheat, Unproven
from stavrolexo.protocol.log.record import BadRecord
from stavrolexo.protocol.log.report import Report, Status
from tests.protocol.session_pair import GUEST, HOST, TOY_TILES

GAME = replace(new_game(TOY_TILES, HOST), scores=(30, 12))
OVER = Report(Status.UNFINISHED, names=("Nikos", "Eleni"), game=GAME, is_over=True)
WON = replace(OVER, result=Result(Ending.IDLE, (20, 5), (-10, -7), HOST), revealed=(True, True))
CLAIMED = replace(OVER, claimants=(GUEST,), owed_by=HOST)
NOT_PLAYED_OUT = "The game was not played to the end."

# Each report, and what Nikos reads of it.
CASES = [
    (replace(WON, status=Status.VERIFIED), "You won.", "The game was fair."),
    (
        replace(WON, status=Status.UNAUDITED, revealed=(True, False), charged=(GUEST,)),
        "You won.",
        "The game is not fully checked yet.",
    ),
    (
        replace(WON, status=Status.UNAUDITED, problem=Problem(Unproven.CROSSED_CLAIM)),
        "You won.",
        "The game cannot be confirmed as fair.",
    ),
    (
        replace(OVER, status=Status.CHEATED, culprit=GUEST, problem=Problem(Cheat.FLOOD)),
        "You won.",
        "The program of Eleni broke the rules.",
    ),
    (
        replace(OVER, status=Status.DAMAGED, problem=Problem(BadRecord.DAMAGED, offset=9)),
        "There is no winner.",
        "The record is damaged.",
    ),
    (replace(CLAIMED, owed_by=GUEST), "Eleni left the game. You were ahead.", NOT_PLAYED_OUT),
    (
        replace(OVER, claimants=(HOST,), owed_by=GUEST, disputed_by=GUEST),
        "Eleni left the game. You were ahead.",
        NOT_PLAYED_OUT,
    ),
    (
        replace(CLAIMED, disputed_by=HOST),
        "Eleni ended the game early. You were ahead.",
        NOT_PLAYED_OUT,
    ),
    (CLAIMED, "Eleni stopped waiting. You were ahead.", NOT_PLAYED_OUT),
]


@pytest.mark.parametrize(("report", "winner", "fairness"), CASES)
def test_it_says_who_won_and_whether_the_game_was_fair(report, winner, fairness):
    texts = Texts("en")
    assert (winner_sentence(report, texts, HOST), fairness_sentence(report, texts)) == (
        winner,
        fairness,
    )


@pytest.mark.parametrize("language", languages())
def test_the_first_sentences_are_short_and_the_detail_is_apart(language):
    texts = Texts(language)
    for report, _, _ in CASES:
        assert len(fairness := fairness_sentence(report, texts)) <= 50
        assert all(len(winner_sentence(report, texts, seat)) <= 70 for seat in (*Seat, None))
        assert (details := detail_sentences(report, texts)) and fairness not in details
