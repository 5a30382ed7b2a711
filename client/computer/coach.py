"""Asks the computer about turns: quickly, or at length, and then only once."""

from collections.abc import Callable
from dataclasses import replace

from stavrolexo.client.computer.computer import Computer, ComputerTrouble, never
from stavrolexo.client.computer.kept import KeptAnalyses
from stavrolexo.core.analysis.advice import RankedMove, Ranking
from stavrolexo.core.analysis.turns import Depth, Question, TurnAnalysis, judge, questions
from stavrolexo.core.formats.transcript import Transcript
from stavrolexo.core.problems import Problem

BEST_MOVES = 8
TURN_SECONDS = 1.0
ENDGAME_SECONDS = 20.0  # At most: a search ends with its proof.
_GOING_OUT_MAX = 200  # Plays of every known tile, which crowd the top of a static ranking.


class Coach:
    """Its calls wait for the computer, and raise Problem when that fails, stops or is closed."""

    def __init__(
        self,
        computer: Computer,
        count: int = BEST_MOVES,
        seconds: float | None = None,
        *,
        by_clock: bool = False,
    ) -> None:
        """It lists `count` moves, and simulates a turn for `seconds`: with 0, not at all.

        `by_clock` is as for `Computer.judge`. An endgame is never cut short by the clock.
        """
        self._computer, self._count, self._by_clock = computer, count, by_clock
        self._seconds = TURN_SECONDS if seconds is None else seconds
        self._kept = KeptAnalyses(computer.tile_set, computer.lexicon)

    def seconds_for(self, question: Question) -> float:
        """The most that `refined` takes. With 0, it has nothing to add to `quick`."""
        if question.is_endgame:
            return max(self._seconds, ENDGAME_SECONDS)
        return self._seconds if question.is_rack_whole else 0

    def quick(self, question: Question) -> TurnAnalysis:
        if not question.is_rack_whole:
            return judge(question, self._rank_part(question))
        answer = self._computer.judge(question.view, self._count, question.played)
        return judge(question, answer.result())

    def kept(self, question: Question) -> TurnAnalysis | None:
        """What `refined` would answer from the disk. The computer is not asked."""
        seconds = self.seconds_for(question)
        return self._kept.find(question, self._count, seconds) if seconds else None

    def refined(self, question: Question, stop: Callable[[], bool] = never) -> TurnAnalysis:
        if not (seconds := self.seconds_for(question)):
            return self.quick(question)
        if found := self.kept(question):
            return found
        by_clock = self._by_clock and not question.is_endgame
        answer = self._computer.judge(
            question.view, self._count, question.played, seconds, stop, by_clock=by_clock
        )
        turn = judge(question, answer.result(), searched=True)
        if turn.depth is not Depth.STATIC:  # The time was too short to get anywhere.
            self._kept.keep(question, self._count, seconds, answer.result())
        return turn

    def refined_unless(self, question: Question, stop: Callable[[], bool]) -> TurnAnalysis | None:
        """None if it had to give way."""
        try:
            return self.refined(question, stop)
        except Problem as problem:
            if problem.reason is not ComputerTrouble.STOPPED:
                raise
            return None

    def analyse_player(self, transcript: Transcript, player: int) -> list[TurnAnalysis]:
        return [self.refined(each) for each in questions(transcript) if each.player == player]

    def _rank_part(self, question: Question) -> Ranking:
        """Rank the moves of the tiles that are known. Playing them all does not go out."""
        view = question.view
        if view.bag_size:
            return self._computer.rank(view, self._count, question.played).result()

        def staying_in(move: RankedMove) -> RankedMove:
            return replace(move, equity=move.score - 2 * view.tile_set.rack_value(move.leave))

        found = self._computer.rank(view, self._count + _GOING_OUT_MAX, question.played).result()
        best = sorted(map(staying_in, found.best), key=lambda move: -move.equity)
        played = staying_in(found.played) if found.played else None
        return Ranking(tuple(best[: self._count]), played, None)
