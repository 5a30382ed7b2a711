"""All that is kept of a player's study: their puzzles, their cards, and what their games cost."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from stavrolexo.client.study.attempt import Attempt, Exercise
from stavrolexo.core.rules.tiles import TileSet
from stavrolexo.core.study.daily import tiles_id
from stavrolexo.core.study.decks import Deck


def today() -> date:
    """By the player's own calendar, so a new puzzle comes at their midnight."""
    return date.today()


class Memory(NamedTuple):
    """How well a card is known, in the terms of FSRS."""

    stability: float
    difficulty: float
    reviewed: date
    due: date


@dataclass(frozen=True)
class Mistake:
    exercise: Exercise
    played: str  # As in GCG; empty if no tile was laid.
    words: bytes  # The digest of the game's word list.


@dataclass(frozen=True)
class Card:
    deck: Deck
    language: str
    prompt: str  # A pattern, some letters to rearrange, or a mistake's CGP.
    added: date  # For one that comes from a game, when that was played.
    mistake: Mistake | None = None
    memory: Memory | None = None  # None until it is first answered.

    @property
    def key(self) -> tuple[Deck, str, str]:
        return self.deck, self.language, self.prompt


@dataclass(frozen=True)
class DailyGo:
    """A day's puzzle is kept with the attempt, since another release may set another."""

    day: date
    exercise: Exercise
    attempt: Attempt = field(default_factory=Attempt)
    is_on_time: bool = False  # Whether it was last worked on before its day was out.

    @property
    def key(self) -> tuple[date, str]:
        return self.day, tiles_id(self.exercise.tile_set)


class GameCost(NamedTuple):
    turns: int  # Those that could be judged.
    points: float


@dataclass(frozen=True)
class Progress:
    puzzles: Mapping[tuple[date, str], DailyGo] = field(default_factory=dict)
    cards: Mapping[tuple[Deck, str, str], Card] = field(default_factory=dict)
    games: Mapping[str, GameCost] = field(default_factory=dict)

    def puzzle(self, day: date, tile_set: TileSet) -> DailyGo | None:
        return self.puzzles.get((day, tiles_id(tile_set)))

    def with_puzzle(self, go: DailyGo) -> "Progress":
        return replace(self, puzzles={**self.puzzles, go.key: go})

    def with_step(self, go: DailyGo, step: Callable[[Attempt], Attempt]) -> "Progress":
        """Take `step` from wherever the attempt stands now, which another window may have moved."""
        kept = self.puzzles.get(go.key, go)
        if kept.attempt.is_over:
            return self
        return self.with_puzzle(replace(go, attempt=step(kept.attempt)))

    def with_card(self, card: Card) -> "Progress":
        return replace(self, cards={**self.cards, card.key: card})

    def without_card(self, card: Card) -> "Progress":
        return replace(self, cards={key: x for key, x in self.cards.items() if key != card.key})

    def with_game(self, key: str, cost: GameCost, cards: Iterable[Card]) -> "Progress":
        """A game gives its cards once. A word that is missed again is learned afresh."""
        if key in self.games:
            return self
        new = {card.key: card for card in cards}
        return replace(self, cards={**self.cards, **new}, games={**self.games, key: cost})

    @cached_property
    def _solved_days(self) -> frozenset[int]:
        solved = (go for go in self.puzzles.values() if go.is_on_time and go.attempt.is_solved)
        return frozenset(go.day.toordinal() for go in solved)

    def waiting(self, day: date, language: str = "") -> int:
        """How many cards are due or have just come from a game. With no `language`, in any."""
        cards = (card for card in self.cards.values() if language in ("", card.language))
        return sum(not card.memory or card.memory.due <= day for card in cards)

    def is_solved(self, day: date) -> bool:
        return day.toordinal() in self._solved_days

    def streak(self, day: date) -> int:
        """Days in a row with a puzzle solved on time, in any tiles. `day` may be still to do."""
        last = day.toordinal()
        is_lost = any(go.day == day and go.attempt.is_over for go in self.puzzles.values())
        return self._run_to(last if self.is_solved(day) or is_lost else last - 1)

    @cached_property
    def best_streak(self) -> int:
        lasts = (day for day in self._solved_days if day + 1 not in self._solved_days)
        return max(map(self._run_to, lasts), default=0)

    @property
    def solved(self) -> int:
        return sum(go.attempt.is_solved for go in self.puzzles.values())

    def _run_to(self, last: int) -> int:
        count = 0
        while last - count in self._solved_days:
            count += 1
        return count
