"""A small puzzle and some cards, made by hand."""

from datetime import date

from stavrolexo.client.study.attempt import Attempt, Exercise, Try
from stavrolexo.client.study.progress import Card, DailyGo, Mistake
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.study.decks import Deck
from stavrolexo.core.words.lexicon import bundled_lexicon

DAY = date(2027, 1, 4)
_ROWS = "15/15/15/15/15/15/15/6{}6/15/15/15/15/15/15/15"
EXERCISES = {
    "en": Exercise(bundled_tile_set("en"), _ROWS.format("CAT") + " HOUSERB/ 0/8 0", ("J5 HOUSE",)),
    "el": Exercise(bundled_tile_set("el"), _ROWS.format("ΦΩΣ") + " ΠΙΤΙΑΕΡ/ 0/8 0", ("I8 .ΠΙΤΙ",)),
}
SOLVED = Attempt((Try("J5 HOUSE", 20, True),))


def go(day=DAY, attempt=SOLVED, language="en", is_on_time=True):
    return DailyGo(day, EXERCISES[language], attempt, is_on_time)


def word_card(prompt="A?", deck=Deck.TWOS, language="en", memory=None):
    return Card(deck, language, prompt, DAY, memory=memory)


def mistake_card(language="en"):
    exercise, played = EXERCISES[language], {"en": "8G ...S", "el": "I8 .Ε"}[language]
    mistake = Mistake(exercise, played, bundled_lexicon(language).digest)
    return Card(Deck.MISTAKES, language, exercise.cgp, DAY, mistake)
