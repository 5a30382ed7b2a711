import os
import time
from threading import Timer

from stavrolexo.core.files import remove_file, replace_file


def test_a_write_clears_away_what_a_crash_left_and_nothing_else(tmp_path):
    abandoned, being_written = ".0123456789abcdef.part", ".fedcba9876543210.part"
    not_ours = ["film.part", ".film.part"]
    for name in (abandoned, being_written, *not_ours):
        (tmp_path / name).touch()
        if name != being_written:
            os.utime(tmp_path / name, (time.time() - 86_400,) * 2)
    replace_file(tmp_path / "new", b"whole")
    assert {path.name for path in tmp_path.iterdir()} == {"new", being_written, *not_ours}


def test_a_file_that_is_being_read_is_replaced_and_removed_all_the_same(tmp_path):
    path = tmp_path / "settings"
    path.write_bytes(b"old")
    Timer(0.1, path.open("rb").close).start()
    replace_file(path, b"new")
    assert path.read_bytes() == b"new"
    Timer(0.1, path.open("rb").close).start()
    remove_file(path)
    assert not path.exists()
