import os

import numpy as np
import pytest

from stavrolexo.core.engine.data.array_cache import cached_arrays


class Builder:
    def __init__(self):
        self.builds = 0

    def load(self, folder, name="list"):
        first, second = cached_arrays(folder, name, self._build)
        assert (first.tolist(), second.tolist()) == (list(range(50)), [7])

    def _build(self):
        self.builds += 1
        return np.arange(50, dtype=np.uint32), np.array([7], np.uint8)


def test_arrays_are_built_once(tmp_path):
    builder = Builder()
    builder.load(tmp_path / "new")
    builder.load(tmp_path / "new")
    assert builder.builds == 1


@pytest.mark.parametrize("damage", ["flip", "cut"])
def test_damage_anywhere_never_gives_wrong_arrays(tmp_path, damage):
    builder = Builder()
    builder.load(tmp_path)
    (path,) = tmp_path.glob("*.bin")
    whole = path.read_bytes()
    places = range(0, len(whole), 7)
    for at in places:
        flipped = whole[:at] + bytes([whole[at] ^ 0x81]) + whole[at + 1 :]
        path.write_bytes(flipped if damage == "flip" else whole[:at])
        builder.load(tmp_path)
    assert builder.builds == 1 + len(places)


def test_a_folder_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    Builder().load(tmp_path / "file" / "cache")


def test_the_oldest_lists_are_forgotten(tmp_path):
    for age in range(9):
        Builder().load(tmp_path, str(age))
        os.utime(tmp_path / f"words-{age}.bin", (age, age))
    assert sorted(path.stem[-1] for path in tmp_path.glob("*.bin")) == list("345678")
