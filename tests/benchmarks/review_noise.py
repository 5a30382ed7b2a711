"""How often Review blames a move that a longer, independent simulation finds best."""

import argparse
from random import Random

from stavrolexo.client.computer.coach import BEST_MOVES, TURN_SECONDS
from stavrolexo.client.storage.home import cache_folder
from stavrolexo.core.analysis.turns import AS_GOOD, Question, judge
from stavrolexo.core.engine.player import Player
from stavrolexo.core.levels import Level
from stavrolexo.core.rules.game import Seat, new_game, pass_turn, play
from stavrolexo.core.rules.placement import rack_letters, take
from stavrolexo.core.rules.tiles import RACK_SIZE, bundled_tile_set
from stavrolexo.core.rules.view import Play, view_of
from stavrolexo.core.words.lexicon import bundled_lexicon

EVERY = 3  # Turns, so that both players and several games are in a small sample.


def positions(player, tile_set, lexicon, random):
    """From the expert's games against itself, while the bag has tiles."""
    while True:
        game, racks = new_game(tile_set, Seat.HOST), ["", ""]
        bag = random.sample(tile_set.tiles, len(tile_set.tiles))
        while game.bag_size and not game.ending:
            for seat in Seat:
                racks[seat] += "".join(bag.pop() for _ in range(RACK_SIZE - len(racks[seat])))
            seat = game.on_turn
            view = view_of(game, seat, racks[seat])
            if len(game.turns) % EVERY == 0:
                yield view
            action = player.choose(view, Level.EXPERT, 0, 0)
            if isinstance(action, Play):
                game, used = play(game, action.tiles, lexicon), rack_letters(action.tiles)
            else:
                game, used = pass_turn(game, len(action.letters)), action.letters
                bag[:0] = used
            racks[seat] = take(racks[seat], used)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiles", default="en-classic")
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--longer", type=float, default=4, help="times as long as Review")
    args = parser.parse_args()

    tile_set = bundled_tile_set(args.tiles)
    lexicon = bundled_lexicon(tile_set.language)
    player = Player(tile_set, lexicon, cache_folder())
    views = positions(player, tile_set, lexicon, Random(1))
    static = raw = blamed = mistakes = 0
    for count in range(1, args.positions + 1):
        view = next(views)
        longer = player.judge(view, 1, None, args.longer * TURN_SECONDS, 1, reproducible=True)
        question = Question(0, 0, view, longer.best[0].action)
        found = player.judge(view, BEST_MOVES, question.played, TURN_SECONDS, reproducible=True)
        turn = judge(question, found, searched=True)
        static += judge(question, player.rank(view, 1, question.played)).cost >= AS_GOOD
        raw += turn.best[0].equity - turn.played.equity >= AS_GOOD
        blamed += not turn.is_best
        mistakes += turn.is_mistake
        print(
            f"Of {count}: static equity blames {static}, the bare simulation {raw}, "
            f"and Review {blamed}, of which {mistakes} as mistakes",
            flush=True,
        )


if __name__ == "__main__":
    main()
