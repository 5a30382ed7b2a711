"""How many of the words that the expert really plays have a meaning.

Run as `python -m tests.benchmarks.meanings [--games N] [--seed S] [--missing]`. It counts every
word that a move forms, as often as it is played. An obscure word is one in no frequency band.
"""

import argparse
from collections import Counter
from random import Random

from stavrolexo.client import api
from stavrolexo.core.rules.placement import rack_letters, take
from stavrolexo.core.words.definitions import define
from stavrolexo.core.words.vocabulary import frequency_bands

RACK_SIZE = 7


def played_words(language, games, seed):
    tiles = api.load_tiles(language)
    words = api.load_words(tiles)
    engine, rng = api.Engine(tiles, words), Random(seed)
    for _ in range(games):
        bag = rng.sample(tiles.tiles, len(tiles.tiles))
        racks, game = ["", ""], api.new_game(tiles, api.Seat.HOST)
        while not game.ending:
            for seat in api.Seat:
                while bag and len(racks[seat]) < RACK_SIZE:
                    racks[seat] += bag.pop()
            seat = game.on_turn
            view = api.view_of(game, seat, racks[seat])
            move = engine.choose(view, api.Level.EXPERT)
            if isinstance(move, api.Play):
                yield from (word.text for word in api.score(view, move, words).words)
                racks[seat] = take(racks[seat], rack_letters(move.tiles))
                game = api.play(game, move.tiles, words)
            else:
                drawn = "".join(bag.pop() for _ in move.letters)
                racks[seat] = take(racks[seat], move.letters) + drawn
                bag = rng.sample([*bag, *move.letters], len(bag) + len(move.letters))
                game = api.pass_turn(game, len(move.letters))


def gloss_languages(word, language):
    definition = define(word, language, "el")
    return {sense.language for sense in definition.senses} if definition else set()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--missing", action="store_true", help="list the words that have none")
    args = parser.parse_args()
    for language in ("el", "en"):
        played = Counter(played_words(language, args.games, args.seed))
        found = {word: gloss_languages(word, language) for word in played}
        groups = {
            "all words": list(played),
            "four letters or more": [word for word in played if len(word) > 3],
            "obscure words": [word for word in played if word not in frequency_bands(language)],
        }
        for name, words in groups.items():
            total = sum(played[word] for word in words)
            explained = sum(played[word] for word in words if found[word]) / total
            in_greek = sum(played[word] for word in words if "el" in found[word]) / total
            print(f"{language}, {name} ({total:,}): {explained:.1%}, in Greek {in_greek:.1%}")
        if args.missing:
            print(*(word for word, _ in played.most_common() if not found[word]))


if __name__ == "__main__":
    main()
