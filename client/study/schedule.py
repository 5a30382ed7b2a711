"""When each card comes back, and which cards make up a round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice

import fsrs
from fsrs import Rating

from stavrolexo.client.study.attempt import Attempt
from stavrolexo.client.study.progress import Card, Memory, Progress
from stavrolexo.core.study.decks import Deck

REVIEWS_A_ROUND = 15
NEW_A_ROUND = 5
_PUT_OFF = timedelta(days=30)

# A game is opened once a day, not every ten minutes, so there are no steps shorter than a day.
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=3650)


def remembered(memory: Memory | None, rating: Rating, day: date) -> Memory:
    card = fsrs.Card(card_id=0)
    if memory:
        day = max(day, memory.reviewed)  # The computer's date may have been put back.
        known = (memory.stability, memory.difficulty, _noon(memory.due), _noon(memory.reviewed))
        card = fsrs.Card(0, fsrs.State.Review, None, *known)
    card, _ = _SCHEDULER.review_card(card, rating, _noon(day))
    assert card.stability is not None and card.difficulty is not None
    return Memory(card.stability, card.difficulty, day, card.due.date())


def _noon(day: date) -> datetime:
    """FSRS counts whole days of 24 hours, and would take last night and this morning for one."""
    return datetime.combine(day, time(12), UTC)


def graded(progress: Progress, card: Card, rating: Rating, day: date) -> Progress:
    memory = progress.cards.get(card.key, card).memory
    return progress.with_card(replace(card, memory=remembered(memory, rating, day)))


def put_off(progress: Progress, card: Card, day: date) -> Progress:
    """For a card that cannot be asked. Its words may be back with the player's next word list."""
    if not card.memory:
        return progress.without_card(card)
    return progress.with_card(replace(card, memory=card.memory._replace(due=day + _PUT_OFF)))


def rating_of(attempt: Attempt) -> Rating:
    if not attempt.is_solved or attempt.hints > 1:
        return Rating.Again
    return Rating.Good if len(attempt.tries) == 1 and not attempt.hints else Rating.Hard


@dataclass(frozen=True)
class DeckState:
    deck: Deck
    due: tuple[Card, ...]  # The longest overdue first.
    coming: tuple[Card, ...]  # The next few that have never been answered.
    new: int
    started: int
    next_due: date | None  # Of those that are not due yet.

    @property
    def size(self) -> int:
        return self.started + self.new

    @property
    def next_round(self) -> tuple[Card, ...]:
        """New cards wait until the old ones are done, so that reviews never pile up."""
        return self.due[:REVIEWS_A_ROUND] or self.coming


def deck_state(
    progress: Progress, deck: Deck, language: str, prompts: Sequence[str], day: date
) -> DeckState:
    """`prompts` are the deck's own cards. Those from games come newest first."""
    kept = [x for x in progress.cards.values() if (x.deck, x.language) == (deck, language)]
    dated = sorted(((x.memory.due, x) for x in kept if x.memory), key=lambda pair: pair[0])
    waiting = sorted((x for x in kept if not x.memory), key=lambda x: x.added, reverse=True)
    seen = {card.prompt for card in kept}
    unseen = [prompt for prompt in prompts if prompt not in seen]
    fresh = (Card(deck, language, prompt, day) for prompt in islice(unseen, NEW_A_ROUND))
    return DeckState(
        deck,
        due=tuple(card for due, card in dated if due <= day),
        coming=(*waiting, *fresh)[:NEW_A_ROUND],
        new=len(waiting) + len(unseen),
        started=len(dated),
        next_due=next((due for due, _ in dated if due > day), None),
    )


class CardQueue:
    """A round's cards. One that is forgotten comes once more at the end, only for practice."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = list(cards)
        self.index = 0
        self.ratings: list[Rating] = []
        self._graded_count = len(cards)

    @property
    def card(self) -> Card | None:
        return self.cards[self.index] if self.index < len(self.cards) else None

    @property
    def is_repeat(self) -> bool:
        return self.index >= self._graded_count

    def note(self, rating: Rating) -> None:
        if not self.is_repeat:
            self.ratings.append(rating)
            if rating is Rating.Again and not self.cards[self.index].mistake:
                self.cards.append(self.cards[self.index])

    def drop(self) -> None:
        """Take the present card out of the round, and its repeat with it."""
        self._graded_count -= not self.is_repeat
        card = self.cards[self.index]
        self.cards[self.index :] = [each for each in self.cards[self.index :] if each != card]
