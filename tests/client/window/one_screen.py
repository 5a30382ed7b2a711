"""Two people at one window."""

from contextlib import contextmanager

from stavrolexo.client.games.local_file import load_local
from stavrolexo.client.match.practice import resume_local
from tests.client.one_screen_games import stacked_game
from tests.client.window.fakes import GameDriver, playing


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
        return self.find(self.app.texts("one_screen.uncover"))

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
