"""A transcript and its analysis in words, for the terminal and the window alike."""

from stavrolexo.client.text.texts import Texts
from stavrolexo.core.analysis.turns import AS_GOOD, Option, Summary, TurnAnalysis
from stavrolexo.core.formats.notation import format_move
from stavrolexo.core.formats.transcript import Event, EventKind, Transcript
from stavrolexo.core.rules.placement import Scored


def name_move(move: Scored) -> str:
    return " ".join(format_move(move, spelled=True))


def name_event(event: Event, texts: Texts) -> str:
    if event.move:
        return name_move(event.move)
    if event.kind is EventKind.EXCHANGE and len(event.letters) < event.exchanged:
        return texts("event.exchange_unknown", count=event.exchanged)
    return texts(f"event.{event.kind}", letters=event.letters or "…")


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


def remarks(turn: TurnAnalysis, texts: Texts, *, hides_answer: bool = False) -> list[str]:
    """What the turn cost comes first, then anything else that the player should know."""
    if turn.played is None:
        lines = [texts("analysis.move_unknown")]
    elif turn.cost < AS_GOOD:
        lines = [texts("analysis.best")]
    else:
        lines = [texts("analysis.cost", count=round(turn.cost))]
    if turn.missed:
        key = "analysis.missed_hidden" if hides_answer else "analysis.missed"
        lines.append(texts(key, move=name_option(turn.missed, texts), points=turn.missed.score))
    if not turn.question.is_rack_whole:
        lines.append(texts("analysis.part_of_rack"))
    return lines


def name_summary(summary: Summary, texts: Texts) -> str:
    if not summary.turns:
        return texts("analysis.no_racks")
    found, cost = summary.best_found, round(summary.cost)
    return texts(
        "analysis.summary", found=found, turns=summary.turns, cost=cost, missed=summary.missed
    )
