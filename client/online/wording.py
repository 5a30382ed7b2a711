"""Sentences that the terminal and the window share."""

from stavrolexo.client.online.friends import Recognition
from stavrolexo.client.text.plain_trouble import plainly
from stavrolexo.client.text.texts import Texts
from stavrolexo.core.problems import Problem
from stavrolexo.protocol.net.lobby.host_lobby import Caller
from stavrolexo.protocol.net.trouble import LinkTrouble
from stavrolexo.protocol.terms import Terms


def turn_length(turn_seconds: int | None, texts: Texts) -> str:
    if turn_seconds is None:
        return texts("online.turn.unlimited")
    if turn_seconds % 60:
        return texts("online.turn.seconds", count=turn_seconds)
    return texts("online.turn.minutes", count=turn_seconds // 60)


def describe_terms(terms: Terms, texts: Texts) -> str:
    turn = turn_length(terms.turn_seconds, texts)
    return texts("online.terms", tiles=terms.tile_set.name, words=terms.words_name, turn=turn)


def describe_friend(recognition: Recognition, texts: Texts) -> str:
    return texts(recognition.standing, name=recognition.known_as)


def describe_leaving(
    caller: Caller | None, problem: Problem, texts: Texts, *, is_plain: bool = False
) -> str:
    if problem.reason is LinkTrouble.WRONG_CODE:
        return texts("code.wrong_try")
    if caller and problem.reason in (
        LinkTrouble.CLOSED,
        LinkTrouble.SILENCE,
        LinkTrouble.NOT_ANSWERED,
    ):
        return texts("online.left", name=caller.name)
    return plainly(problem, texts) if is_plain else texts.explain(problem)
