"""Trouble with a connection, told with no address and no word of protocol."""

from stavrolexo.client.text.texts import Texts
from stavrolexo.core.problems import Problem, Reason
from stavrolexo.protocol.net.trouble import LinkTrouble

# A player can do the same about all the reasons in one group. The others are plain as they are.
_GROUPS = {
    "no_internet": (
        LinkTrouble.RELAY_DOWN,
        LinkTrouble.RELAY_UNKNOWN,
        LinkTrouble.RELAY_LOST,
        LinkTrouble.RELAY_JUNK,
    ),
    "no_answer": (
        LinkTrouble.REFUSED,
        LinkTrouble.NO_ANSWER,
        LinkTrouble.UNREACHABLE,
        LinkTrouble.UNKNOWN_NAME,
        LinkTrouble.HUNG_UP,
        LinkTrouble.MUTE,
        LinkTrouble.OTHER_PROGRAM,
        LinkTrouble.OTHER_GAME,
        LinkTrouble.RELAY_SILENT,
        LinkTrouble.NOT_WAITING,
    ),
    "garbled": (
        LinkTrouble.FORGED,
        LinkTrouble.MALFORMED,
        LinkTrouble.TOO_BIG,
        LinkTrouble.FLOOD,
        LinkTrouble.NOT_READING,
    ),
    "stranger": (LinkTrouble.WRONG_KEY, LinkTrouble.RELAY_STRANGER),
    "newer": (LinkTrouble.THEY_ARE_NEWER,),
    "older": (LinkTrouble.THEY_ARE_OLDER,),
    "not_nearby": (LinkTrouble.CODE_NOT_NEARBY,),
    "needs_internet": (LinkTrouble.NEEDS_RELAY,),
    "they_need_internet": (LinkTrouble.DIRECT_ONLY,),
}
_GROUP_OF: dict[Reason, str] = {each: group for group in _GROUPS for each in _GROUPS[group]}


def plainly(problem: Problem, texts: Texts) -> str:
    """`texts.explain` has the particulars, for whoever asks for them."""
    group = _GROUP_OF.get(problem.reason)
    return texts(f"plain.{group}") if group else texts.explain(problem)
