"""Takes a snapshot of a session."""

from dataclasses import replace

from stavrolexo.client.games.saved import Saved
from stavrolexo.client.match.snapshot import Countdown, Phase, Snapshot, WordRequest
from stavrolexo.core.rules.game import Seat, new_game
from stavrolexo.protocol.log import acts
from stavrolexo.protocol.session.session import Session


def blank_snapshot(saved: Saved) -> Snapshot:
    agreed = saved.agreement
    game = new_game(agreed.terms.tile_set, Seat.HOST)
    return Snapshot(
        agreed.seat,
        agreed.names,
        agreed.terms,
        saved.record,
        game,
        Phase.OPENING,
        "",
        level=saved.level,
    )


def updated(last: Snapshot, session: Session, now_ms: int) -> Snapshot:
    """`last`, brought up to date with all that the session knows."""
    state, requests = session.state, session.ledger.requests
    is_open, is_person = not session.ledger.is_over, last.level is None
    askers = [each.seat for each in requests.pauses(session.turn) if each.is_waiting and is_open]
    return replace(
        last,
        game=state.game if state else last.game,
        phase=_phase(session),
        rack=session.rack,
        clock=_countdown(session, last.clock, now_ms),
        is_overdue=is_person and session.is_overdue(now_ms),
        can_claim=is_person and session.can_claim(now_ms),
        is_paused=session.is_paused,
        pause_asked_by=askers[-1] if askers and not session.is_paused else None,
        word_request=_word_request(session) if is_open else None,
        allowed_words=session.ledger.playable(session.seat).allowed,
    )


def _phase(session: Session) -> Phase:
    state = session.state
    if session.ledger.is_over:
        return Phase.OVER
    if state and not state.steps and not state.game.ending:  # A last move may still be held.
        return Phase.PLAYING
    if not state or not state.game.turns:
        return Phase.OPENING
    is_shuffling = any(step.act is acts.Shuffle for step in state.steps)
    return Phase.SHUFFLING if is_shuffling else Phase.DRAWING


def _countdown(session: Session, last: Countdown | None, now_ms: int) -> Countdown | None:
    clock, state = session.clock, session.state
    left_ms = clock.left_ms(now_ms)
    if left_ms is None or clock.limit_ms is None:
        return None
    if state and not state.steps:
        current = Countdown(left_ms, now_ms, clock.is_running)
    else:
        current = Countdown(clock.limit_ms, now_ms, is_running=False)
    # Keeping the same value while only time passes keeps an idle window asleep.
    is_same = last and (last.left_at(now_ms), last.is_running) == (
        current.left_ms,
        current.is_running,
    )
    return last if is_same else current


def _word_request(session: Session) -> WordRequest | None:
    request = session.ledger.requests.last_for_words(session.turn)
    if request is None or request.accepted_at is not None:
        return None
    return WordRequest(request.seat, request.words, request.is_dismissed)
