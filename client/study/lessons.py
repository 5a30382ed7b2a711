"""What the player's own games have to teach: the points that each cost, and its cards."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from threading import Event

from stavrolexo.client.computer.coach import Coach
from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.games import library
from stavrolexo.client.games.game_file import open_game, words_for
from stavrolexo.client.games.game_index import IndexedGame, Outcome, is_complete, select
from stavrolexo.client.study.attempt import Exercise, written
from stavrolexo.client.study.progress import Card, GameCost, Mistake
from stavrolexo.client.study.store import ProgressStore
from stavrolexo.core.analysis.turns import TurnAnalysis, questions, summarise
from stavrolexo.core.problems import Problem
from stavrolexo.core.rules.placement import Scored
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.study.decks import Deck, anagram_prompt
from stavrolexo.core.words.lexicon import Lexicon
from stavrolexo.core.words.vocabulary import frequency_bands

GAMES_MAX = 20
CARDS_A_GAME = 3  # For each deck, like the next.
RARE_CARDS_A_GAME = 1
_ANSWERS_MAX = 4  # With more moves as good as the best, some that are not listed may be too.


def game_key(entry: IndexedGame) -> str:
    """It stays the same when the player's folder is moved."""
    name = entry.record.name.encode(errors="replace").decode()
    return f"{name} {entry.turns} {entry.own_score} {entry.other_score}"


def finished_games(count: int) -> list[IndexedGame]:
    """The newest first."""
    results = (Outcome.WON, Outcome.LOST, Outcome.DRAWN)
    return select("WHERE outcome IN (?, ?, ?) ORDER BY played_ns DESC LIMIT ?", *results, count)


def cards_from(turns: Sequence[TurnAnalysis], lexicon: Lexicon, day: date) -> list[Card]:
    """The costliest few of each kind. A rare word can hardly be found, so those come last."""
    if not (turns := [turn for turn in turns if turn.question.is_rack_whole and turn.played]):
        return []
    language = turns[0].question.view.tile_set.language
    bands = frequency_bands(language)

    def is_rare(move: Scored) -> bool:
        return bool(bands) and move.words[0].text not in bands

    missed, mistakes = [], []
    for turn in sorted(turns, key=lambda each: -each.cost):
        if turn.missed and (move := turn.missed.move):
            prompt = anagram_prompt(move.words[0].text)
            missed.append((move, Card(Deck.MISSED, language, prompt, day)))
        best = turn.best[0].move
        # A rare word of all seven tiles is one to learn, and the other deck teaches it.
        if best and not (best.bonus and is_rare(best)) and (mistake := _mistake(turn, lexicon)):
            card = Card(Deck.MISTAKES, language, mistake.exercise.cgp, day, mistake)
            mistakes.append((best, card))

    def chosen(found: list[tuple[Scored, Card]]) -> list[Card]:
        common = [card for move, card in found if not is_rare(move)]
        rare = [card for move, card in found if is_rare(move)]
        return (common + rare[:RARE_CARDS_A_GAME])[:CARDS_A_GAME]

    return chosen(mistakes) + chosen(missed)


def _mistake(turn: TurnAnalysis, lexicon: Lexicon) -> Mistake | None:
    if not turn.is_mistake or len(turn.as_good) > _ANSWERS_MAX:
        return None
    played = turn.played.move if turn.played else None
    exercise = Exercise.of(turn.question.view, *(x.move for x in turn.as_good if x.move))
    if played and exercise.accepts(played):
        return None
    return Mistake(exercise, written(played) if played else "", lexicon.digest)


class LessonCollector:
    """Analyses the newest games that have not been, and saves what they teach."""

    def __init__(self, tell: Callable[[Problem], object]) -> None:
        self._store = ProgressStore(tell)
        self._stopped = Event()
        self._computer: Computer | None = None

    def run(self) -> Iterator[int]:
        """Yield how many games are left, before each. Raises Problem if the computer fails."""
        if not is_complete():
            for _ in library.refresh():
                if self._stopped.is_set():
                    return
        self._store.refresh()
        done = self._store.progress.games
        waiting = [entry for entry in finished_games(GAMES_MAX) if game_key(entry) not in done]
        try:
            for index, entry in enumerate(waiting):
                if self._stopped.is_set():
                    return
                yield len(waiting) - index
                self._learn_from(entry)
        except Problem:
            if not self._stopped.is_set():
                raise
        finally:
            self.stop()

    def stop(self) -> None:
        """Any thread may call it. The turns that were analysed so far are kept."""
        self._stopped.set()
        if computer := self._computer:
            computer.close()

    def _learn_from(self, entry: IndexedGame) -> None:
        try:
            game = open_game(entry.record)
            lexicon, _ = words_for(game)
        except Problem:
            return  # My games says what is wrong with it.
        if game.own_player is None or not game.may_analyse:
            return
        coach = Coach(self._computer_for(game.transcript.tile_set, lexicon))
        own = (each for each in questions(game.transcript) if each.player == game.own_player)
        turns = [coach.refined(question, self._stopped.is_set) for question in own]
        summary = summarise(turns, game.own_player)
        day = datetime.fromtimestamp(max(0, entry.played_ns // 10**9)).date()
        cost, cards = GameCost(summary.turns, summary.cost), cards_from(turns, lexicon, day)
        self._store.change(lambda progress: progress.with_game(game_key(entry), cost, cards))

    def _computer_for(self, tile_set: TileSet, lexicon: Lexicon) -> Computer:
        computer = self._computer
        if computer and (computer.tile_set, computer.lexicon) == (tile_set, lexicon):
            return computer
        if computer:
            computer.close()
        self._computer = computer = Computer(tile_set, lexicon, lazy=True)
        if self._stopped.is_set():  # `stop` may have just missed it.
            computer.close()
        return computer
