import pytest

from stavrolexo.core.levels import Level
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon
from tests.core.engine import plain


@pytest.mark.parametrize("name", ["el", "en"])
def test_casual_plays_varied_words_of_an_ordinary_length(name):
    player, tiles = plain.bundled_player(name), bundled_tile_set(name)
    played, repeats = [], 0
    for seed in range(6):
        game = plain.RefereedGame(tiles, bundled_lexicon(tiles.language), seed)
        game.until(
            0,
            lambda view, game=game: player.choose(
                view, Level.CASUAL, 0, game.random.getrandbits(60)
            ),
        )
        words = [turn.move.words[0].text for turn in game.game.turns if turn.move]
        played += words
        repeats += len(words) - len(set(words))
    assert sum(len(word) == 2 for word in played) < 0.1 * len(played)
    assert repeats <= 2
    assert "ΕΥ" not in played
