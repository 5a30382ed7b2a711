"""How the number of stored games affects My games: `python -m tests.benchmarks.library`."""

import os
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from stavrolexo.client.games import library
from stavrolexo.client.games.seats import all_seats
from stavrolexo.client.window.screens.my_games.scene import LibraryScene
from stavrolexo.core.rules.game import Seat
from tests.client.stored_games import store_game
from tests.client.window.driver import driving

COUNTS = (20, 2000)
ROUNDS = 15


def fill_home(count):
    """Copies of one finished game, each with a seat file and an entry of its own."""
    first, table = store_game(0)
    [seat_file], report = all_seats(), table.players[Seat.HOST].verify()
    library.remember(first, Seat.HOST, report, None)
    for number in range(1, count):
        path = first.with_stem(str(number))
        path.write_bytes(first.read_bytes())
        agreement = replace(seat_file.agreement, nonce=number.to_bytes(16))
        replace(seat_file, record=path, agreement=agreement).save()
        library.remember(path, Seat.HOST, report, None)
    list(library.refresh())
    return first, report


@contextmanager
def timed(times):
    start = time.perf_counter()
    yield
    times.append(1000 * (time.perf_counter() - start))


def measure(driver, times, record, report):
    with timed(times["note a turn"]):
        library.remember(record, Seat.HOST, report, None)
    with timed(times["find the game to resume"]):
        library.latest_unfinished()
    with timed(times["compare every record with the index, in the background"]):
        with timed(times["open My games and draw the list"]):
            driver.click("My games")
        scene = driver.scene
        assert isinstance(scene, LibraryScene) and "Verified" in driver.text
        driver.wait_until(lambda: scene.loader.progress is None)
    with timed(times["draw a frame of the full list"]):
        driver.send()
    driver.key("escape")


def main():
    times = {count: defaultdict(list) for count in COUNTS}
    with tempfile.TemporaryDirectory() as folder:
        games = {}
        for count in COUNTS:
            os.environ["STAVROLEXO_HOME"] = str(Path(folder, str(count)))
            games[count] = fill_home(count)
        with driving(language="en") as driver:
            for count in COUNTS * ROUNDS:
                os.environ["STAVROLEXO_HOME"] = str(Path(folder, str(count)))
                measure(driver, times[count], *games[count])
    print(f"{'fastest round in ms, with this many games:':56}", *(f"{count:8}" for count in COUNTS))
    for task in times[COUNTS[0]]:
        print(f"{task:56}", *(f"{min(times[count][task]):8.1f}" for count in COUNTS))


if __name__ == "__main__":
    main()
