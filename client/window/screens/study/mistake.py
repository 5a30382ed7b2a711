"""A turn of one of the player's own games, come back as a puzzle."""

from collections.abc import Callable, Iterable

from pygame import FRect

from stavrolexo.client.study.attempt import Attempt
from stavrolexo.client.study.progress import Card, Mistake
from stavrolexo.client.study.schedule import rating_of
from stavrolexo.client.text.narration import name_move
from stavrolexo.client.window.screens.study.card_round import CardRound
from stavrolexo.client.window.screens.study.solving import GAP, SolvingScene
from stavrolexo.client.window.screens.study.week import name_day
from stavrolexo.client.window.toolkit.geometry import CONTROL_HEIGHT, columns, cut_bottom, inset
from stavrolexo.client.window.toolkit.paint.fonts import BODY
from stavrolexo.client.window.toolkit.widgets import Button, Paragraph, Widget
from stavrolexo.client.window.toolkit.widgets import Card as Panel
from stavrolexo.core.rules.placement import Scored
from stavrolexo.core.words.lexicon import Lexicon


class MistakeScene(SolvingScene):
    """Making one raises Problem if the card cannot be read."""

    def __init__(self, cards: CardRound, card: Card, mistake: Mistake, lexicon: Lexicon) -> None:
        super().__init__(cards.app, mistake.exercise.tile_set)
        self.cards, self.card, exercise = cards, card, mistake.exercise
        self.played = exercise.read(mistake.played) if mistake.played else None
        self.begin(exercise, lexicon, Attempt())

    def titles(self) -> tuple[str, str]:
        day = name_day(self.card.added, self.texts)
        return self.texts("study.deck.mistakes"), f"{self.cards.place} · {day}"

    def task(self) -> str:
        assert self.exercise is not None
        view, texts = self.exercise.view, self.texts
        key = "mistake.task" if view.bag_size else "mistake.task_endgame"
        return texts(key, own=view.own_score, other=view.other_score, unseen=view.unseen)

    def remark_on(self, move: Scored) -> str:
        assert self.exercise is not None
        if move == self.played:
            return self.texts("mistake.same")
        best = self.exercise.answers[0]
        if move.words[0].text == best.words[0].text:
            return self.texts("mistake.right_word")
        if move.score >= best.score:
            return self.texts("mistake.not_only_points")
        is_more = self.played is not None and move.score > self.played.score
        return self.texts("mistake.more_than_then" if is_more else "mistake.more_points")

    def take_step(self, step: Callable[[Attempt], Attempt]) -> Attempt:
        attempt = step(self.attempt)
        if attempt.is_over and not self.attempt.is_over:
            self.cards.grade(rating_of(attempt))
        return attempt

    def ending(self, room: FRect) -> Iterable[Widget]:
        texts, cards, played = self.texts, self.cards, self.played
        remove, carry_on = columns(cut_bottom(room, CONTROL_HEIGHT, GAP), 2, GAP)
        label = texts("cards.finish" if cards.is_last else "cards.next")
        yield Button(label, cards.next_card, "primary").at(carry_on, focus=True)
        yield Button(texts("cards.remove"), cards.remove_card, icon="delete").at(remove)
        then = texts("mistake.passed")
        if played:
            then = texts("mistake.played", move=name_move(played), count=played.score)
        text = "\n".join(filter(None, (then, self._what_is_kept(), cards.comes_back())))
        place = cut_bottom(room, self.app.ruler.height(text, room.w - 28) + 24, GAP)
        yield Panel().at(place)
        yield Paragraph(text, BODY, self.theme.muted).at(inset(place, 14, 12))

    def _what_is_kept(self) -> str:
        """It is often why the answer is better, when its score is not."""
        kept = "".join(sorted(piece.letter for piece in self.board_input.draft.on_rack))
        return self.texts("mistake.keeps", letters=kept) if kept else ""
