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


def make_report(audit: Audit) -> Report:
    """Of endings that crossed, the first decides: a fault, the rules, resignation, a claim."""
    ledger = audit.ledger
    report = _facts(ledger)
    if not ledger.is_over:
        return report
    if finding := audit.finding():
        return replace(report, status=Status.CHEATED, culprit=finding[0], problem=finding[1])
    hands = audit.hands()
    if ledger.disputes_a_word:
        return replace(report, status=Status.UNAUDITED, problem=Problem(Unproven.DISPUTED_WORD))
    if all(report.revealed):
        report = with_racks(report, ledger, hands)
    if result := _result(ledger, hands):
        status = Status.VERIFIED if all(report.revealed) else Status.UNAUDITED
        return replace(report, status=status, result=result)
    if _who(ledger, acts.Accuse):  # Until a secret settles it, it outranks no result.
        return replace(report, status=Status.UNAUDITED, problem=Problem(Unproven.ACCUSATION))
    return replace(report, claimants=_who(ledger, acts.Claim))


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


def _result(ledger: Ledger, hands: dict[Seat, Hand]) -> Result | None:
    state = ledger.states[-1]
    if state.game.ending:
        host, guest = (_leftover(state, seat, hands.get(seat)) for seat in Seat)
        return settle(state.game, (host, guest))
    resigned = _who(ledger, acts.Resign)
    return resignation(state.game, resigned) if resigned else None


def _leftover(state: State, seat: Seat, hand: Hand | None) -> str:
    """The tiles left on a rack, as far as they are known."""
    game = state.game
    if game.ending is Ending.WENT_OUT:  # Then the one rack holds all that is not on the board.
        return view_of(game, seat, "").unseen if game.rack_sizes[seat] else ""
    return "".join(hand.rack(state).values()) if hand else ""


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
