"""What the engine's judgement says about a turn that was played, and about a whole game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from stavrolexo.core.analysis.advice import RankedMove, Ranking
from stavrolexo.core.analysis.judgement import CHANCE_A_POINT, JudgedMove, Judgement
from stavrolexo.core.formats.transcript import EventKind, Transcript
from stavrolexo.core.rules.board import Board
from stavrolexo.core.rules.game import IDLE_TURNS_MAX, Seat, Turn, TurnKind
from stavrolexo.core.rules.placement import Scored, rack_letters, score_placement
from stavrolexo.core.rules.tiles import RACK_SIZE, TileSet
from stavrolexo.core.rules.view import Action, Pass, Play, View

# In points of equity, which is an estimate: a smaller difference means nothing.
AS_GOOD = 1.0
MISTAKE = 10.0
# The same two for the chance of winning.
AS_LIKELY = 0.02
WIN_MISTAKE = 0.10
# A gap of fewer standard errors is noise. Two would not do: the best of many is also a lucky one.
NOISE_ERRORS = 3.0
# Points may have been spent on a better chance, unless the move ranks lower by this many.
BEHIND_ERRORS = 2.0
UNPROVED_ERROR = 2.0  # In points. It stands for the standard error of an unfinished search.


class Depth(StrEnum):
    """How hard the engine looked."""

    STATIC = "static"  # As the expert sees it, without trying any reply.
    SIMULATED = "simulated"
    SEARCHED = "searched"  # An endgame, but time ran out before the proof.
    EXACT = "exact"


@dataclass(frozen=True)
class Question:
    """A turn to ask the engine about. `view` holds only what its player could know."""

    index: int  # Of its event in the transcript.
    player: int
    view: View
    played: Action | None  # None when the exchanged tiles are not known, or nothing is played yet.
    rack_size: int | None = None  # If the game tells it. `view.rack` may be only a part.
    withdrawn: Scored | None = None  # The play that was challenged off, so that `played` is a pass.

    @property
    def is_rack_whole(self) -> bool:
        if self.rack_size is not None:
            return len(self.view.rack) >= self.rack_size
        return len(self.view.rack) == RACK_SIZE or not self.view.bag_size

    @property
    def is_endgame(self) -> bool:
        """Whether both racks are known, so that the rest of the game can be searched."""
        return self.is_rack_whole and not self.view.bag_size


@dataclass(frozen=True)
class Option:
    """A move and its worth. It equals itself however it was valued."""

    move: Scored | None  # None lays no tile.
    exchanged: str
    leave: str
    equity: float = field(compare=False)
    win: float | None = field(default=None, compare=False)
    # Standard errors of the gaps between this move and the best.
    equity_error: float = field(default=0.0, compare=False)
    win_error: float = field(default=0.0, compare=False)
    line: tuple["Option", ...] = field(default=(), compare=False)  # The endgame that follows it.

    @property
    def score(self) -> int:
        return self.move.score if self.move else 0

    @property
    def action(self) -> Action:
        return Play(self.move.tiles) if self.move else Pass(self.exchanged)


class Loss(NamedTuple):
    """What a move gives up beside the best one, once noise is left out."""

    points: float = 0.0
    win: float = 0.0

    @property
    def is_negligible(self) -> bool:
        return self.points < AS_GOOD and self.win < AS_LIKELY


@dataclass(frozen=True)
class TurnAnalysis:
    question: Question
    best: tuple[Option, ...]
    played: Option | None
    missed: Option | None  # A play of all seven tiles, when the player chose worse than it.
    depth: Depth = Depth.STATIC

    @property
    def exact(self) -> bool:
        return self.depth is Depth.EXACT

    @property
    def awaits_search(self) -> bool:
        """Static figures mislead in an endgame, so no move should be blamed on them."""
        return self.depth is Depth.STATIC and self.question.is_endgame

    @property
    def loss(self) -> Loss:
        return self._loss_of(self.played) if self.played else Loss()

    @property
    def cost(self) -> float:
        """In points. Nothing if the play beat the best, as one from another word list may."""
        return self.loss.points

    @property
    def win_cost(self) -> float:
        return self.loss.win

    @property
    def is_best(self) -> bool:
        return self.played is not None and self.loss.is_negligible

    @property
    def is_mistake(self) -> bool:
        """Never on static figures alone, which only guess at the reply."""
        is_big = self.cost >= MISTAKE or self.win_cost >= WIN_MISTAKE
        return is_big and self.depth is not Depth.STATIC

    @property
    def as_good(self) -> tuple[Option, ...]:
        """The best move, and those that cannot be told from it."""
        return tuple(each for each in self.best if self._loss_of(each).is_negligible)

    def options(self, count: int) -> tuple[Option, ...]:
        """At most `count` moves, best first, of which the one played is always one."""
        played = self.played
        if played is None or played in self.best[:count]:
            return self.best[:count]
        others = self.best[: max(count - 1, 0)]
        ahead = [at + 1 for at, each in enumerate(others) if _merit(each) > _merit(played)]
        place = len(others) if played in self.best else max(ahead, default=0)
        return (*others[:place], played, *others[place:])[:count]

    def _loss_of(self, option: Option) -> Loss:
        loss, view = _loss(option, self.best[0]), self.question.view
        is_last_turn = view.idle_turns + 1 >= IDLE_TURNS_MAX and view.bag_size > 0
        if is_last_turn and not (option.move and self.best[0].move) and loss.win < AS_LIKELY:
            return Loss()  # Points do not compare ending the game now with playing it out.
        return loss


def _merit(option: Option) -> tuple[float, float]:
    return option.win or 0.0, option.equity


def _loss(option: Option, best: Option) -> Loss:
    points, win = best.equity - option.equity, (best.win or 0.0) - (option.win or 0.0)
    if win + CHANCE_A_POINT * points <= BEHIND_ERRORS * option.win_error:
        return Loss()
    points, win = _beyond_noise(points, option.equity_error), _beyond_noise(win, option.win_error)
    return Loss(max(points, 0.0), max(win, 0.0))


def _beyond_noise(gap: float, error: float) -> float:
    return gap if abs(gap) > NOISE_ERRORS * error else 0.0


@dataclass(frozen=True)
class Summary:
    """One player's turns, counting those whose rack and move are wholly known."""

    turns: int
    best_found: int
    cost: float
    missed: int


def questions(transcript: Transcript) -> list[Question]:
    """Every turn whose rack is known at least in part, and could have come out of the bag."""
    steps = list(zip(transcript.events, transcript.positions, strict=False))
    # Under other rules a game may go on after as many scoreless turns as would end ours.
    outlasts = any(e.kind.is_turn and before.idle_turns >= IDLE_TURNS_MAX for e, before in steps)
    found = []
    for index, (event, before) in enumerate(steps):
        view = before.view(event.player)
        if event.kind.is_turn and view.rack and view.unseen and _is_possible(view):
            idle_turns = 0 if outlasts else view.idle_turns
            view = replace(view, idle_turns=idle_turns, last_turn=_last_turn(transcript, index))
            withdrawn = event.move if transcript.is_withdrawn(index) else None
            played = Pass() if withdrawn else event.action
            rack_size = transcript.rack_sizes[index][event.player]
            found.append(Question(index, event.player, view, played, rack_size, withdrawn))
    return found


def _last_turn(transcript: Transcript, index: int) -> Turn | None:
    """The other player's, as it looked across the table: not which tiles it replaced."""
    events = transcript.events
    at = next((at for at in reversed(range(index)) if events[at].kind.is_turn), None)
    if at is None or events[at].player == events[index].player or transcript.is_withdrawn(at):
        return None
    last, sizes = events[at], transcript.rack_sizes
    if last.move:
        drawn = sizes[at + 1][last.player] - sizes[at][last.player] + len(last.move.tiles)
        return Turn(Seat(last.player), TurnKind.PLAY, last.move, drawn=drawn)
    kind = TurnKind.TIMEOUT if last.kind is EventKind.TIMEOUT else TurnKind.PASS
    return Turn(Seat(last.player), kind, replaced=last.exchanged, drawn=last.exchanged)


def _is_possible(view: View) -> bool:
    return Counter(view.rack + rack_letters(tuple(view.board))) <= Counter(view.tile_set.tiles)


def judge(
    question: Question, ranking: Ranking | Judgement, *, searched: bool = False
) -> TurnAnalysis:
    """`searched` says that the engine was given time."""
    view, depth = question.view, _depth(question, ranking, searched)

    def option(ranked: RankedMove | JudgedMove) -> Option:
        found = _option(view, ranked)
        return _unproved(found, ranking.best[0].equity) if depth is Depth.SEARCHED else found

    listed = (each for each in ranking.best if depth is not Depth.EXACT or _is_exact(each))
    best = tuple(map(option, listed))
    played = option(ranking.played) if ranking.played else None
    missed = option(ranking.bingo) if ranking.bingo else None
    turn = TurnAnalysis(question, best, played, missed, depth)
    if played and missed and (turn.is_best or not _is_missed(missed, played)):
        return replace(turn, missed=None)
    return turn


def _depth(question: Question, ranking: Ranking | Judgement, searched: bool) -> Depth:
    if isinstance(ranking, Ranking):
        return Depth.STATIC
    if ranking.best_is_proved and (ranking.played is None or ranking.played.exact):
        return Depth.EXACT
    if searched and question.is_endgame:
        return Depth.SEARCHED
    return Depth.SIMULATED if ranking.trials else Depth.STATIC


def _is_exact(ranked: RankedMove | JudgedMove) -> bool:
    return isinstance(ranked, JudgedMove) and ranked.exact


def _unproved(option: Option, best_equity: float) -> Option:
    """When the gap in points may be no real one, neither is a change of winner that it makes."""
    is_close = not _beyond_noise(best_equity - option.equity, UNPROVED_ERROR)
    return replace(option, equity_error=UNPROVED_ERROR, win_error=float(is_close))


def _is_missed(bingo: Option, played: Option) -> bool:
    return not (played.move and played.move.bonus) and not _loss(played, bingo).is_negligible


def _option(view: View, ranked: RankedMove | JudgedMove) -> Option:
    plain = _scored(view.board, ranked.action, view.tile_set)
    plain = replace(plain, leave="".join(sorted(ranked.leave)), equity=ranked.equity)
    if isinstance(ranked, RankedMove):
        return plain
    return replace(
        plain,
        win=ranked.win,
        equity_error=ranked.equity_error,
        win_error=ranked.win_error,
        line=tuple(_line(view, (ranked.action, *ranked.line)))[1:],
    )


def _scored(board: Board, action: Action, tile_set: TileSet) -> Option:
    if isinstance(action, Play):
        return Option(score_placement(board, action.tiles, tile_set), "", "", 0)
    return Option(None, "".join(sorted(action.letters)), "", 0)


def _line(view: View, actions: Iterable[Action]) -> Iterator[Option]:
    board = view.board
    for action in actions:
        option = _scored(board, action, view.tile_set)
        board = board.with_tiles(option.move.tiles) if option.move else board
        yield option


def with_played(turn: TurnAnalysis, play: Play) -> TurnAnalysis | None:
    """The turn as if `play` had been its move, if that is one of those already valued."""
    valued = (each for each in (*turn.best, turn.played) if each and each.move)
    played = next((each for each in valued if each.action == Play(tuple(sorted(play.tiles)))), None)
    question = replace(turn.question, played=play, withdrawn=None)
    return replace(turn, question=question, played=played, missed=None) if played else None


def summarise(analyses: Iterable[TurnAnalysis], player: int) -> Summary:
    own = (each for each in analyses if each.question.player == player)
    turns = [each for each in own if each.question.is_rack_whole and each.played]
    return Summary(
        len(turns),
        sum(turn.is_best for turn in turns),
        sum(turn.cost for turn in turns),
        sum(turn.missed is not None for turn in turns),
    )
