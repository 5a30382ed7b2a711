"""A match that does only what a test tells it to, and games to put in it."""

from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from stavrolexo.client.games.kind import GameKind
from stavrolexo.client.match.snapshot import Countdown, Phase, Snapshot
from stavrolexo.client.window.board.draw_tiles import rack_slots
from stavrolexo.client.window.screens.game.scene import GameScene
from stavrolexo.core.clock import now_ms
from stavrolexo.core.formats.notation import parse_move, parse_start
from stavrolexo.core.rules.game import Seat, new_game, pass_turn, play
from stavrolexo.core.rules.result import Result
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.protocol.log.report import Report, Status
from stavrolexo.protocol.terms import Terms
from tests.client.window.driver import Driver, driving

GREEK_OPENING = ("8D ΘΑΛΑΣΣΑ", "F8 ΛΟΓΟΣ", "J5 ΧΑΡΑ", "5J ΧΩΡΟΣ", "12F ΣΠΙΤΙ", "")
ENGLISH_OPENING = ("8D QUIETLY", "G8 EXTRA", "J5 WAVY", "5J WHOLE", "12G AMBER", "")
OPENINGS = {"el": GREEK_OPENING, "en": ENGLISH_OPENING}


def after_moves(game, *moves):
    """Each move is in notation; an empty one is a pass."""
    lexicon = bundled_lexicon(game.tile_set.language)
    for move in moves:
        tiles = parse_move(game.board, *move.split(), game.tile_set) if move else None
        game = play(game, tiles, lexicon) if tiles else pass_turn(game)
    return game


class FakeMatch:
    """We are the host. Calls are noted in `calls`, and change nothing."""

    is_running = True

    def __init__(self, tiles="en", rack="CATSERD", moves=(), **changes):
        tile_set = bundled_tile_set(tiles)
        self.lexicon, self.computer, self.calls = bundled_lexicon(tile_set.language), None, []
        terms = Terms(tile_set, self.lexicon.name, self.lexicon.digest, 120)
        game = after_moves(new_game(tile_set, Seat.HOST), *moves)
        clock = Countdown(120_000, now_ms(), is_running=True)
        names = ("Μαρία", "Νίκος")
        self.snapshot = Snapshot(
            Seat.HOST, names, terms, Path("x"), game, Phase.PLAYING, rack, clock
        )
        self.change(**changes)

    def __getattr__(self, name):
        return lambda *args: self.calls.append((name, *args))

    def close(self):
        self.calls.append(("close",))
        if self.computer:
            self.computer.close()

    def change(self, **changes):
        if changes.get("level"):
            changes["kind"] = GameKind.PRACTICE
        self.snapshot = replace(self.snapshot, **changes)


def ended(snapshot, ending, adjustments=(0, 0), **report):
    """The changes to `snapshot` that end its game."""
    scores = tuple(map(sum, zip(snapshot.game.scores, adjustments, strict=True)))
    winner = None if scores[0] == scores[1] else Seat(scores[1] > scores[0])
    result = Result(ending, scores, adjustments, winner)
    usual = {"status": Status.VERIFIED, "result": result, "revealed": (True, True)}
    details = Report(names=snapshot.names, game=snapshot.game, is_over=True, **usual | report)
    return {"phase": Phase.OVER, "report": details, "clock": None, "is_settled": True}


class GameDriver(Driver):
    def __init__(self, app, match):
        super().__init__(app)
        self.match = match
        self.game = next(scene for scene in app.scenes if isinstance(scene, GameScene))

    @property
    def board_input(self):
        return self.game.controller.board_input

    def square(self, name):
        return self.board_input.grid.cell(parse_start(name)[0])

    def slot(self, index):
        return rack_slots(self.board_input.rack_rect)[index]

    @property
    def rack(self):
        return "".join(piece.letter for piece in self.board_input.draft.on_rack)

    @property
    def laid(self):
        """Square names and letters, a blank's in lower case."""
        return {
            f"{chr(65 + square.column)}{square.row + 1}": letter.lower() if is_blank else letter
            for square, (letter, is_blank) in self.board_input.draft.placement
        }

    def publish(self, *moves, **changes):
        """Have the match move on."""
        self.match.change(**{"game": after_moves(self.match.snapshot.game, *moves)} | changes)
        self.send()


@contextmanager
def playing(match=None, **options):
    match = match or FakeMatch()
    with driving(lambda app: GameScene(app, match), **options) as driver:
        yield GameDriver(driver.app, match)
