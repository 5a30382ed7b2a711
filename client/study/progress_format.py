"""Progress as JSON, which docs/study.md describes."""

import json
from datetime import date
from typing import Any, TypeVar

from stavrolexo.client.study.attempt import HINTS, TRIES, Attempt, Exercise, Try
from stavrolexo.client.study.progress import Card, DailyGo, GameCost, Memory, Mistake, Progress
from stavrolexo.core.rules.tiles import TileKind, TileSet
from stavrolexo.core.study.decks import Deck

T = TypeVar("T")
N = TypeVar("N", int, float)
Stored = dict[str, Any]

FORMAT = 1


def encode(progress: Progress) -> bytes:
    tile_sets: dict[TileSet, int] = {}

    def exercise(each: Exercise) -> Stored:
        number = tile_sets.setdefault(each.tile_set, len(tile_sets))
        return {"tiles": number, "cgp": each.cgp, "answers": each.moves}

    def puzzle(go: DailyGo) -> Stored:
        return {"day": go.day, "on_time": go.is_on_time} | exercise(go.exercise) | vars(go.attempt)

    def card(each: Card) -> Stored:
        stored: Stored = {"deck": each.deck, "language": each.language, "added": each.added}
        if mistake := each.mistake:
            stored |= exercise(mistake.exercise)
            stored |= {"played": mistake.played, "words": mistake.words.hex()}
        else:
            stored["prompt"] = each.prompt
        return stored | {"memory": each.memory}

    whole = {
        "format": FORMAT,
        "puzzles": [puzzle(go) for go in progress.puzzles.values()],
        "cards": [card(each) for each in progress.cards.values()],
        "games": dict(progress.games),
        "tile_sets": [_stored_tile_set(each) for each in tile_sets],
    }
    return json.dumps(whole, ensure_ascii=False, default=date.isoformat).encode()


def _stored_tile_set(tile_set: TileSet) -> Stored:
    kinds = [(kind.letter, kind.count, kind.value) for kind in tile_set.kinds]
    names = {"name": tile_set.name, "language": tile_set.language, "vowels": tile_set.vowels}
    return names | {"tiles": kinds}


def decode(stored: Stored) -> Progress:
    """Raises the errors that `read_json` takes for damage."""
    tile_sets = dict(enumerate(map(_tile_set, stored["tile_sets"])))
    puzzles = (_puzzle(each, tile_sets) for each in stored["puzzles"])
    cards = (_card(each, tile_sets) for each in stored["cards"])
    games = {
        key: GameCost(_within(turns, int, 0), _within(points, float, 0))
        for key, (turns, points) in stored["games"].items()
    }
    return Progress({go.key: go for go in puzzles}, {card.key: card for card in cards}, games)


def _tile_set(stored: Stored) -> TileSet:
    kinds = (TileKind(x, _a(int, count), _a(int, value)) for x, count, value in stored["tiles"])
    return TileSet(stored["name"], stored["language"], _a(str, stored["vowels"]), tuple(kinds))


def _exercise(stored: Stored, tile_sets: dict[int, TileSet]) -> Exercise:
    best, *others = (_a(str, move) for move in stored["answers"])
    return Exercise(tile_sets[stored["tiles"]], _a(str, stored["cgp"]), (best, *others))


def _puzzle(stored: Stored, tile_sets: dict[int, TileSet]) -> DailyGo:
    tries = (Try(_a(str, x), _a(int, score), _a(bool, ok)) for x, score, ok in stored["tries"])
    hints = _within(stored["hints"], int, 0, HINTS)
    attempt = Attempt(tuple(tries)[:TRIES], hints, _a(bool, stored["gave_up"]))
    day, is_on_time = date.fromisoformat(stored["day"]), _a(bool, stored["on_time"])
    return DailyGo(day, _exercise(stored, tile_sets), attempt, is_on_time)


def _card(stored: Stored, tile_sets: dict[int, TileSet]) -> Card:
    deck, mistake, memory = Deck(stored["deck"]), None, None
    if deck is Deck.MISTAKES:
        played, words = _a(str, stored["played"]), bytes.fromhex(stored["words"])
        mistake = Mistake(_exercise(stored, tile_sets), played, words)
    if stored["memory"] is not None:
        stability, difficulty, reviewed, due = stored["memory"]
        memory = Memory(
            _within(stability, float, 1e-6),
            _within(difficulty, float, 1, 10),
            date.fromisoformat(reviewed),
            date.fromisoformat(due),
        )
    prompt = mistake.exercise.cgp if mistake else _a(str, stored["prompt"])
    language, added = _a(str, stored["language"]), date.fromisoformat(stored["added"])
    return Card(deck, language, prompt, added, mistake, memory)


def _a(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"not a {kind.__name__}")
    return value


def _within(value: Any, kind: type[N], least: float, most: float = 1e9) -> N:
    if not least <= value <= most:
        raise ValueError("out of range")
    return kind(value)
