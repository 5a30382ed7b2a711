"""A transcript and its analysis in words, for the terminal and the window alike."""

from stavrolexo.client.text.texts import Texts
from stavrolexo.core.analysis.turns import (
    AS_GOOD,
    AS_LIKELY,
    Depth,
    Option,
    Summary,
    TurnAnalysis,
)
from stavrolexo.core.formats.notation import format_move
from stavrolexo.core.formats.transcript import Event, EventKind, Transcript
from stavrolexo.core.rules.placement import Scored
from stavrolexo.core.rules.tiles import RACK_SIZE
from stavrolexo.core.rules.view import View

COLUMNS = ("move", "score", "leave", "equity", "win")


def name_move(move: Scored) -> str:
    return " ".join(format_move(move, spelled=True))


def name_event(event: Event, texts: Texts) -> str:
    if event.move:
        return name_move(event.move)
    if event.kind is EventKind.EXCHANGE and len(event.letters) < event.exchanged:
        return texts("event.exchange_unknown", count=event.exchanged)
    return texts(f"event.{event.kind}", letters=event.letters or "…")


def name_turn(transcript: Transcript, index: int, texts: Texts) -> str:
    """As `name_event`, but a play that did not stay on the board says so."""
    name = name_event(transcript.events[index], texts)
    return texts("event.challenged_off", move=name) if transcript.is_withdrawn(index) else name


def name_result(transcript: Transcript, texts: Texts) -> str:
    """The last totals, and who resigned if anyone did."""
    (first, second), (own, other) = transcript.names, transcript.scores
    resigned = [texts("event.resigned", name=transcript.names[p]) for p in transcript.resigned]
    return " · ".join([f"{first} {own} – {other} {second}", *resigned])


def name_option(option: Option, texts: Texts) -> str:
    if option.move:
        return name_move(option.move)
    return texts(
        "analysis.exchange" if option.exchanged else "analysis.pass", letters=option.exchanged
    )


def name_chance(win: float | None) -> str:
    """Only a certainty is 0% or 100%."""
    if win is None:
        return ""
    percent = round(100 * win)
    return "<1%" if win > percent == 0 else ">99%" if win < 1 and percent == 100 else f"{percent}%"


def column_headings(texts: Texts) -> list[str]:
    return [texts(f"analysis.column.{key}") for key in COLUMNS]


def option_cells(turn: TurnAnalysis, option: Option, texts: Texts) -> list[str]:
    """A row under `column_headings`."""
    is_withdrawn = turn.question.withdrawn and option == turn.played
    return [
        texts("analysis.challenged_off") if is_withdrawn else name_option(option, texts),
        str(option.score),
        option.leave,
        f"{option.equity:+.0f}" if turn.exact else f"{option.equity:.1f}",
        name_chance(option.win),
    ]


def name_line(turn: TurnAnalysis, option: Option, texts: Texts) -> str:
    """How a searched endgame goes from `option` on. Empty for any other turn."""
    if turn.depth not in (Depth.SEARCHED, Depth.EXACT):
        return ""
    view = turn.question.view
    margin = round(view.own_score - view.other_score + option.equity)
    result = "wins" if margin > 0 else "loses" if margin else "draws"
    steps = (
        name_option(each, texts) + f" {each.score}" * bool(each.move)
        for each in (option, *option.line)
    )
    key = "best_line" if option == turn.best[0] else "line"
    line = texts(f"analysis.{key}", line=" → ".join(each.replace(" ", "\xa0") for each in steps))
    return f"{line} {texts(f'analysis.{result}' + '_about' * (not turn.exact), count=abs(margin))}"


def name_unseen(view: View, texts: Texts) -> str:
    key = "analysis.unseen" if view.bag_size else "analysis.other_rack"
    return texts(key, letters=view.unseen)


def name_cost(turn: TurnAnalysis, texts: Texts) -> str:
    if turn.played is None:
        return texts("analysis.move_unknown")
    if turn.awaits_search:
        return texts("analysis.awaits_search")
    if turn.is_best:
        is_close = turn.depth is not Depth.STATIC and turn.played.equity < turn.best[0].equity
        return texts(
            f"analysis.{'best_exact' if turn.exact else 'as_good' if is_close else 'best'}"
        )
    parts = []
    if turn.cost >= AS_GOOD:
        key = "analysis.cost_exact" if turn.exact else "analysis.cost"
        parts.append(texts(key, count=round(turn.cost)))
    if turn.win_cost >= AS_LIKELY:
        best, played = name_chance(turn.best[0].win), name_chance(turn.played.win)
        parts.append(texts("analysis.win_cost", best=best, played=played))
    return " ".join(parts)


def remarks(turn: TurnAnalysis, texts: Texts, *, hides_answer: bool = False) -> list[str]:
    """What the turn cost comes first, then anything else that the player should know."""
    lines = [name_cost(turn, texts)]
    if withdrawn := turn.question.withdrawn:
        lines.append(texts("analysis.withdrawn", word=withdrawn.words[0].text))
    if turn.missed and not turn.awaits_search:
        key = "analysis.missed_hidden" if hides_answer else "analysis.missed"
        lines.append(texts(key, move=name_option(turn.missed, texts), points=turn.missed.score))
    if not turn.question.is_rack_whole:
        known, size = len(turn.question.view.rack), turn.question.rack_size or RACK_SIZE
        lines.append(texts("analysis.part_of_rack", known=known, size=size))
    return lines


def name_summary(summary: Summary, texts: Texts) -> str:
    if not summary.turns:
        return texts("analysis.no_racks")
    found, cost = summary.best_found, round(summary.cost)
    return texts(
        "analysis.summary", found=found, turns=summary.turns, cost=cost, missed=summary.missed
    )
