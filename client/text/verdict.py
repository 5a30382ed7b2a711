"""A report, and a turn, in plain words."""

from stavrolexo.client.text.texts import Texts
from stavrolexo.core.formats.notation import format_move
from stavrolexo.core.rules.game import Seat, Turn, TurnKind
from stavrolexo.protocol.log.report import Report, Status

EXIT_CODES = {
    Status.VERIFIED: 0,
    Status.CHEATED: 1,
    Status.DAMAGED: 1,
    Status.UNFINISHED: 3,
    Status.UNAUDITED: 3,
}


def describe(report: Report, texts: Texts) -> str:
    """Whether the game was fair, as far as its log shows."""
    verdict = _verdict(report, texts)
    return verdict if report.words_checked else f"{verdict} {texts('verdict.words_unchecked')}"


def describe_score(report: Report, texts: Texts) -> str:
    (host, guest), (host_score, guest_score) = _names(report, texts), report.scores
    score = f"{host} {host_score}, {guest} {guest_score}."
    if report.result is None:
        return score
    winner = report.result.winner
    name = "" if winner is None else _names(report, texts)[winner]
    ending = texts(f"verdict.ending.{report.result.ending}")
    return (
        f"{score} {texts('verdict.draw' if winner is None else 'verdict.won', name=name)} {ending}"
    )


def describe_turn(turn: Turn, texts: Texts) -> str:
    if turn.move:
        return f"{' '.join(format_move(turn.move, spelled=True))} +{turn.score}"
    if turn.replaced:
        return texts("verdict.turn.replaced", count=turn.replaced)
    return texts("verdict.turn.passed" if turn.kind is TurnKind.PASS else "verdict.turn.lost")


def _verdict(report: Report, texts: Texts) -> str:
    if report.culprit is not None:
        return texts(
            "verdict.cheated", name=_names(report, texts)[report.culprit], cause=report.problem
        )
    if report.status is Status.DAMAGED:
        return texts("verdict.damaged", cause=report.problem)
    if report.problem:
        return texts("verdict.undecided", cause=report.problem)
    if report.claimants:
        return texts(
            "verdict.claimed", name=[_names(report, texts)[seat] for seat in report.claimants]
        )
    missing = [_names(report, texts)[seat] for seat in Seat if not report.revealed[seat]]
    return texts(f"verdict.{report.status}", name=missing)


def _names(report: Report, texts: Texts) -> tuple[str, str]:
    """Two players may share a name, and a verdict must still say which one it means."""
    host, guest = report.names
    if host != guest:
        return host, guest
    return texts("verdict.host", name=host), texts("verdict.guest", name=guest)
