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


def winner_sentence(report: Report, texts: Texts, seat: Seat | None = None) -> str:
    """Who won, or who ended the game and who led. With a `seat`, that player is "you"."""

    def about(key: str, who: Seat) -> str:
        return texts(f"verdict.{key}.{'you' if who is seat else 'name'}", name=names[who])

    names = _names(report, texts)
    if report.winner is not None:
        return about("winner", report.winner)
    if report.result:
        return texts("verdict.draw")
    if report.status is Status.DAMAGED or not report.claimants:
        return texts("verdict.no_winner" if report.is_over else "verdict.in_play")
    lead = texts("verdict.level") if report.leader is None else about("led", report.leader)
    return f"{_who_ended(report, texts, seat)} {lead}"


def fairness_sentence(report: Report, texts: Texts) -> str:
    """Whether the game was fair, in a few words."""
    if report.culprit is not None:
        return texts("verdict.fairness.culprit", name=_names(report, texts)[report.culprit])
    if report.status is Status.UNAUDITED and not report.awaits_secret:
        return texts("verdict.fairness.doubt")
    return fairness_of(report.status, texts)


def fairness_of(status: Status, texts: Texts) -> str:
    return texts(f"verdict.fairness.{status}")


def detail_sentences(report: Report, texts: Texts) -> list[str]:
    """What lies behind `fairness_sentence`."""
    names, details = _names(report, texts), _findings(report, texts)
    if report.result:
        details += [texts("verdict.charged", name=names[seat]) for seat in report.charged]
    if report.allowed_words:
        details.append(texts("verdict.allowed", words=sorted(report.allowed_words)))
    if not report.words_checked:
        details.append(texts("verdict.words_unchecked"))
    if report.torn_bytes:
        details.append(texts("verdict.torn"))
    return details


def describe(report: Report, texts: Texts) -> str:
    """Whether the game was fair, and why, as far as its log shows."""
    return " ".join([fairness_sentence(report, texts), *detail_sentences(report, texts)])


def describe_score(report: Report, texts: Texts) -> str:
    (host, guest), (host_score, guest_score) = _names(report, texts), report.scores
    score = f"{host} {host_score}, {guest} {guest_score}."
    if report.result is None:
        return score
    ending = texts(f"verdict.ending.{report.result.ending}")
    return f"{score} {winner_sentence(report, texts)} {ending}"


def describe_turn(turn: Turn, texts: Texts) -> str:
    if turn.move:
        return f"{' '.join(format_move(turn.move, spelled=True))} +{turn.score}"
    if turn.replaced:
        return texts("verdict.turn.replaced", count=turn.replaced)
    return texts("verdict.turn.passed" if turn.kind is TurnKind.PASS else "verdict.turn.lost")


def _who_ended(report: Report, texts: Texts, seat: Seat | None) -> str:
    names, claimant = _names(report, texts), report.claimants[0]
    if seat in report.claimants:
        return texts("verdict.left", name=names[claimant.other if claimant is seat else claimant])
    if len(report.claimants) > 1:
        return texts("verdict.both_ended")
    if report.owed_by is claimant:
        return texts("verdict.left", name=names[claimant])
    is_disputed = (
        report.disputed_by is not None if seat is None else report.leaver(seat) is not seat
    )
    key = "ended_early" if is_disputed else "stopped_waiting"
    return texts(f"verdict.{key}", name=names[claimant])


def _findings(report: Report, texts: Texts) -> list[str]:
    names = _names(report, texts)
    if report.status is Status.DAMAGED:
        return [texts("verdict.damaged", cause=report.problem)]
    if report.problem:
        return [texts.explain(report.problem)]
    if report.claimants:
        found = [texts("verdict.claimed", name=[names[seat] for seat in report.claimants])]
        for key, seat in (("owed_by", report.owed_by), ("disputed", report.disputed_by)):
            found += [] if seat is None else [texts(f"verdict.{key}", name=names[seat])]
        return [*found, texts("verdict.claim_proves_nothing")]
    missing = [names[seat] for seat in Seat if not report.revealed[seat]]
    return [texts(f"verdict.{report.status}", name=missing)]


def _names(report: Report, texts: Texts) -> tuple[str, str]:
    """Two players may share a name, and a verdict must still say which one it means."""
    host, guest = report.names
    if host != guest:
        return host, guest
    return texts("verdict.host", name=host), texts("verdict.guest", name=guest)
