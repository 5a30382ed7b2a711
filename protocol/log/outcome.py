"""Turns a ledger and its audit into a report: who won, and whether that can be trusted."""

from collections.abc import Iterable
from dataclasses import replace

from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.game import Ending, Seat
from stavrolexo.core.rules.result import Result, resignation, settle
from stavrolexo.core.rules.view import view_of
from stavrolexo.protocol.bag.slots import Slot
from stavrolexo.protocol.faults import Unproven
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.log.audit import Audit
from stavrolexo.protocol.log.hand import Hand
from stavrolexo.protocol.log.ledger import Ledger
from stavrolexo.protocol.log.mainline import State, slot_of
from stavrolexo.protocol.log.report import Report, Status


def make_report(audit: Audit, own_hands: Iterable[Hand] = ()) -> Report:
    """Of endings that crossed, the first decides: a fault, the rules, resignation, a claim.

    `own_hands` stand in for a reveal that the other player has kept us from signing.
    """
    ledger = audit.ledger
    report = _facts(ledger)
    if not ledger.is_over:
        return report
    own = {hand.seat: hand for hand in own_hands}
    if finding := audit.finding() or audit.settle_accusation(own):
        return replace(report, status=Status.CHEATED, culprit=finding[0], problem=finding[1])
    hands = audit.hands()
    if ledger.disputes_a_word:
        return replace(report, status=Status.UNAUDITED, problem=Problem(Unproven.DISPUTED_WORD))
    if all(report.revealed):
        report = with_racks(report, ledger, hands)
    status = Status.VERIFIED if all(report.revealed) else Status.UNAUDITED
    state = ledger.states[-1]
    if state.game.ending:
        result, charged = _final_scores(state, own | hands)
        report = replace(report, result=result, charged=charged)
        if _who(ledger, acts.Claim):
            # The result stands, or a loser could undo it by a claim dated before the last move.
            return replace(report, status=Status.UNAUDITED, problem=Problem(Unproven.CROSSED_CLAIM))
        return replace(report, status=status)
    if resigned := _who(ledger, acts.Resign):
        return replace(report, status=status, result=resignation(state.game, resigned))
    if _who(ledger, acts.Accuse):  # Until a secret settles it, it outranks no result.
        return replace(report, status=Status.UNAUDITED, problem=Problem(Unproven.ACCUSATION))
    return _with_claims(report, ledger)


def _facts(ledger: Ledger) -> Report:
    openings = ledger.chains.openings
    if not openings:
        return Report(Status.UNFINISHED)
    return Report(
        Status.UNFINISHED,
        game_id=ledger.chains.game_id.hex(),
        names=(openings[0].name, openings[1].name if openings[1:] else ""),
        keys=(openings[0].keys[0], openings[0].keys[1]),
        terms=openings[0].terms,
        game=ledger.states[-1].game if ledger.states else None,
        is_over=ledger.is_over,
        revealed=(Seat.HOST in ledger.secrets, Seat.GUEST in ledger.secrets),
        words_checked=ledger.lexicon is not None,
        allowed_words=ledger.playable(Seat.HOST).allowed,
    )


def _who(ledger: Ledger, kind: type[acts.EndingAct]) -> tuple[Seat, ...]:
    return tuple(sorted(seat for seat, link in ledger.declared.items() if type(link.act) is kind))


def _with_claims(report: Report, ledger: Ledger) -> Report:
    """Of two claims, one is a dispute if its author's reveal names the other as the ending."""
    claims = {seat: ledger.declared[seat] for seat in _who(ledger, acts.Claim)}
    answers = [
        seat
        for seat in claims
        if isinstance(last := ledger.chains.links[seat][-1].act, acts.Reveal)
        and seat.other in claims
        and last.ending == claims[seat.other].entry.hash
    ]
    disputed_by = answers[0] if len(answers) == 1 else None
    claimants = tuple(seat for seat in claims if seat is not disputed_by)
    position = min((claims[seat].position for seat in claimants), default=None)
    owed_by = None if position is None else ledger.states[position].owed_by
    is_answered = all(seat.other in ledger.secrets for seat in claimants)
    return replace(
        report,
        claimants=claimants,
        owed_by=owed_by,
        disputed_by=disputed_by,
        is_claim_answered=is_answered,
    )


def _final_scores(state: State, hands: dict[Seat, Hand]) -> tuple[Result, tuple[Seat, ...]]:
    """The result, and who was charged the worst possible rack so that withholding never helps."""
    game = state.game
    shown = hands if game.ending is Ending.IDLE else {}  # Or one rack holds all that is unseen.
    racks = {seat: "".join(hand.rack(state).values()) for seat, hand in shown.items()}
    unseen = view_of(game, Seat.HOST, "".join(racks.values())).unseen
    dearest = "".join(sorted(unseen, key=game.tile_set.values.__getitem__, reverse=True))
    host, guest = (racks.get(seat, dearest[: game.rack_sizes[seat]]) for seat in Seat)
    unknown = (seat for seat in Seat if seat not in racks)
    charged = tuple(seat for seat in unknown if 0 < game.rack_sizes[seat] < len(unseen))
    return settle(game, (host, guest)), charged


def with_racks(report: Report, ledger: Ledger, hands: dict[Seat, Hand]) -> Report:
    """`report` with the racks and replaced letters of the players whose `hands` are known."""
    last = ledger.states[-1]

    def spell(seat: Seat, slots: Iterable[Slot]) -> str:
        return "".join(_letter(last, hands, seat, slot) for slot in slots) if seat in hands else ""

    steps = zip(ledger.states, ledger.main_acts, strict=False)
    turns = [(state, act) for state, act in steps if isinstance(act, acts.TurnAct)]
    held = [*(state.bag.racks for state, _ in turns), last.bag.racks]
    racks = tuple((spell(Seat.HOST, host), spell(Seat.GUEST, guest)) for host, guest in held)
    named = (act.slots if isinstance(act, acts.Replace) else () for _, act in turns)
    replaced = tuple(
        spell(turn.seat, map(slot_of, slots[: turn.replaced]))
        for slots, turn in zip(named, last.game.turns, strict=True)
    )
    return replace(report, racks=racks, replaced=replaced)


def _letter(state: State, hands: dict[Seat, Hand], seat: Seat, slot: Slot) -> str:
    if slot in state.bag.given:
        number = hands[seat].tile_number(state, slot)
    elif seat.other in hands:  # The game ended in the middle of this draw.
        number = state.bag.open(slot, *(hand.keyring.slot_key(slot) for hand in hands.values()))
    else:
        number = None
    return "" if number is None else state.terms.tile_set.tiles[number]
