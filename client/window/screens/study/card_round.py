"""A round of cards in the window: it opens each card's scene in turn, and saves each answer."""

from collections.abc import Callable, Sequence
from functools import partial

from fsrs import Rating

from stavrolexo.client.study.progress import Card, today
from stavrolexo.client.study.schedule import CardQueue, graded, put_off
from stavrolexo.client.study.store import ProgressStore
from stavrolexo.client.window.toolkit.app import App
from stavrolexo.client.window.toolkit.scene import Scene


class CardRound:
    """`scene_for` gives None for a card that cannot be asked, which is then left out."""

    def __init__(
        self,
        app: App,
        store: ProgressStore,
        cards: Sequence[Card],
        scene_for: Callable[["CardRound", Card], Scene | None],
        on_end: Callable[[Sequence[Rating]], object],
    ) -> None:
        self.app, self.store, self.queue = app, store, CardQueue(cards)
        self._scene_for, self._on_end = scene_for, on_end
        self._scene: Scene | None = None

    @property
    def place(self) -> str:
        number, count = self.queue.index + 1, len(self.queue.cards)
        return self.app.texts("cards.place", number=number, count=count)

    @property
    def is_last(self) -> bool:
        return self.queue.index + 1 >= len(self.queue.cards)

    def show_card(self) -> None:
        before, self._scene = self._scene, None
        while not self._scene and (card := self.queue.card):
            self._scene = self._scene_for(self, card)
            if not self._scene:
                self.store.change(partial(put_off, card=card, day=today()))
                self.queue.drop()
        if before:
            self.app.remove(before, self._scene)
        elif self._scene:
            self.app.push(self._scene)
        if not self._scene and self.queue.ratings:
            self._on_end(self.queue.ratings)

    def next_card(self) -> None:
        self.queue.index += 1
        self.show_card()

    def remove_card(self) -> None:
        if card := self.queue.card:
            self.store.change(lambda progress: progress.without_card(card))
            self.queue.drop()
        self.show_card()

    def grade(self, rating: Rating) -> None:
        if (card := self.queue.card) and not self.queue.is_repeat:
            day = today()
            self.store.change(lambda progress: graded(progress, card, rating, day))
        self.queue.note(rating)

    def comes_back(self) -> str:
        """When the card that was just answered is asked again."""
        card = self.queue.card
        kept = self.store.progress.cards.get(card.key) if card else None
        if card in self.queue.cards[self.queue.index + 1 :]:
            return self.app.texts("cards.back_soon")
        days = (kept.memory.due - today()).days if kept and kept.memory else 1
        return self.app.texts("cards.back", count=max(days, 1))
