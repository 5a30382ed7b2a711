"""One go at a word card: find every word that fits its prompt."""

from collections.abc import Container, Sequence
from enum import StrEnum

from fsrs import Rating

from stavrolexo.client.study.progress import Card
from stavrolexo.core.rules.tiles import BLANK

SLIPS_MAX = 2
PASS_SHARE = 0.75


class Verdict(StrEnum):
    FOUND = "found"
    ALREADY = "already"
    UNASKED = "unasked"  # A word, but one that is never taught.
    WRONG = "wrong"


class Quiz:
    def __init__(self, card: Card, answers: Sequence[str], words: Container[str]) -> None:
        self.is_anagram = not card.prompt.endswith(BLANK)
        self.answers = answers
        self.found: list[str] = []
        self.wrong: list[str] = []
        self.shown: dict[str, int] = {}  # How many of an answer's letters hints have given.
        self.gave_up = False
        self._card, self._words = card, words

    @property
    def missing(self) -> list[str]:
        return [word for word in self.answers if word not in self.found]

    @property
    def is_over(self) -> bool:
        return self.gave_up or not self.missing

    def guess(self, word: str) -> Verdict:
        if word in self.found:
            return Verdict.ALREADY
        if word in self.answers:
            self.found.append(word)
            return Verdict.FOUND
        if word in self._words:
            return Verdict.UNASKED
        if word not in self.wrong:
            self.wrong.append(word)
        return Verdict.WRONG

    def hint(self) -> None:
        """Give one more letter of the first word that is still missing, but never the last two."""
        word = self.missing[0]
        self.shown[word] = min(self.shown.get(word, 0) + 1, len(word) - 2)

    @property
    def rating(self) -> Rating:
        """Trying letter after letter finds every word in the end, so slips count against it.

        One word from a rack earns the bonus, so that is a pass however many rare ones it has.
        """
        slips = len(self.wrong) + sum(self.shown.values())
        needed = 1 if self.is_anagram else PASS_SHARE * len(self.answers)
        if len(self.found) < needed or slips > SLIPS_MAX:
            return Rating.Again
        if slips or self.missing:
            return Rating.Hard
        was_known = not self._card.memory and not self._card.deck.is_from_games
        return Rating.Easy if was_known else Rating.Good
