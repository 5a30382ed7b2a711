"""Greek endgames that another program solved. The search's own tests have the English ones."""

import json
import lzma

from stavrolexo.client.computer.coach import Coach
from stavrolexo.client.computer.computer import Computer
from stavrolexo.client.words.wordlists import choose_words
from stavrolexo.core.analysis.position import read_action, read_position
from stavrolexo.core.rules.tiles import bundled_tile_set


def test_the_optimal_move_of_a_solved_endgame_costs_nothing(shared, tmp_path):
    tiles = "el"
    lines = (shared / "cases" / "endgames.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["tiles"] == tiles]
    words = tmp_path / "words.txt"
    words.write_bytes(lzma.decompress((shared / "moves" / f"{tiles}.words.xz").read_bytes()))
    tile_set = bundled_tile_set(tiles)
    lexicon = choose_words(str(words), tile_set)
    assert cases
    with Computer(tile_set, lexicon) as computer:
        for case in cases:
            position = read_position(case["cgp"], [tile_set])
            played = read_action(case["best"], position.view, lexicon)
            turn = Coach(computer, 1).refined(position.question(played))
            assert (turn.exact, turn.cost, turn.played.equity) == (True, 0, case["value"]), case
