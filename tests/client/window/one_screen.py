"""Two people at one window."""

from contextlib import contextmanager

from stavrolexo.client.games.kind import Origin
from stavrolexo.client.games.local_file import LocalFile, load_local, new_local_path
from stavrolexo.client.games.local_game import LocalGame, Position
from stavrolexo.client.match.practice import resume_local
from stavrolexo.client.words.wordlists import keep_words
from stavrolexo.core.rules.game import Seat, new_game
from stavrolexo.core.rules.placement import take
from stavrolexo.core.rules.tiles import bundled_tile_set
from stavrolexo.core.words.lexicon import bundled_lexicon
from stavrolexo.protocol.terms import Terms
from tests.client.window.fakes import GameDriver, playing

NAMES = ("Μαρία", "Νίκος")
RACKS = ("CATSERD", "HOUMPIL")  # They share no letter, so a drawn tile tells whose it is.


def stacked_game(racks=RACKS, next_tiles="", tiles="en", seconds=120, names=NAMES, **fields):
    """The file of a game that the host starts, with a known bag."""
    tile_set = bundled_tile_set(tiles)
    lexicon = bundled_lexicon(tile_set.language)
    keep_words(lexicon)
    rest = take("".join(tile_set.tiles), "".join(racks) + next_tiles)
    played = LocalGame(Position(new_game(tile_set, Seat.HOST), racks), next_tiles + rest)
    terms = Terms(tile_set, lexicon.name, lexicon.digest, seconds)
    file = LocalFile(new_local_path(), Origin.ONE_SCREEN, terms, names, None, played, **fields)
    file.save()
    return file.path


class PairDriver(GameDriver):
    @property
    def snapshot(self):
        return self.game.snapshot

    @property
    def played(self):
        """The whole truth, from the file."""
        return load_local(self.snapshot.record).played

    @property
    def cover(self):
        name = self.snapshot.names[self.snapshot.game.on_turn]
        return self.find(self.app.texts("one_screen.uncover", name=name))

    def settle(self):
        self.wait_until(lambda: not self.game.predicted.is_waiting)

    def uncover(self):
        self.wait_until(lambda: self.snapshot.is_covered and self.game.controller.can_uncover)
        self.click(self.cover)
        self.wait_until(lambda: self.snapshot.is_our_turn)

    def lay(self, square, letters, down=False):
        for _ in range(1 + down):
            self.click(self.square(square))
        self.type(letters)

    def play(self, square, letters, down=False):
        self.lay(square, letters, down)
        self.key("return")
        self.settle()

    def replace(self, letters=""):
        self.click(self.app.texts("game.pass.button"))
        self.type(letters)
        self.key("return")
        self.settle()


def pair_at(driver):
    """Once the driver's window has opened a game."""
    driver.wait_until(lambda: hasattr(driver.scene, "match"))
    return PairDriver(driver.app, driver.scene.match)


@contextmanager
def two_playing(path=None, **options):
    with playing(resume_local(path or stacked_game()), **options) as driver:
        yield pair_at(driver)
