"""Sounds, notices and calls for attention, as the game moves from one snapshot to the next."""

from stavrolexo.client.match.snapshot import Phase, Snapshot
from stavrolexo.client.window.screens.game.status import last_turn, their_name
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.core.rules.game import Turn, TurnKind


def new_turn(before: Snapshot, after: Snapshot) -> Turn | None:
    """The turn that has just ended. It may stand in for a move of ours that came too late."""
    old, new = before.game.turns, after.game.turns
    return new[-1] if len(new) >= len(old) and new != old else None


def announce(
    app: App, before: Snapshot, after: Snapshot, *, hears_chat: bool, is_hidden: bool
) -> None:
    """`is_hidden` says that another page, such as Review, covers the game and its banners."""
    name = their_name(after, app.texts)
    if turn := new_turn(before, after):
        _announce_turn(app, turn, after)
    has_our_turn_come = after.is_our_turn and (turn is not None or not before.is_our_turn)
    if has_our_turn_come:
        app.play_sound("turn")
    if has_our_turn_come or after.phase is Phase.OVER is not before.phase:
        app.ask_attention()
    if _questions(after) - _questions(before):
        app.play_sound("chat")
        app.ask_attention()
        if is_hidden:
            app.toast(app.texts("game.question_waits", name=name))
    if hears_chat and _heard(after) != _heard(before) and _is_theirs_last(after):
        app.play_sound("chat")
    if allowed := sorted(after.allowed_words - before.allowed_words):
        app.toast(app.texts("game.allowed", words=allowed))
    was_declined = before.pause_asked_by is after.seat and after.pause_asked_by is None
    if was_declined and after.is_with_friend and not (after.is_paused or turn):
        app.toast(app.texts("game.pause_declined", name=name), is_warning=True)


def _announce_turn(app: App, turn: Turn, snapshot: Snapshot) -> None:
    if turn.kind is TurnKind.TIMEOUT:
        app.toast(last_turn(snapshot, app.texts), is_warning=True)
        app.play_sound("refused")
    elif turn.move and turn.move.bonus:
        app.play_sound("bonus")
    elif turn.seat is snapshot.seat or snapshot.is_at_one_screen:
        app.play_sound("move" if turn.move else "shuffle")


def _heard(snapshot: Snapshot) -> list[str]:
    return [line.text for line in snapshot.chat if line.seat is not snapshot.seat]


def _is_theirs_last(snapshot: Snapshot) -> bool:
    return bool(snapshot.chat) and snapshot.chat[-1].seat is not snapshot.seat


def _questions(snapshot: Snapshot) -> set[str]:
    """What the other player is waiting for us to answer."""
    request = snapshot.word_request
    askers = {
        "pause": snapshot.pause_asked_by,
        "rematch": snapshot.rematch_asked_by,
        "words": request.seat if request and not request.is_declined else None,
    }
    return {name for name, seat in askers.items() if seat is snapshot.seat.other}
