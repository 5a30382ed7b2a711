"""What the engine's ranking says about a turn that was played, and about a whole game."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from stavrolexo.core.analysis.advice import RankedMove, Ranking
from stavrolexo.core.formats.transcript import EventKind, Transcript
from stavrolexo.core.rules.placement import Scored, rack_letters, score_placement
from stavrolexo.core.rules.tiles import RACK_SIZE
from stavrolexo.core.rules.view import Action, Pass, Play, View

# In points of equity, which is an estimate: a smaller difference means nothing.
AS_GOOD = 1.0
MISTAKE = 10.0


@dataclass(frozen=True)
class Question:
    """A turn to ask the engine about."""

    index: int  # Of its event in the transcript.
    player: int
    view: View
    played: Action | None  # None when the exchanged tiles are not known.

    @property
    def is_rack_whole(self) -> bool:
        return len(self.view.rack) == RACK_SIZE or not self.view.bag_size


@dataclass(frozen=True)
class Option:
    move: Scored | None  # None lays no tile.
    exchanged: str
    leave: str
    equity: float = field(compare=False)  # So that a move equals itself however it was valued.

    @property
    def score(self) -> int:
        return self.move.score if self.move else 0


@dataclass(frozen=True)
class TurnAnalysis:
    question: Question
    best: tuple[Option, ...]
    played: Option | None
    missed: Option | None  # A play of all seven tiles, when the player chose worse than it.

    @property
    def cost(self) -> float:
        """Nothing if the play beat the best, as one from another word list may."""
        return max(0.0, self.best[0].equity - self.played.equity) if self.played else 0.0

    def options(self, count: int) -> tuple[Option, ...]:
        """At most `count` moves, best first, of which the one played is always one."""
        played = [self.played] if self.played else []
        chosen = list(dict.fromkeys([*played, *self.best]))[:count]
        return tuple(sorted(chosen, key=lambda each: -each.equity))


@dataclass(frozen=True)
class Summary:
    """One player's turns, counting those whose rack and move are wholly known."""

    turns: int
    best_found: int
    cost: float
    missed: int


def questions(transcript: Transcript) -> list[Question]:
    """Every turn whose rack is known at least in part, and could have come out of the bag."""
    found = []
    for index, event in enumerate(transcript.events):
        view = transcript.positions[index].view(event.player)
        if event.kind.is_turn and view.rack and _is_possible(view):
            played = Pass() if _is_withdrawn(transcript, index) else event.action
            found.append(Question(index, event.player, view, played))
    return found


def _is_possible(view: View) -> bool:
    return Counter(view.rack + rack_letters(tuple(view.board))) <= Counter(view.tile_set.tiles)


def _is_withdrawn(transcript: Transcript, index: int) -> bool:
    return any(e.kind is EventKind.WITHDRAWN for e in transcript.events[index + 1 : index + 2])


def judge(question: Question, ranking: Ranking) -> TurnAnalysis:
    view = question.view
    best = tuple(_option(view, ranked) for ranked in ranking.best)
    played = _option(view, ranking.played) if ranking.played else None
    missed = _option(view, ranking.bingo) if ranking.bingo else None
    if (
        played
        and missed
        and (played.equity >= missed.equity or (played.move and played.move.bonus))
    ):
        missed = None
    return TurnAnalysis(question, best, played, missed)


def _option(view: View, ranked: RankedMove) -> Option:
    action, leave = ranked.action, "".join(sorted(ranked.leave))
    if isinstance(action, Play):
        move = score_placement(view.board, action.tiles, view.tile_set)
        return Option(move, "", leave, ranked.equity)
    return Option(None, "".join(sorted(action.letters)), leave, ranked.equity)


def summarise(analyses: Iterable[TurnAnalysis], player: int) -> Summary:
    own = (each for each in analyses if each.question.player == player)
    turns = [each for each in own if each.question.is_rack_whole and each.played]
    return Summary(
        len(turns),
        sum(turn.cost < AS_GOOD for turn in turns),
        sum(turn.cost for turn in turns),
        sum(turn.missed is not None for turn in turns),
    )
