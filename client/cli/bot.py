"""`--bot`: the computer takes our seat in a real game, and the terminal shows each turn."""

import threading
from concurrent.futures import Future

from stavrolexo.client.computer.computer import Computer, think
from stavrolexo.client.match.match import Match
from stavrolexo.client.match.snapshot import Snapshot
from stavrolexo.client.text.texts import Texts
from stavrolexo.client.text.verdict import EXIT_CODES, describe, describe_score, describe_turn
from stavrolexo.core.clock import now_ms
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.view import Action
from stavrolexo.protocol.log.report import Report, Status

SECRET_PATIENCE_MS = 60_000
RECEIPT_PATIENCE_MS = 10_000  # The last word of any exchange can be lost, and never comes again.
CHEAT_PATIENCE_MS = 500
LOOK_EVERY_S = 0.25


def play_as_bot(match: Match, level: Level, pace_s: float, texts: Texts) -> int:
    """Play to the end, and return what `verify` would."""
    match.keep_time(False)
    try:
        computer = Computer(match.snapshot.terms.tile_set, match.lexicon, level)
        try:
            report = _Bot(match, computer, level, round(pace_s * 1000), texts).play()
        finally:
            computer.close()
    finally:
        match.close()
    print(describe_score(report, texts))
    print(describe(report, texts))
    print(texts("bot.record", path=match.snapshot.record), flush=True)
    return EXIT_CODES[report.status]


class _Bot:
    def __init__(
        self, match: Match, computer: Computer, level: Level, pace_ms: int, texts: Texts
    ) -> None:
        self._match = match
        self._computer = computer
        self._level = level
        self._pace_ms = pace_ms
        self._texts = texts
        self._changed = threading.Event()
        self._shown_turns = match.turns_at_start
        self._shown_trouble = ""
        self._turn = -1
        self._thought: Future[Action] | None = None
        self._move_at_ms = 0
        self._last_report: Report | None = None
        self._last_report_ms = 0
        match.on_change = self._changed.set

    def play(self) -> Report:
        while self._match.is_running:
            self._changed.clear()
            snapshot = self._match.snapshot
            self._tell(snapshot)
            if snapshot.report and self._is_done(snapshot, snapshot.report):
                return snapshot.report
            self._agree(snapshot)
            self._changed.wait(self._move(snapshot))
        raise RuntimeError("the match's thread has died")

    def _tell(self, snapshot: Snapshot) -> None:
        turns = snapshot.game.turns
        for number in range(self._shown_turns + 1, len(turns) + 1):
            turn = turns[number - 1]
            told = describe_turn(turn, self._texts)
            print(f"turn {number} {snapshot.names[turn.seat]}: {told}", flush=True)
        self._shown_turns = len(turns)
        trouble = self._texts.explain(snapshot.problem) if snapshot.problem else ""
        if trouble and trouble != self._shown_trouble and not snapshot.report:
            print(self._texts("bot.trouble", cause=trouble), flush=True)
        self._shown_trouble = trouble

    def _is_done(self, snapshot: Snapshot, report: Report) -> bool:
        if report is not self._last_report:
            self._last_report, self._last_report_ms = report, now_ms()
        if report.status is Status.CHEATED:
            patience_ms = CHEAT_PATIENCE_MS
        else:
            patience_ms = RECEIPT_PATIENCE_MS if all(report.revealed) else SECRET_PATIENCE_MS
        return snapshot.is_settled or now_ms() - self._last_report_ms >= patience_ms

    def _agree(self, snapshot: Snapshot) -> None:
        """A bot grants any pause, but cannot tell whether a word deserves to be allowed."""
        other, request = snapshot.seat.other, snapshot.word_request
        if snapshot.pause_asked_by is other:
            self._match.answer_pause(True)
        if request and request.seat is other and not request.is_declined:
            self._match.answer_words(False)

    def _move(self, snapshot: Snapshot) -> float:
        """Get on with our turn, and return how long there is nothing more to do."""
        turn = len(snapshot.game.turns)
        if not snapshot.is_our_turn or snapshot.is_paused:
            return LOOK_EVERY_S
        if turn != self._turn:
            left_ms = snapshot.clock.left_at(now_ms() + self._pace_ms) if snapshot.clock else None
            self._turn, self._move_at_ms = turn, now_ms() + self._pace_ms
            self._thought = think(self._computer, snapshot.view, self._level, left_ms)
            self._thought.add_done_callback(lambda _: self._changed.set())
        if not (self._thought and self._thought.done()):
            return LOOK_EVERY_S
        wait_ms = self._move_at_ms - now_ms()
        # The first thought includes compiling, which must not cost the turn; a slow pace may.
        clock_ms = snapshot.terms.turn_seconds and snapshot.terms.turn_seconds * 1000
        if clock_ms and self._pace_ms >= clock_ms:
            self._match.keep_time(True)
        if wait_ms > 0:
            return min(LOOK_EVERY_S, wait_ms / 1000)
        self._match.act(self._thought.result(), turn)
        self._match.keep_time(True)
        self._thought = None
        return LOOK_EVERY_S
